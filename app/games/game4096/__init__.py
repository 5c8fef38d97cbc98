"""4096: slide and merge tiles until one reads 4096."""

from app.catalogue import Game
from app.games.game4096.goals import GOALS
from app.games.game4096.rules import Game4096
from app.rules.buttons import STEPS, fixed_buttons
from app.rules.contract import Message

game = Game(
    "4096",
    "4096",
    Message("Slide, merge, double."),
    Game4096(),
    daily_mode="classic",
    mode_names={"classic": Message("Classic"), "full-board": Message("Full board")},
    mode_lines={
        "classic": Message("Play on until no tile can move."),
        "full-board": Message("Keep a cell free: the game ends as soon as the board is full."),
    },
    score_line=Message("Each merge scores the new tile’s number."),
    goals=GOALS,
    buttons=fixed_buttons({way: {"slide": way} for way in STEPS}),
    position=6,
)
