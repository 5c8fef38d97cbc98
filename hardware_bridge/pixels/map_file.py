"""Reads a map file: a façade as seen from the street, with each window's pixel number."""

import csv
import re
from pathlib import Path

from hardware_bridge.config.errors import SettingsError
from hardware_bridge.config.layout import MAX_PIXELS
from hardware_bridge.config.text_file import read_lines

Grid = list[list[range]]
"""Rows of places, each with the pixels that light it. Pixels count from 0, along the wire."""

MAX_MAP_BYTES = 1_000_000
NO_LAMP = ("", "-", "–", "—", ".", "x", "-1")
# A comment, or Excel's line for the separator. A spreadsheet's error, such as #REF!, is neither.
NOTE = re.compile(r'(^|\s)"?#(?![A-Z/0]+[!?]|N/A).*|^sep=.$')
PIXELS = re.compile(r"(\d{1,9})(?:\.0+|\s*[-–]\s*(\d{1,9}))?")


def read_map(path: Path) -> Grid:
    """Returns the file's grid. Raises `SettingsError`, with the line, if it is no sound map."""
    lines = _read_cells(path)
    if not lines:
        raise SettingsError(f"{path} holds no map. Write a line of pixel numbers for each floor.")
    grid: Grid = []
    used: dict[int, int] = {}
    for number, cells in lines.items():
        location = f"{path}, line {number}"
        grid.append([_parse_cell(cell, location) for cell in cells])
        for pixel in (pixel for place in grid[-1] for pixel in place):
            if pixel in used:
                raise SettingsError(
                    f"{location}: pixel {pixel + 1} is already on line {used[pixel]}. "
                    "A pixel can be in one place only."
                )
            used[pixel] = number
        if len(cells) != len(grid[0]):
            raise SettingsError(
                f"{location}: this row has {len(cells)} places, and the first has {len(grid[0])}. "
                "Write - where there is no lamp."
            )
    return grid


def _read_cells(path: Path) -> dict[int, list[str]]:
    """Returns the cells by line number, without comments and a spreadsheet's empty margins."""
    lines = {}
    for number, line in enumerate(read_lines(path, MAX_MAP_BYTES), start=1):
        try:
            cells = _split(NOTE.sub("", line))
        except csv.Error as error:
            raise SettingsError(f"{path}, line {number}: this is no row of a map.") from error
        if any(cells):
            lines[number] = cells
    filled = [at for cells in lines.values() for at, cell in enumerate(cells) if cell]
    margins = slice(min(filled, default=0), max(filled, default=0) + 1)
    return {number: cells[margins] for number, cells in lines.items()}


def _split(line: str) -> list[str]:
    # Among spaces, a tab only lines numbers up. From a spreadsheet, two tabs enclose an empty cell.
    for delimiter in ";,|" if re.search(r"\d +\d", line) else ";,|\t":
        if delimiter in line:
            cells = next(csv.reader([line], delimiter=delimiter, skipinitialspace=True))
            return [cell.strip() for cell in cells]
    return line.split()


def _parse_cell(text: str, location: str) -> range:
    if text.lower() in NO_LAMP:
        return range(0)
    if not (match := PIXELS.fullmatch(text)):
        raise SettingsError(
            f"{location}: {text[:30]!r} is no pixel. Write a number, a range such as 1-5, or - for "
            "no lamp. Start a title or a note with #."
        )
    first, last = sorted((int(match[1]), int(match[2] or match[1])))
    if first < 1 or last > MAX_PIXELS:
        raise SettingsError(
            f"{location}: pixels count from 1 to {MAX_PIXELS:,}, and this one is {text}."
        )
    return range(first - 1, last)
