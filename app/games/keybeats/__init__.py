"""KeyBeats: repeat a phrase on six pads."""

from app.catalogue import Game
from app.games.keybeats.rules import KeyBeats

game = Game(
    "keybeats",
    "KeyBeats",
    "Play your keys, match the beats.",
    KeyBeats(),
    daily_mode="lives",
    position=2,
)
