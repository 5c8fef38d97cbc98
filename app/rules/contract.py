"""The names that a game's rules import. The rest of the server knows games by these alone.

A game subclasses `Rules`, and its author reads only the parts that it needs:

- `solo.py`: dealing, moves, the view and the score. A solo puzzle needs nothing else.
- `timed.py`: deadlines that the server keeps, its events, and rounds.
- `duel.py`: two seats.
- `lamps.py`: what a wall of lamps shows.
- `scenes.py`: what an LED matrix shows.
- `buttons.py`: how a gamepad at the bridge plays.
- `goals.py`: what its players aim for.
- `messages.py`: text that can be translated.
"""

from app.rules.buttons import STEPS, Button, Buttons, cursor_buttons, fixed_buttons, neighbour
from app.rules.duel import DuelRules
from app.rules.goals import Goal
from app.rules.grid import EAST, WEST
from app.rules.lamps import WARM_WHITE, Frame, LogEntry
from app.rules.messages import Message, PluralMessage
from app.rules.scenes import SCENE_AHEAD_MS, Cell, Past, Scene, SceneRules, dimmed
from app.rules.solo import Forbidden, Moment, Move, Outcome, State, Status, UnrankedReason, Yes
from app.rules.timed import Event, TimedRules

__all__ = [
    "EAST",
    "SCENE_AHEAD_MS",
    "STEPS",
    "WARM_WHITE",
    "WEST",
    "Button",
    "Buttons",
    "Cell",
    "Event",
    "Forbidden",
    "Frame",
    "Goal",
    "LogEntry",
    "Message",
    "Moment",
    "Move",
    "Outcome",
    "Past",
    "PluralMessage",
    "Rules",
    "Scene",
    "State",
    "Status",
    "UnrankedReason",
    "Yes",
    "cursor_buttons",
    "dimmed",
    "fixed_buttons",
    "neighbour",
]


class Rules(TimedRules[State], DuelRules[State], SceneRules[State]):
    """A game's rules. Every part but the solo one has a default for each of its methods."""
