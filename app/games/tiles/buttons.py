"""Sliding Tiles on a gamepad at the bridge. A tile goes the way of the cross, as with the keys."""

from app.games.tiles.dealer import BLANK
from app.rules.buttons import UNDO, Button, Buttons, Fields, neighbour
from app.rules.puzzle import ParPuzzle

OPPOSITE: dict[Button, Button] = {"up": "down", "left": "right", "down": "up", "right": "left"}


def _move(state: ParPuzzle, button: Button, cursor: int) -> Fields | None:
    if button not in OPPOSITE:
        return UNDO if button == "b" else None
    cell = neighbour(state["cells"].index(BLANK), OPPOSITE[button], state["size"], state["size"])
    return None if cell is None else {"slide": cell}


BUTTONS = Buttons(_move)
