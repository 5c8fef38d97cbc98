"""Saves every game's frames as pictures: `python -m tests.bridge.gallery FOLDER`.

Each picture has a row for each size, and a column for each moment. `manual.png` is the one in
`docs/matrix.md`.
"""

import re
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from PIL import Image, ImageDraw

from tests.support.arcade import Arcade
from tests.support.matrix import MatrixHall, shoot_every_game

SIZES = ((8, 8), (16, 16), (32, 32), (64, 64), (32, 8), (128, 64))
MOMENTS_MS = (0, 25, 150, 1_500)
IN_MANUAL = {
    "4096": 1_500,
    "Pipelines, small": 150,
    "Sliding Tiles, easy": 1_500,
    "Simon": 0,
    "KeyBeats, song": 0,
    "Simon Blinks": 0,
    "Tonight's best": 0,
}
MARGIN = 12


def as_panel(shot, size, width):
    """Draws a shot with dark lines between its pixels, as a panel has."""
    pitch = width // size[0]
    panel = Image.frombytes("RGB", size, shot.draw(*size))
    panel = panel.resize((size[0] * pitch, size[1] * pitch), Image.Resampling.NEAREST)
    if pitch >= 4:
        pen = ImageDraw.Draw(panel)
        for at in range(0, max(panel.size), pitch):
            pen.line((at, 0, at, panel.height), "black")
            pen.line((0, at, panel.width, at), "black")
    return panel


def as_sheet(shots, sizes, width):
    rows = [[as_panel(shot, size, width) for shot in shots] for size in sizes]
    height = sum(row[0].height + MARGIN for row in rows)
    sheet = Image.new("RGB", (MARGIN + len(shots) * (width + MARGIN), MARGIN + height), "#262a36")
    top = MARGIN
    for row in rows:
        for column, panel in enumerate(row):
            sheet.paste(panel, (MARGIN + column * (width + MARGIN), top))
        top += row[0].height + MARGIN
    return sheet


def main(folder):
    folder.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory() as data:
        arcade = Arcade(Path(data))
        shots = dict(shoot_every_game(MatrixHall(arcade)))
        arcade.site.close()
    for name, shot in shots.items():
        sheet = as_sheet([shot.after(each) for each in MOMENTS_MS], SIZES, 256)
        sheet.save(folder / f"{re.sub(r'[^a-z0-9]+', '-', name.lower())}.png")
    chosen = [shots[name].after(after_ms) for name, after_ms in IN_MANUAL.items()]
    as_sheet(chosen, SIZES[1:4], 128).save(folder / "manual.png", optimize=True)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
