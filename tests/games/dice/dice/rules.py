"""Dice: roll until five dice lie on the table. A page cannot know a roll before the server does."""

from typing_extensions import TypedDict

from app.rules.contract import Forbidden, Moment, Move, Outcome, Rules, Yes

DICE_TO_WIN = 5


class Roll(Move):
    roll: Yes


class Discard(Move):
    """Take the last die off the table."""

    discard: Yes


class Table(TypedDict):
    dice: list[int]
    rolls: int


class Dice(Rules[Table]):
    modes = ("standard",)
    moves = (Roll, Discard)
    view_type = Table

    def deal(self, mode: str, moment: Moment) -> Table:
        return {"dice": [], "rolls": 0}

    def apply(self, state: Table, move: Move, moment: Moment) -> Table:
        if isinstance(move, Roll):
            die = 1 + moment.draws(f"roll {state['rolls']}").below(6)
            return {"dice": [*state["dice"], die], "rolls": state["rolls"] + 1}
        if not state["dice"]:
            raise Forbidden("no_die", "There is no die to discard.")
        return {**state, "dice": state["dice"][:-1]}

    def view(self, state: Table, moment: Moment) -> Table:
        return state

    def outcome(self, state: Table, seat: int) -> Outcome:
        is_won = len(state["dice"]) == DICE_TO_WIN
        return Outcome("won" if is_won else "playing", sum(state["dice"]), recorded=is_won)
