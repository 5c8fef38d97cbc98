"""What every game fills in, which is all that a solo puzzle needs.

A state is plain JSON data, and no function changes the one that it is given.
"""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from typing import Annotated, Any, ClassVar, Generic, Literal, TypeVar

from pydantic import BaseModel, BeforeValidator, ConfigDict

from app.rules.draws import Draws
from app.rules.messages import Message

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
    """The seat that moves, or that a view is made for."""
    variant: Any = None
    """For `deal`, in a mode that has variants: the chosen one's content."""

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


class SoloRules(ABC, Generic[State]):
    """A game's rules. A subclass needs only `modes`, `moves`, `view_type` and four methods."""

    version: ClassVar[int] = 1
    """Stored with each play. Raise it when a stored play would replay differently, and keep the
    old class in the `Game`'s `older_rules`."""
    modes: ClassVar[tuple[str, ...]]
    """The default comes first."""
    moves: ClassVar[tuple[type[Move], ...]]
    view_type: ClassVar[type]
    """The TypedDict that `view` returns, for the OpenAPI document."""
    tie_units: ClassVar[tuple[str, str]] = ("", "")
    """What each of `Outcome.ties` counts, as a plural such as "mistakes", or "ms" for a time.
    A remark in brackets is shown on pages, and left out of a file's column names."""
    constant_fields: ClassVar[tuple[str, ...]] = ()
    """Large fields of the view that never change. A page may have its moves answered without."""

    @classmethod
    def parse(cls, fields: Mapping[str, object]) -> Move:
        """Returns the move that `fields` describe, or raises `Forbidden` or pydantic's error."""
        kinds = _kinds_by_first_field(tuple(cls.moves))
        for name, kind in kinds.items():
            if name in fields:
                return kind.model_validate(fields)
        raise Forbidden(
            "invalid_move", Message("A move here needs one of: {kinds}.", kinds=", ".join(kinds))
        )

    @abstractmethod
    def deal(self, mode: str, moment: Moment) -> State:
        """Returns the opening position, with every seat taken."""

    @abstractmethod
    def apply(self, state: State, move: Move, moment: Moment) -> State:
        """Returns the state after a move, or raises `Forbidden`. Never called after the end."""

    @abstractmethod
    def view(self, state: State, moment: Moment) -> Mapping[str, Any]:
        """Returns what `moment.seat` may see of the state. An onlooker with no seat has seat 0."""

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
