"""Simon Blinks: two players repeat one sequence on a wall of 3 × 8 lamps."""

from app.catalogue import Game
from app.games.blinks.goals import GOALS
from app.games.blinks.rules import Blinks
from app.rules.contract import Message

game = Game(
    "blinks",
    "Simon Blinks",
    Message("A duel on a wall of windows."),
    Blinks(),
    "steps",
    has_wall_pages=True,
    goals=GOALS,
    mode_names={"duel": Message("Duel")},
    position=3,
)
