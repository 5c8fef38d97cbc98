"""Tells whether a net can be solved with no guess. `static/deduction.js` takes the same steps.

Every step rules out only what no solution can have, so a net that they solve has no other solution.
"""

from functools import cache

from app.games.pipes.dealer import turned
from app.rules.grid import OPPOSITE, neighbours


def is_deducible(cells: list[int], size: int) -> bool:
    """Whether the pipes, however they lie now, can be placed one by one, each in its only way."""
    known = _Knowledge(cells, size)
    unsure = set(range(len(cells)))
    while before := len(unsure):
        for cell in sorted(unsure):
            ways = known.ways_left(cell)
            if len(ways) == 1:
                known.place(cell, ways[0])
                unsure.remove(cell)
        if len(unsure) == before:
            return False
    return True


@cache
def _ways(pipe: int, opened: int, closed: int) -> tuple[int, ...]:
    """The ways for a pipe to lie that are open on the sides `opened`, and on none of `closed`."""
    every = {turned(pipe, quarters) for quarters in range(4)}
    return tuple(way for way in every if way & opened == opened and not way & closed)


class _Knowledge:
    """What follows from the pipes that are placed so far."""

    def __init__(self, cells: list[int], size: int) -> None:
        self.cells = cells
        self.beyond = neighbours(size)
        self.opened = [0] * len(cells)
        self.closed = [0b1111 - sum(sides) for sides in self.beyond]
        # Pipes that are known to be joined form a group, which is named after one of its cells.
        self.group = list(range(len(cells)))
        self.free_openings = [pipe.bit_count() for pipe in cells]
        self.group_count = len(cells)

    def place(self, cell: int, way: int) -> None:
        for side, other in self.beyond[cell].items():
            if way & side and not self.opened[cell] & side:
                self._merge(self.group[cell], self.group[other])
            sides = self.opened if way & side else self.closed
            sides[cell] |= side
            sides[other] |= OPPOSITE[side]

    def ways_left(self, cell: int) -> tuple[int, ...]:
        opened, closed = self.opened[cell], self.closed[cell]
        for side, other in self.beyond[cell].items():
            if not (opened | closed) & side and self._must_stay_apart(cell, other):
                closed |= side
        return _ways(self.cells[cell], opened, closed)

    def _must_stay_apart(self, cell: int, other: int) -> bool:
        """Whether joining two pipes would close a loop, or seal their groups off from the rest."""
        ours, theirs = self.group[cell], self.group[other]
        seals = self.free_openings[ours] == self.free_openings[theirs] == 1
        return ours == theirs or (seals and self.group_count > 2)

    def _merge(self, kept: int, dropped: int) -> None:
        self.group = [kept if each == dropped else each for each in self.group]
        self.free_openings[kept] += self.free_openings[dropped] - 2
        self.group_count -= 1
