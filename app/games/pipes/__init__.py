"""Pipelines: turn the pipes until the water gets through."""

from app.catalogue import Game
from app.games.pipes.goals import GOALS
from app.games.pipes.rules import Pipes

game = Game(
    "pipes",
    "Pipelines",
    "Turn the pipes, and let it flow.",
    Pipes(),
    daily_mode="medium",
    adds_up=True,
    goals=GOALS,
    position=5,
)
