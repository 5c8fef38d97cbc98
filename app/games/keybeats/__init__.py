"""KeyBeats: repeat a phrase on six pads, or play a song on them."""

from app.catalogue import Game
from app.games.keybeats.goals import GOALS
from app.games.keybeats.rules import KeyBeats, KeyBeatsVersion1
from app.games.keybeats.song import SongRules
from app.rules.buttons import pad_buttons

game = Game(
    "keybeats",
    "KeyBeats",
    "Play your keys, match the beats.",
    KeyBeats(),
    daily_mode="lives",
    older_rules=(KeyBeatsVersion1(),),
    more_rules=(SongRules(),),
    song_mode="song",
    mode_lines={
        "lives": "Repeat a tune that grows by a note. You have three lives.",
        "single": "Repeat the growing tune with one life.",
        "rhythm": "Repeat the tune in time, and hold each note for its length.",
        "song": "Play a whole song as its notes fall down the lanes.",
    },
    score_line="The more notes you get right, the higher your score.",
    goals=GOALS,
    buttons=pad_buttons(["left"], ["up", "down"], ["right"], ["x"], ["y"], ["b"]),
    position=2,
)
