"""The release that is running."""

import functools
import tomllib
from importlib import metadata
from pathlib import Path

DISTRIBUTION = "afterglow-arcade"


@functools.cache
def version() -> str:
    """Prefers a checkout's own file: a checkout may not be installed, or pulled since it was."""
    project_file = Path(__file__).parents[2] / "pyproject.toml"
    if project_file.exists():
        project = tomllib.loads(project_file.read_text(encoding="utf-8")).get("project", {})
        if project.get("name") == DISTRIBUTION:
            return str(project["version"])
    return metadata.version(DISTRIBUTION)
