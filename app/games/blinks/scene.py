"""A match on a matrix: two crosses, which light when a wall's lamps do, over their lives."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from app.games.blinks import lamps
from app.games.blinks.state import LIVES, Match, Player
from app.rules.contract import Cell, Frame, Scene
from app.rules.grid import EAST, NORTH, SOUTH, WEST
from app.rules.scenes import unlit, while_lit

SIDE = 8
CROSS_ROW, LIVES_ROW = 2, 6
ARROW_SIDES = {(1, 0): NORTH, (0, 1): WEST, (2, 1): EAST, (1, 2): SOUTH}
LIFE = "#ff2846"


def match_scene(match: Match, now_ms: int) -> Scene:
    frames = lamps.frames(match, now_ms)
    cells = [Cell(2, 0, "#c8c8c8", "text", str(len(match["sequence"])), width=4, height=1.75)]
    for player, left, colour in zip(
        match["players"], lamps.SIDE_SHIFTS, lamps.SIDE_COLOURS, strict=True
    ):
        cells += _cross(left, colour, frames)
        cells += _lives(left, player)
    return Scene(SIDE, SIDE, cells, stretches=True)


def _cross(left: int, colour: str, frames: Sequence[Frame]) -> Iterator[Cell]:
    """Yields a side's nine windows. Those between the arrows light for the blink and the cheer."""
    for y in range(3):
        for x in range(3):
            lit = Cell(left + x, CROSS_ROW + y, colour, "disc")
            if sides := ARROW_SIDES.get((x, y)):
                lit = replace(lit, shape="arrow", sides=sides)
                yield unlit(lit)
            yield from while_lit(lit, frames, 0x80_00_00 >> 8 * y + left + x)


def _lives(left: int, player: Player) -> Iterator[Cell]:
    for life in range(LIVES):
        colour = LIFE if life < player["lives"] else "#141414"
        yield Cell(left + life, LIVES_ROW, colour, "heart", width=0.875)
