"""What a game adds so that a gamepad at a wall's bridge can play it, with no browser."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Literal

Button = Literal["up", "left", "down", "right", "a", "b", "x", "y", "l", "r", "select", "start"]
"""Named as on an Xbox pad. The wall keeps `select` and `start` for itself."""
Fields = Mapping[str, object]

STEPS: dict[Button, tuple[int, int]] = {
    "up": (0, -1),
    "left": (-1, 0),
    "down": (0, 1),
    "right": (1, 0),
}
"""Each direction's change in column and row."""
UNDO: Fields = {"undo": True}


@dataclass(frozen=True, slots=True)
class Buttons:
    """Turns a button into a move. One that the rules forbid does nothing."""

    move: Callable[[Any, Button, int], Fields | None]
    """Is given the state, the button and the cursor's cell, and returns the move's fields."""
    has_cursor: bool = False
    """Whether the cross moves a cursor over the scene's cells, which count in reading order."""


def fixed_buttons(moves: Mapping[Button, Fields]) -> Buttons:
    """Returns buttons that always make the same moves."""
    return Buttons(lambda state, button, cursor: moves.get(button))


def pad_buttons(*pads: Sequence[Button]) -> Buttons:
    """Returns a memory game's buttons, given those of each pad. A has the round shown again."""
    presses: dict[Button, Fields] = {
        button: {"press": pad} for pad, buttons in enumerate(pads) for button in buttons
    }
    return fixed_buttons({"a": {"again": True}, **presses})


def cursor_buttons(field: str) -> Buttons:
    """Returns a cursor whose cell A sends as `field`. B undoes, in a game that can."""

    def move(state: Any, button: Button, cursor: int) -> Fields | None:
        return {field: cursor} if button == "a" else UNDO if button == "b" else None

    return Buttons(move, has_cursor=True)


def neighbour(cell: int, button: Button, columns: int, rows: int) -> int | None:
    """Returns the next cell in a button's direction, or None at the board's edge."""
    (row, column), (across, down) = divmod(cell, columns), STEPS[button]
    is_inside = 0 <= column + across < columns and 0 <= row + down < rows
    return cell + across + down * columns if is_inside else None
