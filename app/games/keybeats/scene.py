"""KeyBeats on a matrix: six pads, which light when a wall's lamps do."""

from collections.abc import Sequence

from app.rules.contract import Cell, Frame, Scene
from app.rules.scenes import unlit, while_lit

ROWS = 8
LIFE = "#ff2846"


def pads_scene(
    colours: Sequence[str], windows: Sequence[int], frames: Sequence[Frame], lives: int, level: int
) -> Scene:
    """Shows the pads under the lives and the level."""
    cells = [Cell(1.5 * life, 0.5, LIFE, "heart", width=0.75, height=1.5) for life in range(lives)]
    cells.append(Cell(3.75, 0, "#c8c8c8", "text", str(level), width=2.25, height=2.5))
    for pad, colour in enumerate(colours):
        lit = Cell(pad, 3, colour, height=ROWS - 3)
        cells.append(unlit(lit))
        cells += while_lit(lit, frames, windows[pad])
    return Scene(len(colours), ROWS, cells, stretches=True)
