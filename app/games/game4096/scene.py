"""4096 on a matrix: tiles that slide, merge and appear."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cache

from app.rules.contract import Cell, Scene
from app.rules.puzzle import SLIDE_MS

SIDE = 4
GROW_MS = 90
FREE = "#0a0c14"
# On a small matrix only its colour tells a tile, so these lie further apart than the page's.
COLOURS = {
    2: "#1e46ff",
    4: "#00c8ff",
    8: "#00d22d",
    16: "#ffeb00",
    32: "#ff7800",
    64: "#ff1414",
    128: "#ff28c8",
    256: "#8228ff",
    512: "#96ffb4",
    1024: "#ffaa96",
    2048: "#b4b4ff",
    4096: "#ffffff",
}
FREE_CELLS = [Cell(at % SIDE, at // SIDE, FREE) for at in range(SIDE * SIDE)]


def at_rest(cells: Sequence[int]) -> Scene:
    return Scene(
        SIDE, SIDE, FREE_CELLS + [_tile(at, tile) for at, tile in enumerate(cells) if tile]
    )


def sliding(
    before: Sequence[int], after: Sequence[int], lines: Iterable[Sequence[int]], at_ms: int
) -> Scene:
    """Slides the old tiles along `lines` from `at_ms` on. Then the new board takes their place."""
    cells, arrived_ms = FREE_CELLS.copy(), at_ms + SLIDE_MS
    reached = set()
    for source, target in _ways(before, lines):
        reached.add(target)
        tile = replace(_tile(target, before[source]), end_ms=arrived_ms)
        if source != target:
            y, x = divmod(source, SIDE)
            tile = replace(
                tile, start_ms=at_ms, effect="slide", effect_ms=SLIDE_MS, from_x=x, from_y=y
            )
        cells.append(tile)
    for at, number in enumerate(after):
        if number:
            tile = replace(_tile(at, number), start_ms=arrived_ms)
            cells.append(tile if at in reached else replace(tile, effect="grow", effect_ms=GROW_MS))
    return Scene(SIDE, SIDE, cells)


def _ways(cells: Sequence[int], lines: Iterable[Sequence[int]]) -> Iterator[tuple[int, int]]:
    """Yields each tile's cell before and after a slide. Two that merge end in the same cell."""
    for line in lines:
        place, unmerged = -1, None
        for cell in line:
            if not cells[cell]:
                continue
            if cells[cell] == unmerged:
                unmerged = None
            else:
                place, unmerged = place + 1, cells[cell]
            yield cell, line[place]


@cache
def _tile(at: int, number: int) -> Cell:
    short = f"{number // 1024}K" if number >= 1024 else ""
    return Cell(at % SIDE, at // SIDE, COLOURS[number], label=str(number), short_label=short)
