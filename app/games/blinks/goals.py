"""The goals of Simon Blinks, from a first evening's to a master's."""

from app.rules.contract import Goal, Message

GOALS = (
    Goal(Message("Repeat 4 steps in a duel"), 4),
    Goal(Message("Repeat 7 steps in a duel"), 7),
    Goal(Message("Repeat 10 steps in a duel"), 10),
    Goal(Message("Repeat 14 steps in a duel"), 14),
)
