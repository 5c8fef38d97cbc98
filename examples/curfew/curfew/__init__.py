from app.catalogue import Game
from app.rules.contract import Message, cursor_buttons

from .rules import Curfew

game = Game(
    "curfew",
    Message("Curfew"),
    Message("Lights out."),
    Curfew(),
    daily_mode="standard",
    adds_up=True,
    buttons=cursor_buttons("flip"),
)
