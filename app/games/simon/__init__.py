"""Simon: repeat a growing series of lights and tones."""

from app.catalogue import Game
from app.games.simon.goals import GOALS
from app.games.simon.rules import Simon

game = Game(
    "simon",
    "Simon",
    "Watch, listen, repeat.",
    Simon(),
    "steps",
    daily_mode="strict",
    goals=GOALS,
    position=1,
)
