"""Simon: repeat a growing series of lights and tones."""

from app.catalogue import Game
from app.games.simon.goals import GOALS
from app.games.simon.party import Party
from app.games.simon.rules import Simon
from app.rules.buttons import pad_buttons
from app.rules.contract import Message

game = Game(
    "simon",
    "Simon",
    Message("Watch, listen, repeat."),
    Simon(),
    "steps",
    daily_mode="strict",
    score_line=Message("The longer the series that you repeat, the higher your score."),
    goals=GOALS,
    buttons=pad_buttons(["up"], ["right"], ["left"], ["down"]),
    more_rules=(Party(),),
    unranked_modes=("party",),
    mode_names={
        "standard": Message("Standard"),
        "strict": Message("Strict"),
        "classic": Message("Classic"),
        "reverse": Message("Reverse"),
        "party": Message("Party"),
    },
    mode_lines={
        "standard": Message("A wrong pad is forgiven. Twenty steps win."),
        "strict": Message("One wrong pad sends you back to step 1."),
        "classic": Message("One wrong pad or three idle seconds end it. There is no last step."),
        "reverse": Message("Answer from the last step to the first. One wrong pad ends it."),
        "party": Message("Two to eight people pass this device round, and each adds a step."),
    },
    position=1,
)
