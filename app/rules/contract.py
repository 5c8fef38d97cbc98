"""What every game fills in. The referee knows games through this file alone.

A state is plain JSON data, and no function changes the one that it is given.
"""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Annotated, Any, ClassVar, Generic, Literal, TypeVar

from pydantic import BaseModel, BeforeValidator, ConfigDict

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


def _refuse_truthy(value: object) -> object:
    # Python has 1 == True, so the literal alone would let the number in.
    if value is not True:
        raise ValueError("Input should be true")
    return value


Yes = Annotated[Literal[True], BeforeValidator(_refuse_truthy)]


@dataclass(frozen=True, slots=True)
class Moment:
    """All that a rule may know of the world: the time since the deal, the dice, who asks."""

    elapsed_ms: int
    key: bytes
    seat: int = 1

    def draws(self, label: str) -> Draws:
        """The same label gives the same numbers throughout a play."""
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
    `resume`: it came while the server was down, which must cost the players nothing.
    `seat`, `unseat`, `house`: a person took `seat`, or left it, or the house took it.
    `leave`: the play was given up. The referee ends it, whatever the rules answer.
    """

    kind: Literal["deadline", "resume", "seat", "unseat", "house", "leave"]
    seat: int = 0


class Rules(ABC, Generic[State]):
    version: ClassVar[int] = 1
    """Stored with each play. Raise it when a stored play would replay differently."""
    modes: ClassVar[tuple[str, ...]]
    """The default comes first."""
    moves: ClassVar[tuple[type[Move], ...]]
    view_type: ClassVar[type]
    """The TypedDict that `view` returns, for the OpenAPI document."""
    seats: ClassVar[int] = 1

    @classmethod
    def parse(cls, fields: Mapping[str, object]) -> Move:
        """Raises `Forbidden` for an unknown kind, and pydantic's error for a malformed move."""
        kinds = {next(iter(kind.__pydantic_fields__)): kind for kind in cls.moves}
        for name, kind in kinds.items():
            if name in fields:
                return kind.model_validate(fields)
        raise Forbidden("invalid_move", f"A move here needs one of: {', '.join(kinds)}.")

    @abstractmethod
    def deal(self, mode: str, moment: Moment) -> State:
        """The opening position, with every seat taken."""

    @abstractmethod
    def apply(self, state: State, move: Move, moment: Moment) -> State:
        """The state after a move, or `Forbidden`. Never called once a play has ended."""

    @abstractmethod
    def view(self, state: State, moment: Moment) -> Mapping[str, Any]:
        """What the players may see, field by field."""

    @abstractmethod
    def outcome(self, state: State, seat: int) -> Outcome: ...

    def replay_view(self, state: State, moment: Moment) -> Mapping[str, Any]:
        """The view in a replay, which needs nothing that only serves to predict moves."""
        return self.view(state, moment)

    def without_spoilers(self, state: State) -> State:
        """The last frame of an unfinished play's replay: the score is earned, the rest unseen."""
        return state

    # Only a game that the server keeps time for, or that has two seats, needs the rest.

    def deadline(self, state: State) -> int | None:
        """When the server must next act, in milliseconds since the deal."""
        return None

    def happen(self, state: State, event: Event, moment: Moment) -> State:
        """The state after an event. After `deadline` or `resume` the next deadline is later."""
        return state

    def attempt(self, state: State) -> int | None:
        """What a request's `attempt` must match, so that late moves are dropped, not judged."""
        return None
