"""The goals of 4096, from a first evening's to a master's."""

from app.rules.contract import Goal, Message

GOALS = (
    Goal(Message("Finish with 1,000 points"), 1_000),
    Goal(Message("Finish with 5,000 points"), 5_000),
    Goal(Message("Finish with 20,000 points"), 20_000),
    Goal(Message("Finish with 40,000 points"), 40_000),
)
