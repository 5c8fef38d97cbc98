from app.catalogue import Game

from .rules import Curfew

game = Game("curfew", "Curfew", "Lights out.", Curfew(), daily_mode="standard", adds_up=True)
