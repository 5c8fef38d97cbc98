"""Draws a board's cells as they stand at one moment."""

from math import floor, inf
from typing import NamedTuple

from hardware_bridge.drawing import font
from hardware_bridge.drawing.canvas import Box, Canvas
from hardware_bridge.drawing.shapes import shape_runs
from hardware_bridge.frames.picture import Colour
from hardware_bridge.frames.scene import BLACK, Board, Cell

DONE = 1000
"""An effect's progress counts thousandths."""
MIN_SIDE_FOR_GAP = 3
INK: Colour = (255, 255, 255)
FACE_UNDER_LABEL = 420


class Axis(NamedTuple):
    """Turns columns or rows into pixels. Where they do not divide evenly, some get one more."""

    start: int
    pixels: int
    places: int

    def edge(self, place: float) -> int:
        return self.start + floor(place * self.pixels / self.places)

    def length(self, place: float, size: float) -> int:
        return max(self.edge(place + size) - self.edge(place), 1)

    def least(self, size: float) -> int:
        return max(floor(size * self.pixels / self.places), 1)


def draw_board(canvas: Canvas, box: Box, board: Board, at_ms: int) -> float:
    """Draws a board, and returns when it next changes: `at_ms` itself while something moves."""
    canvas.clip = box
    across, down = _axis(box.left, box.width, board.columns), _axis(box.top, box.height, board.rows)
    now_ms, next_ms = max(at_ms - board.started_ms, 0), inf
    for cell in board.cells:
        if cell.end_ms is not None and cell.end_ms <= now_ms:
            continue
        if now_ms < cell.start_ms:
            next_ms = min(next_ms, cell.start_ms)
            continue
        progress = DONE
        if now_ms < cell.start_ms + cell.effect_ms:
            progress, next_ms = DONE * (now_ms - cell.start_ms) // cell.effect_ms, now_ms
        elif cell.end_ms is not None:
            next_ms = min(next_ms, cell.end_ms)
        _draw_cell(canvas, across, down, cell, progress)
    return next_ms + board.started_ms


def _axis(start: int, pixels: int, places: int) -> Axis:
    # The last tile's gap may fall off the edge, if that makes all tiles the same size.
    is_even = (pixels + 1) % places == 0 and pixels + 1 >= MIN_SIDE_FOR_GAP * places
    return Axis(start, pixels + is_even, places)


def _draw_cell(canvas: Canvas, across: Axis, down: Axis, cell: Cell, progress: int) -> None:
    least = across.least(cell.width), down.least(cell.height)
    gap = int(cell.shape == "tile" and min(least) >= MIN_SIDE_FOR_GAP)
    left, width = across.edge(cell.x), across.length(cell.x, cell.width) - gap
    top, height = down.edge(cell.y), down.length(cell.y, cell.height) - gap
    label, scale = _fit_label(cell, least[0] - gap, least[1] - gap)
    colour, side = cell.colour, min(least) - gap
    eased = progress if cell.effect == "fall" else DONE - (DONE - progress) ** 2 // DONE
    if cell.effect in ("slide", "fall"):
        left = _between(across.edge(cell.from_x), left, eased)
        top = _between(down.edge(cell.from_y), top, eased)
    elif cell.effect == "fade":
        colour = _blend(cell.from_colour, colour, progress)
    elif cell.effect == "grow" and (inset := _between((side - 1) // 2, 0, eased)):
        left, top, label = left + inset, top + inset, ""
        width, height, side = width - 2 * inset, height - 2 * inset, side - 2 * inset
    if cell.shape != "text":
        face = _blend(BLACK, colour, FACE_UNDER_LABEL) if scale else colour
        canvas.paint(shape_runs(cell.shape, width, height, cell.sides, side), left, top, face)
        colour = INK
    if label:
        left += (width - font.text_width(label, scale)) // 2
        top += (height - font.text_height(label, scale)) // 2
        canvas.paint(font.text_runs(label, scale), left, top, colour)


def _fit_label(cell: Cell, width: int, height: int) -> tuple[str, int]:
    """Returns the label that fits, and its scale. On a shape it keeps a margin if it can."""
    for label in (cell.label, cell.short_label):
        if scale := font.largest_scale(label, width, height):
            if cell.shape != "text":
                scale = font.largest_scale(label, width - 2, height - height // 4) or 1
            return label, scale
    return "", 0


def _between(start: int, end: int, progress: int) -> int:
    return start + ((end - start) * progress + DONE // 2) // DONE


def _blend(start: Colour, end: Colour, progress: int) -> Colour:
    red, green, blue = (_between(*parts, progress) for parts in zip(start, end, strict=True))
    return red, green, blue
