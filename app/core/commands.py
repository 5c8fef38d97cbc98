"""Runs one of the `afterglow` commands in a child process."""

import os
import subprocess
import sys
from pathlib import Path
from typing import Any

from app.core import metrics_folder


def run_command(
    *arguments: str, env: dict[str, str] | None = None, **options: Any
) -> subprocess.CompletedProcess[str]:
    """Takes the options of `subprocess.run`. Unless they capture it, a failure prints itself."""
    root = str(Path(__file__).parents[2])  # The current folder may hold some other `app`.
    program = f"import sys; sys.path.insert(0, {root!r}); import app.__main__"
    command = [sys.executable, "-P", "-c", program, *arguments]
    environment = dict(os.environ if env is None else env)
    environment.pop(metrics_folder.VARIABLE, None)  # Each process would leave files there.
    return subprocess.run(command, env=environment, text=True, check=False, **options)
