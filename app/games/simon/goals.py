"""The goals of Simon, from a first evening's to a master's."""

from app.rules.contract import Goal

GOALS = (
    Goal("Repeat 5 steps", 5),
    Goal("Repeat 10 steps", 10),
    Goal("Repeat 15 steps", 15),
    Goal("Repeat 20 steps in Strict or Classic", 20, ("strict", "classic")),
)
