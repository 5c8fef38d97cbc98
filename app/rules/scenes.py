"""What a game adds so that an LED matrix can show it. The bridge draws a scene at its own size."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Generic, Literal, get_args

from app.rules.lamps import Frame, LampRules, LogEntry
from app.rules.solo import Moment, State

Shape = Literal["tile", "square", "frame", "disc", "heart", "arrow", "quarter", "pipe", "text"]
Effect = Literal["none", "slide", "fall", "grow", "fade"]

SCENE_AHEAD_MS = 15_000
"""How far ahead a scene must hold. A wall asks for a new one before then."""
UNLIT_PERCENT = 16
MAX_CELLS = 2_000
MAX_SIDE = 128
MAX_LABEL_LENGTH = 12
COLOUR = re.compile(r"#[0-9a-fA-F]{6}")
SHAPES, EFFECTS = get_args(Shape), get_args(Effect)


@dataclass(frozen=True, slots=True)
class Cell:
    """A coloured shape. Places and sizes count the scene's columns and rows, and may be fractions.

    Times count from the deal. The cell is there from `start_ms` until `end_ms`, or else for good.
    """

    x: float
    y: float
    colour: str
    shape: Shape = "tile"
    label: str = ""
    """Digits and capitals, drawn where they fit."""
    short_label: str = ""
    """Drawn where `label` does not fit."""
    width: float = 1
    height: float = 1
    sides: int = 0
    """Where a pipe opens, an arrow points or a quarter is round: a sum of the sides in grid.py."""
    start_ms: int = 0
    end_ms: int | None = None
    effect: Effect = "none"
    """How it arrives, in `effect_ms`. A `slide` slows down, and a `fall` keeps its pace."""
    effect_ms: int = 0
    from_x: float = 0
    from_y: float = 0
    from_colour: str = "#000000"

    def __post_init__(self) -> None:
        if not (COLOUR.fullmatch(self.colour) and COLOUR.fullmatch(self.from_colour)):
            raise ValueError(f"A cell's colours must read #rrggbb: {self}")
        if self.shape not in SHAPES or self.effect not in EFFECTS or self.sides not in range(16):
            raise ValueError(f"A cell has an unknown shape, effect or side: {self}")
        if max(len(self.label), len(self.short_label)) > MAX_LABEL_LENGTH:
            raise ValueError(f"A label has {MAX_LABEL_LENGTH} characters at most: {self}")
        places = (self.x, self.y, self.from_x, self.from_y)
        if not all(abs(each) <= MAX_SIDE for each in places):
            raise ValueError(f"A cell's places lie within {MAX_SIDE} of the corner: {self}")


@dataclass(frozen=True, slots=True)
class Scene:
    """A board of columns and rows. Later cells cover earlier ones."""

    columns: int
    rows: int
    cells: Sequence[Cell]
    needs: int = 8
    """How many pixels a matrix needs each way for the board to be read."""
    stretches: bool = False
    """Whether it takes the matrix's own shape. Otherwise its columns are as wide as its rows."""
    caption: str | None = None
    """Stands beside the board on a wide matrix. By default that is the score."""

    def __post_init__(self) -> None:
        if not all(1 <= each <= MAX_SIDE for each in (self.columns, self.rows, self.needs)):
            raise ValueError(f"A scene's columns, rows and needs run from 1 to {MAX_SIDE}.")
        if len(self.cells) > MAX_CELLS:
            raise ValueError(f"A scene has {MAX_CELLS:,} cells at most, not {len(self.cells):,}.")
        if len(self.caption or "") > MAX_LABEL_LENGTH:
            raise ValueError(f"A caption has {MAX_LABEL_LENGTH} characters at most.")
        for cell in self.cells:
            if not (0 < cell.width <= self.columns and 0 < cell.height <= self.rows):
                raise ValueError(f"A cell needs a size above 0, and within the scene's: {cell}")


@dataclass(frozen=True, slots=True)
class Past(Generic[State]):
    """What led to a state, for a scene that moves."""

    recent: Sequence[LogEntry] = ()
    """The log's latest entries: as many as `recent_entries_needed` asks for."""
    before: State | None = None
    """The state before the last of them, if the wall showed it."""


class SceneRules(LampRules[State]):
    """With no `scene`, a matrix shows the game's lamps if it has any, and else the score."""

    def scene(self, state: State, moment: Moment, past: Past[State]) -> Scene | None:
        """Returns what a matrix shows from `moment` on. Anybody may see it, as with `view`."""
        if not self.has_lamps:
            return None
        frames = self.lamp_frames(state, moment, past.recent)
        cells: list[Cell] = []
        for at, colour in enumerate(self.lamp_colours(state)):
            lit = Cell(at % 8, at // 8, colour)
            cells += [unlit(lit), *while_lit(lit, frames, 0x80_00_00 >> at)]
        return Scene(8, 3, cells)


def dimmed(colour: str, percent: int) -> str:
    """Returns a colour at a share of its brightness."""
    return "#" + bytes(part * percent // 100 for part in bytes.fromhex(colour[1:])).hex()


def unlit(cell: Cell) -> Cell:
    """Returns a lamp's cell as it looks while it is off."""
    return replace(cell, colour=dimmed(cell.colour, UNLIT_PERCENT))


def while_lit(cell: Cell, frames: Sequence[Frame], picture: int) -> Iterator[Cell]:
    """Yields a scene's cell for each time that all of a picture's windows are lit."""
    since_ms = None
    for frame in frames:
        is_lit = int.from_bytes(frame["rows"]) & picture == picture
        if is_lit and since_ms is None:
            since_ms = frame["at_ms"]
        elif not is_lit and since_ms is not None:
            yield replace(cell, start_ms=since_ms, end_ms=frame["at_ms"])
            since_ms = None
    if since_ms is not None:
        yield replace(cell, start_ms=since_ms)
