"""The settings in effect. Flags override the file, and an output's URL overrides both."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from hardware_bridge.config.config_file import Entry, read_config
from hardware_bridge.config.errors import SettingsError
from hardware_bridge.config.layout import Layout
from hardware_bridge.config.options import (
    LAYOUT_OPTIONS,
    MAT_OPTIONS,
    SERIAL_OPTIONS,
    SITE_OPTIONS,
    Option,
)
from hardware_bridge.config.targets import Target, parse_targets
from hardware_bridge.frames.protocol import BAUD

DEFAULT_FILE = Path("simonblinks.cfg")
OUTPUT = Option(
    "--output",
    parse_targets,
    "ddp://HOST, sacn://HOST?universe=1 or artnet://HOST?universe=0; may be repeated",
)
OPTION_GROUPS = {
    "the site": SITE_OPTIONS,
    "a serial board": SERIAL_OPTIONS,
    "lamps on the network": {"output": OUTPUT} | LAYOUT_OPTIONS,
    "dance mats": MAT_OPTIONS,
}
OPTIONS = {name: option for group in OPTION_GROUPS.values() for name, option in group.items()}


@dataclass(frozen=True)
class Settings(Layout):
    server: str = "http://127.0.0.1:8000"
    wall: str = ""
    key: str = ""
    silence: float = 12.0
    serial: str = ""
    baud: int = BAUD
    invert: bool = False
    format: str = "raw"
    reset_wait: float = 2.0
    output: tuple[Target, ...] = ()
    mats: bool = False
    mats_file: Path = Path("simonblinks-mats.json")

    def layout_of(self, target: Target) -> Layout:
        """Returns an output's layout. Its own map or size replaces the other kind of wiring."""
        layout = Layout(**{name: getattr(self, name) for name in LAYOUT_OPTIONS})
        if "map" in target.layout:
            layout = replace(layout, size=Layout.size, serpentine=False, columns=False)
        elif "size" in target.layout:
            layout = replace(layout, map=None)
        return replace(layout, **target.layout)


def load_settings(flags: Mapping[str, Any], path: Path | None) -> Settings:
    """Reads the file, applies the flags over it, and validates the result."""
    if path is None and DEFAULT_FILE.exists():
        path = DEFAULT_FILE
    entries = read_config(path, OPTIONS, repeatable=["output"]) if path else {}
    values = {}
    for name, option in OPTIONS.items():
        if (given := flags.get(name)) is not None:
            text = " ".join(given) if isinstance(given, list) else str(given)
            values[name] = _parse(name, Entry(text, option.flag))
        elif path and name in entries:
            values[name] = _relative_to(path.parent, _parse(name, entries[name]))
    return Settings(**values)


def _parse(name: str, entry: Entry) -> Any:
    try:
        return OPTIONS[name].parse(entry.text)
    except ValueError as error:
        raise SettingsError(f"{entry.location}: {name} {error}.") from error


def _relative_to(folder: Path, value: Any) -> Any:
    """Makes the files that a settings file names count from its folder."""
    if isinstance(value, Path):
        return folder / value
    if isinstance(value, Target):
        layout = {name: _relative_to(folder, each) for name, each in value.layout.items()}
        return replace(value, layout=layout)
    if type(value) is tuple:
        return tuple(_relative_to(folder, each) for each in value)
    return value
