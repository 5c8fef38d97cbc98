"""The goals of Simon, from a first evening's to a master's."""

from app.rules.contract import Goal, Message

GOALS = (
    Goal(Message("Repeat 5 steps"), 5),
    Goal(Message("Repeat 10 steps"), 10),
    Goal(Message("Repeat 15 steps"), 15),
    Goal(Message("Repeat 20 steps in Strict or Classic"), 20, ("strict", "classic")),
)
