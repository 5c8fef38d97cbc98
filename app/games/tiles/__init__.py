"""Sliding Tiles: slide a picture back together."""

from app.catalogue import Game
from app.games.tiles.buttons import BUTTONS
from app.games.tiles.goals import GOALS
from app.games.tiles.rules import Tiles
from app.rules.contract import Message

game = Game(
    "tiles",
    Message("Sliding Tiles"),
    Message("Slide the picture back together."),
    Tiles(),
    daily_mode="easy",
    takes_picture=True,
    adds_up=True,
    mode_names={"easy": Message("Easy"), "medium": Message("Medium"), "hard": Message("Hard")},
    mode_lines={
        "easy": Message("3 × 3 tiles, and you can undo every move."),
        "medium": Message("4 × 4 tiles, and you can undo the last five moves."),
        "hard": Message("5 × 5 tiles, and you can undo the last three moves."),
    },
    score_line=Message("A puzzle scores up to 10,000: the fewer moves, the more."),
    goals=GOALS,
    buttons=BUTTONS,
    position=4,
    is_featured=True,
)
