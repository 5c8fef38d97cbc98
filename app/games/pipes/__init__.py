"""Pipelines: turn the pipes until the water gets through."""

from app.catalogue import Game
from app.games.pipes.goals import GOALS
from app.games.pipes.rules import Net, Pipes
from app.rules.contract import Message, cursor_buttons

game = Game(
    "pipes",
    Message("Pipelines"),
    Message("Turn the pipes, and let it flow."),
    Pipes(),
    daily_mode="medium",
    adds_up=True,
    more_rules=(Net(),),
    mode_names={
        "small": Message("Small"),
        "medium": Message("Medium"),
        "large": Message("Large"),
        "net": Message("Net"),
    },
    mode_lines={
        "small": Message("Lead the water to the flag, on a 5 × 5 board."),
        "medium": Message("Lead the water to the flag, on a 7 × 7 board."),
        "large": Message("Lead the water to the flag, on a 9 × 9 board."),
        "net": Message("Get water to every pipe, with no open end and no loop."),
    },
    score_line=Message("A puzzle scores up to 10,000: the fewer turns, the more."),
    goals=GOALS,
    buttons=cursor_buttons("rotate"),
    position=5,
)
