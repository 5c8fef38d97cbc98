"""KeyBeats: play a sequence of sounds back on six keys, in `rhythm` mode in time too."""

from collections.abc import Sequence
from typing import NotRequired

from pydantic import Field
from typing_extensions import TypedDict

from app.games.keybeats import rhythm
from app.games.keybeats.rhythm import Beat, Grade
from app.games.keybeats.scene import pads_scene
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
)
from app.rules.pulses import colours_of

PADS = 6
LIVES = {"lives": 3, "single": 1, "rhythm": 3}
LEVEL_POINTS = 10
NOTE_MS = 320
GAP_MS = 130
MAX_NOTE_TIME_MS = 10 * 60 * 1000
# On a wall, each pad is a column, with a gap between the hands.
PAD_WINDOWS = tuple(column * 0x01_01_01 for column in (0x80, 0x40, 0x20, 0x04, 0x02, 0x01))
PAD_COLOURS = ("#ff4558", "#ff9a3d", "#f5e642", "#22d97a", "#35bdf0", "#b277ff")
WINDOW_COLOURS = colours_of(PAD_WINDOWS, PAD_COLOURS)


class KeyBeatsPress(Move):
    """Press a key, counted from 0 at the left. Only `rhythm` takes the times, and needs both."""

    press: int = Field(ge=0, lt=PADS)
    at_ms: int | None = Field(default=None, ge=0, le=MAX_NOTE_TIME_MS)
    held_ms: int | None = Field(default=None, ge=0, le=MAX_NOTE_TIME_MS)


class Tally(TypedDict):
    """A play's notes by grade. `early` and `late` count the right keys that were not perfect."""

    perfect: int
    great: int
    good: int
    miss: int
    early: int
    late: int


class KeyBeatsState(memory.Rounds):
    lives: int
    score: int
    beats: list[Beat]
    played_ms: list[int]
    pending: int
    """This try's points. They count once the level is complete, so a restart earns nothing."""
    tally: Tally


class KeyBeatsView(TypedDict):
    """A level.

    In unfinished practice, `upcoming` has each later level's new note, as a digit. In `rhythm`,
    `upcoming_lengths` says likewise how many beats of 400 ms each of them lasts.
    """

    sequence: list[int]
    position: int
    level: int
    lives: int
    beats: NotRequired[list[Beat]]
    played_ms: NotRequired[list[int]]
    pending: NotRequired[int]
    tally: NotRequired[Tally]
    upcoming: NotRequired[str]
    upcoming_lengths: NotRequired[str]


def playback_ms(state: KeyBeatsState) -> int:
    if state["mode"] == "rhythm":
        return state["beats"][-1]["at_ms"] + state["beats"][-1]["held_ms"]
    return len(state["sequence"]) * (NOTE_MS + GAP_MS) - GAP_MS


class KeyBeats(Rules[KeyBeatsState]):
    version = 2
    modes = tuple(LIVES)
    moves = (KeyBeatsPress, memory.Again)
    view_type = KeyBeatsView
    tie_units = ("lives lost", "")
    has_lamps = True
    recent_entries_needed = memory.PRESSES_ECHOED

    def deal(self, mode: str, moment: Moment) -> KeyBeatsState:
        return {
            **memory.first_round(mode, PADS, moment),
            "lives": LIVES[mode],
            "score": 0,
            "beats": _beats(mode, 1, moment),
            "played_ms": [],
            "pending": 0,
            "tally": {"perfect": 0, "great": 0, "good": 0, "miss": 0, "early": 0, "late": 0},
        }

    def apply(self, state: KeyBeatsState, move: Move, moment: Moment) -> KeyBeatsState:
        if not isinstance(move, KeyBeatsPress):
            return _new_try(memory.repeat_round(state))
        if state["mode"] == "rhythm":
            return _timed_press(state, move, moment)
        if move.model_fields_set != {"press"}:
            raise Forbidden("invalid_move", Message("Only a rhythm game takes at_ms and held_ms."))
        if move.press != state["sequence"][state["position"]]:
            return _lose_life(state)
        # A level has as many notes as its number, so it is worth LEVEL_POINTS times that.
        return _advance(state, LEVEL_POINTS, moment)

    def view(self, state: KeyBeatsState, moment: Moment) -> KeyBeatsView:
        view: KeyBeatsView = {
            "sequence": state["sequence"],
            "position": state["position"],
            "level": len(state["sequence"]),
            "lives": state["lives"],
        }
        if state["mode"] == "rhythm":
            view["beats"] = state["beats"]
            view["played_ms"] = state["played_ms"]
            view["pending"] = state["pending"]
            view["tally"] = state["tally"]
        return view

    def practice_view(self, state: KeyBeatsState, moment: Moment) -> KeyBeatsView:
        view = self.view(state, moment)
        view["upcoming"] = memory.upcoming_steps(state, PADS, moment)
        if state["mode"] == "rhythm":
            lengths = rhythm.note_lengths(memory.LONGEST_ROUND, moment.draws("phrase"))
            view["upcoming_lengths"] = "".join(map(str, lengths[view["level"] :]))
        return view

    def outcome(self, state: KeyBeatsState, seat: int) -> Outcome:
        return Outcome(
            status=state["status"],
            score=state["score"],
            recorded=state["score"] > 0,
            ties=(LIVES[state["mode"]] - state["lives"], 0),
            unranked=state["unranked"],
        )

    def without_spoilers(self, state: KeyBeatsState) -> KeyBeatsState:
        return {**memory.last_completed_round(state), "beats": state["beats"][: state["completed"]]}

    def repeats_left(self, state: KeyBeatsState) -> int:
        return memory.repeats_left(state)

    def lamp_frames(
        self, state: KeyBeatsState, moment: Moment, recent: Sequence[LogEntry]
    ) -> list[Frame]:
        timing = [(beat["at_ms"], beat["held_ms"]) for beat in state["beats"]]
        timing = timing or memory.even_timing(len(state["sequence"]), NOTE_MS, GAP_MS)
        return memory.lamp_frames(state, moment, recent, PAD_WINDOWS, timing)

    def lamp_colours(self, state: KeyBeatsState) -> Sequence[str]:
        return WINDOW_COLOURS

    def scene(self, state: KeyBeatsState, moment: Moment, past: Past[KeyBeatsState]) -> Scene:
        frames = self.lamp_frames(state, moment, past.recent)
        return pads_scene(PAD_COLOURS, PAD_WINDOWS, frames, state["lives"], len(state["sequence"]))


