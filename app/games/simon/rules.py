"""Simon: repeat a series of four pads that grows by one step a round."""

from collections.abc import Sequence
from typing import NotRequired

from pydantic import Field
from typing_extensions import TypedDict

from app.games.simon.scene import toy_scene
from app.rules import memory
from app.rules.contract import (
    Forbidden,
    Frame,
    LogEntry,
    Message,
    Moment,
    Move,
    Outcome,
    Past,
    Rules,
    Scene,
    Yes,
)
from app.rules.pulses import colours_of

PADS = 4
WINNING_LENGTH = 20
GAP_MS = 100
# On a wall, each pad is three windows in a corner.
PAD_WINDOWS = (0xE0_00_00, 0x07_00_00, 0x00_00_E0, 0x00_00_07)
PAD_COLOURS = ("#22d97a", "#ff4558", "#ffe21f", "#3d9bff")
WINDOW_COLOURS = colours_of(PAD_WINDOWS, PAD_COLOURS)


class SimonPress(Move):
    """Press a pad: green, red, yellow or blue, counted from 0."""

    press: int = Field(ge=0, lt=PADS)


class Timeout(Move):
    """In `classic`, three seconds have passed without a press."""

    timeout: Yes


class SimonState(memory.Rounds):
    mistakes: int


class SimonView(TypedDict):
    """A round. In unfinished practice, `upcoming` has each later round's new step, as a digit.

    `sequence` is in the order shown. In `reverse`, `position` counts from its end.
    """

    sequence: list[int]
    position: int
    mistakes: int
    upcoming: NotRequired[str]


def tone_ms(length: int) -> int:
    if length <= 5:
        return 420
    return 320 if length <= 13 else 240


def playback_ms(length: int) -> int:
    return length * (tone_ms(length) + GAP_MS) - GAP_MS


class Simon(Rules[SimonState]):
    modes = ("standard", "strict", "classic", "reverse")
    moves = (SimonPress, memory.Again, Timeout)
    view_type = SimonView
    tie_units = ("mistakes", "")
    has_lamps = True
    recent_entries_needed = memory.PRESSES_ECHOED

    def deal(self, mode: str, moment: Moment) -> SimonState:
        return {**memory.first_round(mode, PADS, moment), "mistakes": 0}

    def apply(self, state: SimonState, move: Move, moment: Moment) -> SimonState:
        if isinstance(move, SimonPress):
            return _press(state, move.press, moment)
        if isinstance(move, memory.Again):
            return memory.repeat_round(state)
        if state["mode"] != "classic":
            raise Forbidden("no_time_limit", Message("Only a classic game has a time limit."))
        return _mistake(state)

    def view(self, state: SimonState, moment: Moment) -> SimonView:
        return {
            "sequence": state["sequence"],
            "position": state["position"],
            "mistakes": state["mistakes"],
        }

    def practice_view(self, state: SimonState, moment: Moment) -> SimonView:
        last = memory.LONGEST_ROUND if state["mode"] == "classic" else WINNING_LENGTH
        upcoming = memory.upcoming_steps(state, PADS, moment, last)
        return {**self.view(state, moment), "upcoming": upcoming}

    def outcome(self, state: SimonState, seat: int) -> Outcome:
        return Outcome(
            status=state["status"],
            score=state["completed"],
            recorded=state["completed"] > 0,
            ties=(state["mistakes"], 0),
            unranked=state["unranked"],
        )

    def without_spoilers(self, state: SimonState) -> SimonState:
        return memory.last_completed_round(state)

    def repeats_left(self, state: SimonState) -> int:
        return memory.repeats_left(state)

    def lamp_frames(
        self, state: SimonState, moment: Moment, recent: Sequence[LogEntry]
    ) -> list[Frame]:
        length = len(state["sequence"])
        timing = memory.even_timing(length, tone_ms(length), GAP_MS)
        return memory.lamp_frames(state, moment, recent, PAD_WINDOWS, timing)

    def lamp_colours(self, state: SimonState) -> Sequence[str]:
        return WINDOW_COLOURS

    def scene(self, state: SimonState, moment: Moment, past: Past[SimonState]) -> Scene:
        frames = self.lamp_frames(state, moment, past.recent)
        return toy_scene(PAD_COLOURS, PAD_WINDOWS, frames, len(state["sequence"]))


def _press(state: SimonState, pad: int, moment: Moment) -> SimonState:
    length = len(state["sequence"])
    answer = state["sequence"][::-1] if state["mode"] == "reverse" else state["sequence"]
    if pad != answer[state["position"]]:
        return _mistake(state)
    if state["position"] + 1 < length:
        return {**state, "position": state["position"] + 1}
    state = memory.complete_round(state, playback_ms(length), moment)
    if length == WINNING_LENGTH and state["mode"] != "classic":
        return {**state, "status": "won"}
    return memory.next_round(state, PADS, moment)


def _mistake(state: SimonState) -> SimonState:
    mistakes = state["mistakes"] + 1
    if state["mode"] == "standard":
        return {**state, "mistakes": mistakes, "position": 0}
    return {**state, "mistakes": mistakes, "status": "lost"}
