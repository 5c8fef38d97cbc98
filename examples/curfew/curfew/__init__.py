from app.catalogue import Game
from app.rules.contract import cursor_buttons

from .rules import Curfew

game = Game(
    "curfew",
    "Curfew",
    "Lights out.",
    Curfew(),
    daily_mode="standard",
    adds_up=True,
    buttons=cursor_buttons("flip"),
)
