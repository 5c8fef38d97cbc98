"""Shuffles Sliding Tiles. Every solvable board with the mode's par is equally likely."""

from functools import cache

from app.rules.draws import Draws
from app.rules.grid import neighbours, steps_between

BLANK = 0
# A search from each end meets in the middle. The solved end's is kept between deals, so it goes
# deeper: 4,767 boards, against about 300 for each shuffle.
DEPTH_FROM_SOLVED = 14


def solved(size: int) -> list[int]:
    return [*range(1, size * size), BLANK]


def shuffle(size: int, par: int, draws: Draws) -> list[int]:
    """Returns a board with this par: its shortest solution on 3×3, else its Manhattan distance."""
    while True:
        cells = draws.shuffled(solved(size))
        # Each move takes the blank one step, so its way home is odd or even as par is.
        if steps_between(cells.index(BLANK), len(cells) - 1, size) % 2 != par % 2:
            continue
        if _swaps_to_sort(cells) % 2 != par % 2:
            # Each move is also one swap, so this board has no solution. Swapping two gives one.
            first, second = [cell for cell in range(3) if cells[cell] != BLANK][:2]
            cells[first], cells[second] = cells[second], cells[first]
        if (_shortest_within(cells, par) if size == 3 else _manhattan(cells, size)) == par:
            return cells


def _swaps_to_sort(cells: list[int]) -> int:
    homes = [(tile - 1) % len(cells) for tile in cells]
    swaps = 0
    for cell in range(len(homes)):
        while (home := homes[cell]) != cell:
            homes[cell], homes[home] = homes[home], home
            swaps += 1
    return swaps


def _manhattan(cells: list[int], size: int) -> int:
    return sum(
        steps_between(cell, tile - 1, size) for cell, tile in enumerate(cells) if tile != BLANK
    )


def _shortest_within(cells: list[int], limit: int) -> int | None:
    """The length of a 3×3 board's shortest solution, or None if that is over `limit`."""
    near_solved = _near_solved()
    near_here = _boards_within(bytes(cells), limit - DEPTH_FROM_SOLVED)
    return min(
        (moves + near_solved[board] for board, moves in near_here.items() if board in near_solved),
        default=None,
    )


@cache
def _near_solved() -> dict[bytes, int]:
    return _boards_within(bytes(solved(3)), DEPTH_FROM_SOLVED)


def _boards_within(start: bytes, depth: int) -> dict[bytes, int]:
    """Every 3×3 board at most `depth` moves from `start`, with its distance."""
    beside = neighbours(3)
    distances = {start: 0}
    frontier = [start]
    for moves in range(1, depth + 1):
        boards, frontier = frontier, []
        for board in boards:
            blank = board.index(BLANK)
            for cell in beside[blank].values():
                cells = bytearray(board)
                cells[blank], cells[cell] = cells[cell], BLANK
                if (after := bytes(cells)) not in distances:
                    distances[after] = moves
                    frontier.append(after)
    return distances
