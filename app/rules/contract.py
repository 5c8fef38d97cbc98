"""The names that a game's rules import. The rest of the server knows games by these alone.

A game subclasses `Rules`, and its author reads only the parts that it needs:

- `solo.py`: dealing, moves, the view and the score. A solo puzzle needs nothing else.
- `timed.py`: deadlines that the server keeps, its events, and rounds.
- `duel.py`: two seats.
- `lamps.py`: what a wall of lamps shows.
- `goals.py`: what its players aim for.
"""

from app.rules.duel import DuelRules
from app.rules.goals import Goal
from app.rules.lamps import WARM_WHITE, Frame, LampRules, LogEntry
from app.rules.solo import Forbidden, Moment, Move, Outcome, State, Status, UnrankedReason, Yes
from app.rules.timed import Event, TimedRules

__all__ = [
    "WARM_WHITE",
    "Event",
    "Forbidden",
    "Frame",
    "Goal",
    "LogEntry",
    "Moment",
    "Move",
    "Outcome",
    "Rules",
    "State",
    "Status",
    "UnrankedReason",
    "Yes",
]


class Rules(TimedRules[State], DuelRules[State], LampRules[State]):
    """A game's rules. Every part but the solo one has a default for each of its methods."""
