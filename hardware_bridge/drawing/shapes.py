"""The shapes of cells, at any size. Whole numbers keep them the same in every language."""

from functools import lru_cache, partial

from hardware_bridge.drawing.canvas import Runs, runs_where
from hardware_bridge.frames.scene import EAST, NORTH, SOUTH, WEST

MIN_SIDES = {"tile": 7, "frame": 3, "disc": 4, "heart": 3, "arrow": 3, "quarter": 3, "pipe": 3}
"""Below this many pixels a shape is a plain rectangle."""


@lru_cache(maxsize=512)
def shape_runs(shape: str, width: int, height: int, sides: int, side: int) -> Runs:
    """`side` is the shorter side of the smallest such cell, so that uneven cells look alike."""
    if shape not in MIN_SIDES or side < MIN_SIDES[shape]:
        return tuple((y, 0, width) for y in range(height))
    return runs_where(partial(_IS_INSIDE[shape], width, height, sides, side), width, height)


def _tile(width: int, height: int, sides: int, side: int, x: int, y: int) -> bool:
    return min(x, width - 1 - x) + min(y, height - 1 - y) >= (side + 6) // 16


def _frame(width: int, height: int, sides: int, side: int, x: int, y: int) -> bool:
    return min(x, width - 1 - x, y, height - 1 - y) <= side // 16


def _disc(width: int, height: int, sides: int, side: int, x: int, y: int) -> bool:
    across, down = 2 * x + 1 - width, 2 * y + 1 - height
    return across * across + down * down <= side * (side - 1)


def _heart(width: int, height: int, sides: int, side: int, x: int, y: int) -> bool:
    size = side - 1 + side % 2
    across, down = abs(x - (width - 1) // 2), y - (height - size) // 2
    lobe = (size + 1) // 4
    is_under_lobe = down >= 0 and abs(across - lobe) <= down + size // 7
    return is_under_lobe and across <= size // 2 and across + down < size


def _arrow(width: int, height: int, sides: int, side: int, x: int, y: int) -> bool:
    across, along = 2 * x + 1 - width, 2 * y + 1 - height
    if sides & (EAST | WEST):
        across, along = along, across
    from_tip = side + (along if sides & (NORTH | WEST) else -along)
    return 0 < from_tip < 2 * side and 2 * abs(across) <= from_tip + 1


def _quarter(width: int, height: int, sides: int, side: int, x: int, y: int) -> bool:
    across = width - 1 - x if sides & WEST else x
    down = height - 1 - y if sides & NORTH else y
    distance = (2 * across + 1) ** 2 + (2 * down + 1) ** 2
    is_in_hub = side >= 8 and 25 * distance < 16 * side * side
    is_in_gap = min(across, down) < (side + 16) // 24
    return distance <= 4 * side * (side + 1) and not is_in_hub and not is_in_gap


def _pipe(width: int, height: int, sides: int, side: int, x: int, y: int) -> bool:
    thickness = side // 3
    across, down = x - (width - thickness) // 2, y - (height - thickness) // 2
    has_bulb = side >= 5 and sides in (NORTH, EAST, SOUTH, WEST)
    if has_bulb and min(across, down) >= -1 and max(across, down) <= thickness:
        return True
    if 0 <= across < thickness:
        return 0 <= down < thickness or bool(sides & (NORTH if down < 0 else SOUTH))
    return 0 <= down < thickness and bool(sides & (WEST if across < 0 else EAST))


_IS_INSIDE = {
    "tile": _tile,
    "frame": _frame,
    "disc": _disc,
    "heart": _heart,
    "arrow": _arrow,
    "quarter": _quarter,
    "pipe": _pipe,
}
