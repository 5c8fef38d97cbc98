"""A duel that shares no code with Simon Blinks: take one or two lamps, and the last taker wins."""

from pydantic import Field
from typing_extensions import TypedDict

from app.catalogue import Game
from app.rules.contract import Forbidden, Move, Outcome, Rules


class TakeLamps(Move):
    take: int = Field(ge=1, le=2)


class NimView(TypedDict):
    left: int
    to_move: int


class Nim(Rules):
    modes = ("short", "long")
    moves = (TakeLamps,)
    view_type = NimView
    seats = 2
    has_lamps = True
    prize = 10

    def deal(self, mode, moment):
        return {"left": 4 if mode == "short" else 7, "to_move": 1, "last_ms": 0}

    def apply(self, state, move, moment):
        if moment.seat != state["to_move"]:
            raise Forbidden("not_your_turn", "It is the other player's turn.")
        left = max(0, state["left"] - move.take)
        return {"left": left, "to_move": 3 - moment.seat, "last_ms": moment.elapsed_ms}

    def view(self, state, moment):
        return {"left": state["left"], "to_move": state["to_move"]}

    def outcome(self, state, seat):
        if state["left"]:
            return Outcome("playing", 0, recorded=False)
        if seat == state["to_move"]:
            return Outcome("lost", 0, recorded=False)
        return Outcome("won", self.prize, recorded=True)

    def is_idle(self, state, seat):
        return seat == state["to_move"]

    def rematch_at(self, state):
        return None if state["left"] else state["last_ms"] + 3000

    def lamp_frames(self, state, moment, recent):
        return [{"at_ms": moment.elapsed_ms, "rows": [0, 2 ** state["left"] - 1, 0]}]


NIM = Game("nim", "Nim", "Take the last lamp.", Nim())
