"""Sliding Tiles on a matrix: numbered tiles, which make a rainbow once they are in order.

The play's picture is never shown, since it may be a private photo.
"""

from dataclasses import replace

from app.games.tiles.dealer import BLANK
from app.rules.contract import Cell, Scene
from app.rules.puzzle import SLIDE_MS, ParPuzzle, has_time_to_slide

ROW_COLOURS = ((255, 0, 0), (0, 230, 0), (0, 70, 255), (255, 190, 0), (220, 0, 255))
"""A tile has the colour of the row where it belongs, and is paler the further right it belongs."""
PALEST_PERCENT = 60
# Three tiles of a row can be told apart by colour alone. More need their numbers.
PIXELS_NEEDED = {3: 8, 4: 28, 5: 40}
SMALL_DIGITS = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")


def board_scene(state: ParPuzzle, before: ParPuzzle | None) -> Scene:
    size, cells = state["size"], []
    blank = state["cells"].index(BLANK)
    moved = before["cells"][blank] if before and has_time_to_slide(before, state) else None
    for at, tile in enumerate(state["cells"]):
        if tile == BLANK:
            continue
        label, short = str(tile), str(tile).translate(SMALL_DIGITS)
        cell = Cell(at % size, at // size, _colour(tile, size), label=label, short_label=short)
        if tile == moved:
            y, x = divmod(blank, size)
            at_ms = state["elapsed_ms"]
            cell = replace(
                cell, start_ms=at_ms, effect="slide", effect_ms=SLIDE_MS, from_x=x, from_y=y
            )
        cells.append(cell)
    return Scene(size, size, cells, needs=PIXELS_NEEDED[size], caption=str(state["moves"]))


def _colour(tile: int, size: int) -> str:
    row, column = divmod(tile - 1, size)
    white = PALEST_PERCENT * column // (size - 1)
    return "#" + bytes(part + (255 - part) * white // 100 for part in ROW_COLOURS[row]).hex()
