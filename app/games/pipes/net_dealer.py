"""Lays out nets: boards on which every pipe must get water."""

from typing import NamedTuple

from app.games.pipes.dealer import turned
from app.games.pipes.deduction import is_deducible
from app.rules.draws import Draws
from app.rules.grid import OPPOSITE, neighbours

# There are no crosses: turning one is no move.
MAX_OPENINGS = 3


class NetLayout(NamedTuple):
    cells: list[int]
    start: int
    par: int


def lay_out_net(size: int, pars: range, draws: Draws) -> NetLayout:
    """Lays out a net with its source in the middle and one solution, whose par lies in `pars`."""
    start = size * size // 2
    solved = _grow_tree(size, start, draws)
    while not (all(solved) and is_deducible(solved, size)):
        solved = _grow_tree(size, start, draws)
    while True:
        cells = [turned(pipe, draws.below(4)) for pipe in solved]
        # A turn moves one pipe, and each pipe has one right way, so no fewer turns will do.
        par = sum(map(_turns_between, cells, solved))
        if par in pars:
            return NetLayout(cells, start, par)


def _grow_tree(size: int, start: int, draws: Draws) -> list[int]:
    """Joins one new cell at a time to the tree. A cell that only tees surround stays 0."""
    beyond = neighbours(size)
    cells = [0] * (size * size)
    sprouts = [(start, side) for side in beyond[start]]
    while sprouts:
        cell, side = sprouts.pop(draws.below(len(sprouts)))
        other = beyond[cell][side]
        if cells[other] or cells[cell].bit_count() == MAX_OPENINGS:
            continue
        cells[cell] |= side
        cells[other] = OPPOSITE[side]
        sprouts += [(other, onward) for onward, far in beyond[other].items() if not cells[far]]
    return cells


def _turns_between(pipe: int, wanted: int) -> int:
    return next(quarters for quarters in range(4) if turned(pipe, quarters) == wanted)
