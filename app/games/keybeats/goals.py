"""The goals of KeyBeats, from a first evening's to a master's."""

from app.rules.contract import Goal, Message

FROM_MEMORY = ("lives", "single", "rhythm")

GOALS = (
    Goal(Message("Score 100 in Lives, Single or Rhythm"), 100, FROM_MEMORY),
    Goal(Message("Score 7,000 in a built-in song"), 7_000, ("song",)),
    Goal(Message("Score 1,000 in Lives, Single or Rhythm"), 1_000, FROM_MEMORY),
    Goal(Message("Score 9,500 in a built-in song on Hard"), 9_500, ("song",), {"level": "hard"}),
)
