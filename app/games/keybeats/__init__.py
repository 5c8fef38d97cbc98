"""KeyBeats: repeat a phrase on six pads."""

from app.catalogue import Game
from app.games.keybeats.rules import KeyBeats, KeyBeatsVersion1

game = Game(
    "keybeats",
    "KeyBeats",
    "Play your keys, match the beats.",
    KeyBeats(),
    daily_mode="lives",
    older_rules=(KeyBeatsVersion1(),),
    position=2,
)
