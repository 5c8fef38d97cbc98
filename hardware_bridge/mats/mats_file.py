"""Remembers each side's mat in a JSON file."""

import json
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

from hardware_bridge.config.errors import SettingsError
from hardware_bridge.config.text_file import read_lines
from hardware_bridge.mats.inputs import DIRECTIONS, Arrows, Axis, Button, Hat, Input

SIDES = (1, 2)


@dataclass(frozen=True)
class Mat:
    model: str
    twin: int
    """Its place among the devices of that model, which nothing else tells apart."""
    arrows: Arrows


def read_mats(path: Path) -> dict[int, Mat]:
    """Returns the mats by side. With no file, there are none."""
    if not path.exists():
        return {}
    try:
        stored = json.loads("".join(read_lines(path)))
        return {side: _parse_mat(stored[str(side)]) for side in SIDES if stored.get(str(side))}
    except (
        ValueError,
        TypeError,
        KeyError,
        AttributeError,
        OverflowError,
        RecursionError,
    ) as error:
        raise SettingsError(f"{path} is no file of mats. --set-up-mats writes it anew.") from error


def write_mats(path: Path, mats: dict[int, Mat]) -> None:
    text = json.dumps({side: asdict(mat) for side, mat in mats.items()}, indent=2)
    draft = path.with_name(f"{path.name}.new")
    draft.write_text(f"{text}\n")
    draft.replace(path)


def _parse_mat(stored: dict[str, Any]) -> Mat:
    arrows = {direction: _parse_input(stored["arrows"][direction]) for direction in DIRECTIONS}
    return Mat(stored["model"], stored["twin"], arrows)


def _parse_input(stored: dict[str, Any]) -> Input:
    if "button" in stored:
        return Button(_parse_index(stored["button"]))
    if "hat" in stored:
        return Hat(_parse_index(stored["hat"]), int(stored["bit"]))
    return Axis(_parse_index(stored["axis"]), float(stored["value"]), float(stored["rest"]))


def _parse_index(value: Any) -> int:
    if not isinstance(value, int) or value < 0:
        raise ValueError(value)
    return value