class KeyBeatsVersion1(KeyBeats):
    """Drew each level's whole rhythm anew, which shows only in practice that went on offline."""

    version = 1

    def apply(self, state: KeyBeatsState, move: Move, moment: Moment) -> KeyBeatsState:
        after = super().apply(state, move, moment)
        if (level := len(after["sequence"])) == len(state["sequence"]):
            return after
        return {**after, "beats": _beats(after["mode"], level, moment)}


def _timed_press(state: KeyBeatsState, move: KeyBeatsPress, moment: Moment) -> KeyBeatsState:
    if move.at_ms is None or move.held_ms is None:
        raise Forbidden("invalid_move", Message("A note in a rhythm game needs at_ms and held_ms."))
    played_ms, beat = state["played_ms"], state["beats"][state["position"]]
    if played_ms and move.at_ms < played_ms[-1]:
        raise Forbidden(
            "out_of_order",
            Message(
                "at_ms is {time}, but the note before began at {earlier}.",
                time=str(move.at_ms),
                earlier=str(played_ms[-1]),
            ),
        )
    if move.press != state["sequence"][state["position"]]:
        return _lose_life(_tallied(state, "miss", 0))
    error_ms = rhythm.error_ms(state["beats"], played_ms, move.at_ms)
    grade = rhythm.grade(error_ms)
    state = _tallied(state, grade, error_ms)
    if grade == "miss":
        return _lose_life(state)
    points = rhythm.points(len(state["sequence"]), grade, move.held_ms - beat["held_ms"])
    return _advance({**state, "played_ms": [*played_ms, move.at_ms]}, points, moment)


def _tallied(state: KeyBeatsState, grade: Grade, error_ms: int) -> KeyBeatsState:
    tally = state["tally"].copy()
    tally[grade] += 1
    if grade != "perfect":
        tally["early"] += error_ms < 0
        tally["late"] += error_ms > 0
    return {**state, "tally": tally}


def _advance(state: KeyBeatsState, points: int, moment: Moment) -> KeyBeatsState:
    level, pending = len(state["sequence"]), state["pending"] + points
    if state["position"] + 1 < level:
        return {**state, "position": state["position"] + 1, "pending": pending}
    state = memory.complete_round(state, playback_ms(state), moment)
    return {
        **_new_try(memory.next_round(state, PADS, moment)),
        "score": state["score"] + pending,
        "beats": _longer(state["beats"], moment),
    }


def _lose_life(state: KeyBeatsState) -> KeyBeatsState:
    lives = state["lives"] - 1
    return {**_new_try(state), "lives": lives, "status": "playing" if lives else "lost"}


def _new_try(state: KeyBeatsState) -> KeyBeatsState:
    return {**state, "position": 0, "played_ms": [], "pending": 0}


def _beats(mode: str, level: int, moment: Moment) -> list[Beat]:
    return rhythm.phrase(level, moment.draws("phrase")) if mode == "rhythm" else []


def _longer(beats: list[Beat], moment: Moment) -> list[Beat]:
    """Adds a note to a rhythm. Those that the player has learnt stay, whatever the key is now."""
    if not beats:
        return []
    drawn = rhythm.phrase(len(beats) + 1, moment.draws("phrase"))[-1]
    at_ms = beats[-1]["at_ms"] + beats[-1]["held_ms"] + rhythm.REST_MS
    return [*beats, {"at_ms": at_ms, "held_ms": drawn["held_ms"]}]
