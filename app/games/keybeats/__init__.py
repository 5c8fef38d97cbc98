"""KeyBeats: repeat a phrase on six pads, or play a song on them."""

from app.catalogue import Game
from app.games.keybeats.goals import GOALS
from app.games.keybeats.rules import KeyBeats, KeyBeatsVersion1
from app.games.keybeats.song import SongRules
from app.rules.buttons import pad_buttons
from app.rules.contract import Message

game = Game(
    "keybeats",
    "KeyBeats",
    Message("Play your keys, match the beats."),
    KeyBeats(),
    daily_mode="lives",
    older_rules=(KeyBeatsVersion1(),),
    more_rules=(SongRules(),),
    song_mode="song",
    mode_names={
        "lives": Message("Lives"),
        "single": Message("Single"),
        "rhythm": Message("Rhythm"),
        "song": Message("Song"),
    },
    mode_lines={
        "lives": Message("Repeat a tune that grows by a note. You have three lives."),
        "single": Message("Repeat the growing tune with one life."),
        "rhythm": Message("Repeat the tune in time, and hold each note for its length."),
        "song": Message("Play a whole song as its notes fall down the lanes."),
    },
    score_line=Message("The more notes you get right, the higher your score."),
    goals=GOALS,
    buttons=pad_buttons(["left"], ["up", "down"], ["right"], ["x"], ["y"], ["b"]),
    position=2,
)
