"""Sliding Tiles: slide a picture back together."""

from app.catalogue import Game
from app.games.tiles.buttons import BUTTONS
from app.games.tiles.goals import GOALS
from app.games.tiles.rules import Tiles

game = Game(
    "tiles",
    "Sliding Tiles",
    "Slide the picture back together.",
    Tiles(),
    daily_mode="easy",
    takes_picture=True,
    adds_up=True,
    mode_lines={
        "easy": "3 × 3 tiles, and you can undo every move.",
        "medium": "4 × 4 tiles, and you can undo the last five moves.",
        "hard": "5 × 5 tiles, and you can undo the last three moves.",
    },
    score_line="A puzzle scores up to 10,000: the fewer moves, the more.",
    goals=GOALS,
    buttons=BUTTONS,
    position=4,
    is_featured=True,
)
