"""What every game fills in. The rest of the server knows games through this file alone.

A state is plain JSON data, and no function changes the one that it is given.
"""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from typing import Annotated, Any, ClassVar, Generic, Literal, NamedTuple, TypeVar

from pydantic import BaseModel, BeforeValidator, ConfigDict
from typing_extensions import TypedDict

from app.rules.draws import Draws

State = TypeVar("State")
Status = Literal["playing", "won", "lost", "over"]
UnrankedReason = Literal["too_fast", "too_many_repeats"]


class Forbidden(Exception):
    """A move that the rules do not allow. `code` is stable; the message is for people."""

    def __init__(self, code: str, message: str) -> None:
        super().__init__(message)
        self.code = code


class Move(BaseModel):
    """One kind of move. Its first field names the kind, as `press` does in `{"press": 2}`."""

    model_config = ConfigDict(extra="forbid", strict=True, frozen=True)


@cache
def _kinds_by_first_field(kinds: tuple[type[Move], ...]) -> dict[str, type[Move]]:
    return {next(iter(kind.__pydantic_fields__)): kind for kind in kinds}


def _refuse_truthy(value: object) -> object:
    # Python has 1 == True, so the literal alone would let the number in.
    if value is not True:
        raise ValueError("Input should be true")
    return value


Yes = Annotated[Literal[True], BeforeValidator(_refuse_truthy)]


@dataclass(frozen=True, slots=True)
class Moment:
    """A rule's only inputs besides the state: the time since the deal, chance, and the seat."""

    elapsed_ms: int
    key: bytes
    seat: int = 1

    def draws(self, label: str) -> Draws:
        """Returns random numbers. The same label gives the same ones throughout a play."""
        return Draws(self.key, label)


@dataclass(frozen=True, slots=True)
class Outcome:
    """How a play stands for one seat."""

    status: Status
    score: int
    recorded: bool
    """Whether the score belongs on a leaderboard yet. The referee stores it as it rises."""
    ties: tuple[int, int] = (0, 0)
    """Between equal scores the smaller pair wins, and then the earlier score."""
    unranked: UnrankedReason | None = None


@dataclass(frozen=True, slots=True)
class Event:
    """A move of the server's own, logged beside the players' moves.

    `deadline`: the time that `Rules.deadline` gave has come.
    `resume`: the server was down when it came, or, for `restarts_after_outage`, before it came.
    `forfeit`: the player of `seat` left, of whom `is_beaten` was true. The match must end.
    `seat`, `unseat`, `house`: a person took `seat`, or left it, or the house took it.
    `leave`: the play was given up. The referee ends it, whatever the rules answer.
    """

    kind: Literal["deadline", "resume", "seat", "unseat", "house", "forfeit", "leave"]
    seat: int = 0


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


class Rules(ABC, Generic[State]):
    """A game's rules. A subclass needs only `modes`, `moves`, `view_type` and four methods."""

    version: ClassVar[int] = 1
    """Stored with each play. Raise it when a stored play would replay differently, and keep the
    old class in the catalogue's `older_rules`."""
    modes: ClassVar[tuple[str, ...]]
    """The default comes first."""
    moves: ClassVar[tuple[type[Move], ...]]
    view_type: ClassVar[type]
    """The TypedDict that `view` returns, for the OpenAPI document."""
    seats: ClassVar[int] = 1
    tie_units: ClassVar[tuple[str, str]] = ("", "")
    """What each of `Outcome.ties` counts, as a plural such as "mistakes", or "ms" for a time."""

    @classmethod
    def parse(cls, fields: Mapping[str, object]) -> Move:
        """Returns the move that `fields` describe, or raises `Forbidden` or pydantic's error."""
        kinds = _kinds_by_first_field(tuple(cls.moves))
        for name, kind in kinds.items():
            if name in fields:
                return kind.model_validate(fields)
        raise Forbidden("invalid_move", f"A move here needs one of: {', '.join(kinds)}.")

    @abstractmethod
    def deal(self, mode: str, moment: Moment) -> State:
        """Returns the opening position, with every seat taken."""

    @abstractmethod
    def apply(self, state: State, move: Move, moment: Moment) -> State:
        """Returns the state after a move, or raises `Forbidden`. Never called after the end."""

    @abstractmethod
    def view(self, state: State, moment: Moment) -> Mapping[str, Any]:
        """Returns what the players may see of the state."""

    @abstractmethod
    def outcome(self, state: State, seat: int) -> Outcome:
        """Returns one seat's status and score."""

    def replay_view(self, state: State, moment: Moment) -> Mapping[str, Any]:
        """Returns the view for a replay, which can leave out what only serves to predict moves."""
        return self.view(state, moment)

    def practice_view(self, state: State, moment: Moment) -> Mapping[str, Any]:
        """Returns the view of unfinished practice, with all that a page needs to finish alone."""
        return self.view(state, moment)

    def without_spoilers(self, state: State) -> State:
        """Hides what an unfinished play has not answered yet, for the end of its public replay."""
        return state

    def repeats_left(self, state: State) -> int | None:
        """Returns how often this round may still be shown again in a ranked play, if it has any."""
        return None

    # For a game that the server keeps time for.

    def deadline(self, state: State) -> int | None:
        """Returns when the server must next act, in milliseconds since the deal."""
        return None

    def happen(self, state: State, event: Event, moment: Moment) -> State:
        """Returns the state after an event. `deadline` and `resume` must move the deadline on."""
        return state

    def restarts_after_outage(self, state: State) -> bool:
        """Says whether any outage calls for a `resume` now, and not only one past the deadline."""
        return False

    def attempt(self, state: State) -> int | None:
        """Returns the number of the current try. Moves that name another are dropped unjudged."""
        return None

    # For a game with two seats.

    def winner(self, state: State) -> int | None:
        """Returns the seat that has won, or None for a draw or an unfinished match."""
        seats = range(1, self.seats + 1)
        return next((seat for seat in seats if self.outcome(state, seat).status == "won"), None)

    def has_begun(self, state: State) -> bool:
        """Says whether a match with no move has still gone too far for a newcomer to take over."""
        return False

    def is_beaten(self, state: State, seat: int) -> bool:
        """Says whether a seat can no longer win, so that leaving it forfeits the match."""
        return False

    def is_played_out(self, state: State) -> bool:
        """Says whether the match reached a result, as opposed to being abandoned."""
        return self.outcome(state, 1).status != "playing"

    def is_idle(self, state: State, seat: int) -> bool:
        """Says whether a seat's player has stopped playing, so that a wall may replace them."""
        return True

    def rematch_at(self, state: State) -> int | None:
        """Returns when a finished match is followed by the next, or None to wait to be asked."""
        return None

    # For a game that a wall of lamps can show.

    has_lamps: ClassVar[bool] = False
    recent_entries_needed: ClassVar[int] = 0
    """How many of the log's latest entries `lamp_frames` is given."""

    def lamp_frames(self, state: State, moment: Moment, recent: Sequence[LogEntry]) -> list[Frame]:
        """Returns what the lamps show from `moment` on, until the play next changes."""
        return []

    def lamp_colours(self, state: State) -> Sequence[str]:
        """Returns the `#rrggbb` that each of the 24 windows has when lit, in reading order."""
        return WARM_WHITE

    def wall_view(self, state: State) -> Mapping[str, Any]:
        """Returns what a wall's page says beside the lamps. Anybody may read it."""
        return {}
