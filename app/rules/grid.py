"""Square boards whose cells are numbered row by row."""

from functools import cache

NORTH, EAST, SOUTH, WEST = 1, 2, 4, 8
OPPOSITE = {NORTH: SOUTH, EAST: WEST, SOUTH: NORTH, WEST: EAST}
STEPS = {NORTH: (-1, 0), EAST: (0, 1), SOUTH: (1, 0), WEST: (0, -1)}


@cache
def neighbours(size: int) -> tuple[dict[int, int], ...]:
    """For each cell, the cell beyond each side that is not the board's edge."""
    return tuple(
        {
            side: (row + down) * size + column + right
            for side, (down, right) in STEPS.items()
            if 0 <= row + down < size and 0 <= column + right < size
        }
        for row in range(size)
        for column in range(size)
    )


def steps_between(cell: int, other: int, size: int) -> int:
    return abs(cell // size - other // size) + abs(cell % size - other % size)
