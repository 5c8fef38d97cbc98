from app.catalogue import Game

from .rules import Dice

game = Game("dice", "Dice", "Roll five dice.", Dice())
