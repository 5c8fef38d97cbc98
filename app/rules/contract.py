"""The names that a game's rules import. The rest of the server knows games by these alone.

A game subclasses `Rules`, and its author reads only the parts that it needs:

- `solo.py`: dealing, moves, the view and the score. A solo puzzle needs nothing else.
- `timed.py`: deadlines that the server keeps, its events, and rounds.
- `duel.py`: two seats.
- `lamps.py`: what a wall of lamps shows.
- `scenes.py`: what an LED matrix shows.
- `goals.py`: what its players aim for.
"""

from app.rules.duel import DuelRules
from app.rules.goals import Goal
from app.rules.lamps import WARM_WHITE, Frame, LogEntry
from app.rules.scenes import SCENE_AHEAD_MS, Cell, Past, Scene, SceneRules, dimmed
from app.rules.solo import Forbidden, Moment, Move, Outcome, State, Status, UnrankedReason, Yes
from app.rules.timed import Event, TimedRules

__all__ = [
    "SCENE_AHEAD_MS",
    "WARM_WHITE",
    "Cell",
    "Event",
    "Forbidden",
    "Frame",
    "Goal",
    "LogEntry",
    "Moment",
    "Move",
    "Outcome",
    "Past",
    "Rules",
    "Scene",
    "State",
    "Status",
    "UnrankedReason",
    "Yes",
    "dimmed",
]


class Rules(TimedRules[State], DuelRules[State], SceneRules[State]):
    """A game's rules. Every part but the solo one has a default for each of its methods."""
