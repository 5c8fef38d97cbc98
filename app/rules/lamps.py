"""What a game adds so that a wall of lamps can show it. `pulses.py` helps to make its frames."""

from collections.abc import Mapping, Sequence
from typing import Any, ClassVar, NamedTuple

from typing_extensions import TypedDict

from app.rules.solo import Moment, SoloRules, State


class LogEntry(NamedTuple):
    """A logged move, or an event, whose fields read `{"event": kind}`."""

    seat: int
    turn: int | None
    """The seat's turn before the move, or None for an event."""
    at_ms: int
    fields: dict[str, Any]


class Frame(TypedDict):
    """What a wall's lamps show from `at_ms` on: a byte a row, leftmost window in the top bit."""

    at_ms: int
    rows: list[int]


WARM_WHITE = ("#ffc766",) * 24
"""The colours of a wall whose game names none."""


class LampRules(SoloRules[State]):
    """`has_lamps = True` lets a wall deal the game. By default the lamps stay dark."""

    has_lamps: ClassVar[bool] = False
    recent_entries_needed: ClassVar[int] = 0
    """How many of the log's latest entries `lamp_frames` and `scene` are given."""

    def lamp_frames(self, state: State, moment: Moment, recent: Sequence[LogEntry]) -> list[Frame]:
        """Returns what the lamps show from `moment` on, until the play next changes."""
        return []

    def lamp_colours(self, state: State) -> Sequence[str]:
        """Returns the `#rrggbb` that each of the 24 windows has when lit, in reading order."""
        return WARM_WHITE

    def wall_view(self, state: State) -> Mapping[str, Any]:
        """Returns what a wall's page says beside the lamps. Anybody may read it."""
        return {}
