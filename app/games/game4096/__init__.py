"""4096: slide and merge tiles until one reads 4096."""

from app.catalogue import Game
from app.games.game4096.goals import GOALS
from app.games.game4096.rules import Game4096
from app.rules.buttons import STEPS, fixed_buttons

game = Game(
    "4096",
    "4096",
    "Slide, merge, double.",
    Game4096(),
    daily_mode="classic",
    mode_lines={
        "classic": "Play on until no tile can move.",
        "full-board": "Keep a cell free: the game ends as soon as the board is full.",
    },
    score_line="Each merge scores the new tile’s number.",
    goals=GOALS,
    buttons=fixed_buttons({way: {"slide": way} for way in STEPS}),
    position=6,
)
