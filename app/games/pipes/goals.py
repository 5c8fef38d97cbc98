"""The goals of Pipelines, from a first evening's to a master's."""

from app.rules.contract import Goal, Message

GOALS = (
    Goal(Message("Get the water through"), 1),
    Goal(Message("Solve a board within twice par"), 5_000),
    Goal(Message("Solve a Medium or Large board at par"), 10_000, ("medium", "large")),
    Goal(Message("Solve a Net at par"), 10_000, ("net",)),
)
