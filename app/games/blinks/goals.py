"""The goals of Simon Blinks, from a first evening's to a master's."""

from app.rules.contract import Goal

GOALS = (
    Goal("Repeat 4 steps in a duel", 4),
    Goal("Repeat 7 steps in a duel", 7),
    Goal("Repeat 10 steps in a duel", 10),
    Goal("Repeat 14 steps in a duel", 14),
)
