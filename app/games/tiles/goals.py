"""The goals of Sliding Tiles, from a first evening's to a master's."""

from app.rules.contract import Goal, Message

GOALS = (
    Goal(Message("Solve a picture"), 1),
    Goal(Message("Solve a picture within four times par"), 2_500),
    Goal(Message("Solve a picture within twice par"), 5_000),
    Goal(Message("Solve a picture at par"), 10_000),
)
