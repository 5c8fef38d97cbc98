"""KeyBeats: repeat a phrase on six pads, or play a song on them."""

from app.catalogue import Game
from app.games.keybeats.rules import KeyBeats, KeyBeatsVersion1
from app.games.keybeats.song import SongRules

game = Game(
    "keybeats",
    "KeyBeats",
    "Play your keys, match the beats.",
    KeyBeats(),
    daily_mode="lives",
    older_rules=(KeyBeatsVersion1(),),
    more_rules=(SongRules(),),
    song_mode="song",
    position=2,
)
