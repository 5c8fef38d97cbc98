"""What a game adds if the server keeps its time, or if it is played in rounds."""

from dataclasses import dataclass
from typing import Literal

from app.rules.solo import Moment, SoloRules, State


@dataclass(frozen=True, slots=True)
class Event:
    """A move of the server's own, logged beside the players' moves.

    `deadline`: the time that `deadline` gave has come.
    `resume`: the server was down when it came, or, for `restarts_after_outage`, before it came.
    `forfeit`: the player of `seat` left, and was beaten or behind. The match must end.
    `seat`, `unseat`, `house`: a person took `seat`, or left it, or the house took it.
    `leave`: the play was given up. The referee ends it, whatever the rules answer.
    """

    kind: Literal["deadline", "resume", "seat", "unseat", "house", "forfeit", "leave"]
    seat: int = 0


class TimedRules(SoloRules[State]):
    """By default a game has no deadline and no rounds, and events change nothing."""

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

    def repeats_left(self, state: State) -> int | None:
        """Returns how often this round may still be shown again in a ranked play, if it has any."""
        return None
