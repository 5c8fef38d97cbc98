"""4096: slide and merge tiles until one reads 4096."""

from app.catalogue import Game
from app.games.game4096.rules import Game4096

game = Game("4096", "4096", "Slide, merge, double.", Game4096(), daily_mode="classic", position=6)
