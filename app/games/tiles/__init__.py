"""Sliding Tiles: slide a picture back together."""

from app.catalogue import Game
from app.games.tiles.rules import Tiles

game = Game(
    "tiles",
    "Sliding Tiles",
    "Slide the picture back together.",
    Tiles(),
    daily_mode="easy",
    takes_picture=True,
    adds_up=True,
    position=4,
    is_featured=True,
)
