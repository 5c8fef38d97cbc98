from pydantic import Field
from typing_extensions import TypedDict

from app.rules.contract import Cell, Moment, Move, Outcome, Past, Rules, Scene


class Flip(Move):
    flip: int = Field(ge=0, lt=9)


class Street(TypedDict):
    lamps: list[bool]
    moves: int


def flipped(lamps: list[bool], at: int) -> list[bool]:
    return [
        lit != (abs(cell // 3 - at // 3) + abs(cell % 3 - at % 3) <= 1)
        for cell, lit in enumerate(lamps)
    ]


class Curfew(Rules[Street]):
    modes = ("standard",)
    moves = (Flip,)
    view_type = Street

    def deal(self, mode: str, moment: Moment) -> Street:
        lamps = [False] * 9
        for cell in moment.draws("deal").shuffled(range(9))[:4]:
            lamps = flipped(lamps, cell)
        return {"lamps": lamps, "moves": 0}

    def apply(self, state: Street, move: Move, moment: Moment) -> Street:
        assert isinstance(move, Flip)
        return {"lamps": flipped(state["lamps"], move.flip), "moves": state["moves"] + 1}

    def view(self, state: Street, moment: Moment) -> Street:
        return state

    def outcome(self, state: Street, seat: int) -> Outcome:
        if any(state["lamps"]):
            return Outcome("playing", 0, recorded=False)
        return Outcome("won", 400 // state["moves"], recorded=True)

    def scene(self, state: Street, moment: Moment, past: Past[Street]) -> Scene:
        colours = ["#ffb84d" if lit else "#141b31" for lit in state["lamps"]]
        return Scene(3, 3, [Cell(at % 3, at // 3, colour) for at, colour in enumerate(colours)])
