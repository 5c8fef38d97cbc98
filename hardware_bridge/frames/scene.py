"""What a matrix shows, as the site describes it. Times are the server's, in milliseconds."""

from typing import NamedTuple

from hardware_bridge.frames.picture import Colour

NORTH, EAST, SOUTH, WEST = 1, 2, 4, 8
BLACK: Colour = (0, 0, 0)


class Cell(NamedTuple):
    """A coloured shape on a board. Its times count from the board's `started_ms`."""

    x: float
    y: float
    colour: Colour
    shape: str = "tile"
    label: str = ""
    short_label: str = ""
    width: float = 1
    height: float = 1
    sides: int = 0
    start_ms: int = 0
    end_ms: int | None = None
    effect: str = "none"
    effect_ms: int = 0
    from_x: float = 0
    from_y: float = 0
    from_colour: Colour = BLACK


class Board(NamedTuple):
    columns: int
    rows: int
    cells: list[Cell]
    started_ms: int = 0
    stretches: bool = False
    needs: int = 1
    """How many pixels it needs each way to be read."""
    title: str = ""


class Card(NamedTuple):
    """Lines of text, from the most important to the least."""

    score: str
    colour: Colour
    name: str = ""
    title: str = ""


class Scene(NamedTuple):
    """What shows from `at_ms` on. With a board, the card stands beside it if there is room."""

    at_ms: int
    board: Board | None = None
    card: Card | None = None
