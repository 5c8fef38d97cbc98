"""Simon: repeat a growing series of lights and tones."""

from app.catalogue import Game
from app.games.simon.goals import GOALS
from app.games.simon.party import Party
from app.games.simon.rules import Simon
from app.rules.buttons import pad_buttons

game = Game(
    "simon",
    "Simon",
    "Watch, listen, repeat.",
    Simon(),
    "steps",
    daily_mode="strict",
    score_line="The longer the series that you repeat, the higher your score.",
    goals=GOALS,
    buttons=pad_buttons(["up"], ["right"], ["left"], ["down"]),
    more_rules=(Party(),),
    unranked_modes=("party",),
    mode_lines={
        "standard": "A wrong pad is forgiven. Twenty steps win.",
        "strict": "One wrong pad sends you back to step 1.",
        "classic": "One wrong pad or three idle seconds end it. There is no last step.",
        "reverse": "Answer from the last step to the first. One wrong pad ends it.",
        "party": "Two to eight people pass this device round, and each adds a step.",
    },
    position=1,
)
