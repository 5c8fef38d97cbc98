"""Runs one of the `afterglow` commands in a child process."""

import subprocess
import sys
from pathlib import Path


def run_command(*arguments: str) -> bool:
    """Says whether the command succeeded. It prints its own failure."""
    root = str(Path(__file__).parents[2])  # The current folder may hold some other `app`.
    program = f"import sys; sys.path.insert(0, {root!r}); import app.__main__"
    command = [sys.executable, "-P", "-c", program, *arguments]
    return subprocess.run(command, check=False).returncode == 0
