"""Simon's `party`: people pass one device round. Each repeats the series and adds a step."""

from pydantic import Field
from typing_extensions import TypedDict

from app.games.simon.rules import PAD_COLOURS, PAD_WINDOWS, SimonPress
from app.games.simon.scene import toy_scene
from app.rules.contract import Forbidden, Message, Moment, Move, Outcome, Past, Rules, Scene
from app.rules.memory import PRESSES_ECHOED, Again, echoes
from app.rules.pulses import frames_of

MIN_PLAYERS = 2
MAX_PLAYERS = 8


class PartySize(Move):
    """In `party`, before the first step: say how many play. Without it, two do."""

    players: int = Field(ge=MIN_PLAYERS, le=MAX_PLAYERS)


class PartyState(TypedDict):
    sequence: list[int]
    position: int
    completed: int
    players: int
    player: int
    out: list[int]


class PartyView(TypedDict):
    """A turn of `player`, counted from 1. Once `position` is at the end, a press adds a step.

    `out` lists who pressed a wrong pad, earliest first. `winner` is the last one left.
    """

    sequence: list[int]
    position: int
    mistakes: int
    players: int
    player: int
    out: list[int]
    winner: int | None


class Party(Rules[PartyState]):
    modes = ("party",)
    moves = (SimonPress, Again, PartySize)
    view_type = PartyView
    recent_entries_needed = PRESSES_ECHOED

    def deal(self, mode: str, moment: Moment) -> PartyState:
        return {
            "sequence": [],
            "position": 0,
            "completed": 0,
            "players": MIN_PLAYERS,
            "player": 1,
            "out": [],
        }

    def apply(self, state: PartyState, move: Move, moment: Moment) -> PartyState:
        if isinstance(move, SimonPress):
            return _press(state, move.press)
        if not isinstance(move, PartySize):
            return {**state, "position": 0}
        if state["sequence"]:
            raise Forbidden(
                "party_begun", Message("The number of players is fixed by the first step.")
            )
        return {**state, "players": move.players}

    def view(self, state: PartyState, moment: Moment) -> PartyView:
        return {
            "sequence": state["sequence"],
            "position": state["position"],
            "mistakes": len(state["out"]),
            "players": state["players"],
            "player": state["player"],
            "out": state["out"],
            "winner": state["player"] if _is_decided(state) else None,
        }

    def outcome(self, state: PartyState, seat: int) -> Outcome:
        # The players choose the steps, and the score is nobody's own.
        return Outcome("won" if _is_decided(state) else "playing", state["completed"], False)

    def scene(self, state: PartyState, moment: Moment, past: Past[PartyState]) -> Scene:
        frames = frames_of(echoes(past.recent, PAD_WINDOWS), moment.elapsed_ms)
        return toy_scene(PAD_COLOURS, PAD_WINDOWS, frames, len(state["sequence"]))


def _is_decided(state: PartyState) -> bool:
    return len(state["out"]) == state["players"] - 1


def _press(state: PartyState, pad: int) -> PartyState:
    sequence, position = state["sequence"], state["position"]
    if position == len(sequence):
        return _pass_on({**state, "sequence": [*sequence, pad]})
    if pad != sequence[position]:
        return _pass_on({**state, "out": [*state["out"], state["player"]]})
    completed = len(sequence) if position + 1 == len(sequence) else state["completed"]
    return {**state, "position": position + 1, "completed": completed}


def _pass_on(state: PartyState) -> PartyState:
    """Gives the turn to the next player who is still in."""
    player = state["player"] % state["players"] + 1
    while player in state["out"]:
        player = player % state["players"] + 1
    return {**state, "player": player, "position": 0}
