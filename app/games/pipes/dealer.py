"""Lays out Pipelines boards, and finds the fewest turns that solve them."""

from heapq import heappop, heappush
from typing import NamedTuple

from app.rules.draws import Draws
from app.rules.grid import EAST, NORTH, OPPOSITE, SOUTH, WEST, neighbours

STRAIGHT, ELBOW, TEE = NORTH | SOUTH, NORTH | EAST, NORTH | EAST | SOUTH


class Layout(NamedTuple):
    cells: list[int]
    start: int
    end: int
    par: int


class Route(NamedTuple):
    turns: int
    cells: tuple[int, ...]


def turned(pipe: int, quarters: int = 1) -> int:
    """The openings after so many quarter turns clockwise."""
    shifted = pipe << quarters % 4
    return (shifted | shifted >> 4) & 0b1111


# Tees are few, since each one multiplies the routes. There are no crosses: turning one is no move.
PIPES = [
    turned(shape, quarters)
    for shape in [ELBOW] * 5 + [STRAIGHT] * 3 + [TEE]
    for quarters in range(4)
]


def _exits(pipe: int, entry: int) -> list[tuple[int, int]]:
    """Each side that water from `entry` can leave by, with the fewest turns that open the way."""
    fewest: dict[int, int] = {}
    for quarters in range(4):
        openings = turned(pipe, quarters)
        for side in OPPOSITE:
            if side != entry and openings & entry and openings & side:
                fewest.setdefault(side, quarters)
    return list(fewest.items())


EXITS = {(pipe, entry): _exits(pipe, entry) for pipe in set(PIPES) for entry in OPPOSITE}


def lay_out(size: int, pars: range, draws: Draws) -> Layout:
    """Lays out a board from a top corner to the opposite one, whose par lies in `pars`."""
    start, inward = draws.choice([(0, EAST), (size - 1, WEST)])
    end = size * size - 1 - start
    while True:
        cells = [draws.choice(PIPES) for _ in range(size * size)]
        cells[start] = draws.choice([inward, SOUTH])
        cells[end] = draws.choice([OPPOSITE[inward], NORTH])
        route = _cheapest_route(cells, size, start, end)
        # A route that visits a cell twice may need its pipe in two positions at once. One that
        # does not is a real solution, and as no route at all is cheaper, its cost is the true par.
        if route and route.turns in pars and len(set(route.cells)) == len(route.cells):
            return Layout(cells, start, end, route.turns)


def _cheapest_route(cells: list[int], size: int, start: int, end: int) -> Route | None:
    """Dijkstra's search over the pairs of a cell and the side that water enters it by."""
    beyond = neighbours(size)
    first = beyond[start][cells[start]]
    queue: list[tuple[int, int, int, tuple[int, ...]]] = [(0, first, OPPOSITE[cells[start]], ())]
    settled = set()
    while queue:
        turns, cell, entry, behind = heappop(queue)
        if cell == end and entry == cells[end]:
            return Route(turns, behind)
        if cell in (start, end) or (cell, entry) in settled:
            continue
        settled.add((cell, entry))
        behind = (*behind, cell)
        for side, quarters in EXITS[cells[cell], entry]:
            if side in beyond[cell]:
                heappush(queue, (turns + quarters, beyond[cell][side], OPPOSITE[side], behind))
    return None
