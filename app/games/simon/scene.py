"""Simon on a matrix: four quarters, which light when a wall's lamps do."""

from collections.abc import Sequence

from app.rules.contract import Cell, Frame, Scene
from app.rules.grid import EAST, NORTH, SOUTH, WEST
from app.rules.scenes import unlit, while_lit

CORNERS = (NORTH | WEST, NORTH | EAST, SOUTH | WEST, SOUTH | EAST)


def toy_scene(
    colours: Sequence[str], windows: Sequence[int], frames: Sequence[Frame], length: int
) -> Scene:
    """Shows the pads around the round's length."""
    cells = []
    for pad, colour in enumerate(colours):
        lit = Cell(pad % 2, pad // 2, colour, "quarter", sides=CORNERS[pad])
        cells.append(unlit(lit))
        cells += while_lit(lit, frames, windows[pad])
    cells.append(Cell(0.75, 0.8125, "#c8c8c8", "text", str(length), width=0.5, height=0.375))
    return Scene(2, 2, cells)
