"""Pipelines on a matrix: pipes that fill with water."""

from collections.abc import Sequence
from dataclasses import replace

from app.rules.contract import Cell, Scene, dimmed
from app.rules.puzzle import ParPuzzle

DRY, WATER, GROUND = "#786652", "#00a0ff", "#0c0c12"
END_COLOURS = ("#00ff50", "#ff2828")
"""Of the start, and of the end."""
PIXELS_PER_PIPE = 3
FILL_STEP_MS = 45
MAX_FILL_MS = 1_200
FADE_MS = 90


def board_scene(
    state: ParPuzzle, ends: Sequence[int], wet: Sequence[int], was_wet: Sequence[int]
) -> Scene:
    """`wet` is in the order in which the water arrives. Pipes that were dry fill one by one."""
    size, cells = state["size"], []
    filling = [at for at in wet if at not in was_wet]
    step_ms = min(FILL_STEP_MS, MAX_FILL_MS // max(len(filling), 1))
    for at, sides in enumerate(state["cells"]):
        y, x = divmod(at, size)
        if at in ends:
            colour = END_COLOURS[ends.index(at)]
            cells += [Cell(x, y, dimmed(colour, 22), "square")]
            cells += [Cell(x, y, colour, "pipe", sides=sides)]
            continue
        if (x + y) % 2:
            # A chequered ground shows where one pipe ends and the next begins.
            cells.append(Cell(x, y, GROUND, "square"))
        is_full = at in wet and at in was_wet
        cells.append(Cell(x, y, WATER if is_full else DRY, "pipe", sides=sides))
        if at in filling:
            start_ms = state["elapsed_ms"] + filling.index(at) * step_ms
            water = replace(cells[-1], colour=WATER, start_ms=start_ms)
            cells.append(replace(water, effect="fade", effect_ms=FADE_MS, from_colour=DRY))
    return Scene(size, size, cells, needs=PIXELS_PER_PIPE * size, caption=str(state["moves"]))
