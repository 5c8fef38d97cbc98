"""The mode `song`: notes fall to the pads, and each press is judged by its time.

`static/song/judge.js` is the page's copy of `apply` and `score_of`.
"""

from bisect import bisect_left
from collections.abc import Mapping
from functools import lru_cache
from itertools import accumulate
from typing import Any, NamedTuple, NotRequired

from pydantic import Field
from typing_extensions import TypedDict

from app.games.keybeats.rules import PAD_COLOURS, PADS
from app.games.keybeats.song_scene import PRESSES_TIMED, Note, song_scene
from app.rules.contract import (
    Event,
    Forbidden,
    Message,
    Moment,
    Move,
    Outcome,
    Past,
    Rules,
    Scene,
    Status,
    UnrankedReason,
    Yes,
)

WINDOWS_MS = {"P": 50, "G": 100, "O": 160}
"""How far from its note a perfect, a great and a good press may lie."""
POINTS = {"P": 100, "G": 70, "O": 40, "p": 50, "g": 35, "o": 20}
"""By a note's mark. A small letter is a held note that was let go too soon."""
UNPLAYED = "."
STRAY_COST = 25
FULL_SCORE = 10_000
MIN_HELD_NOTE_MS = 700
RELEASE_SLACK_MS = 200
EARLIEST_MS = -1_000
LATEST_MS = 21 * 60_000


class SongPress(Move):
    """Press a pad, counted from 0 at the left. `at_ms` counts from the song's start."""

    press: int = Field(ge=0, lt=PADS)
    at_ms: int = Field(ge=EARLIEST_MS, le=LATEST_MS)
    held_ms: int = Field(default=0, ge=0, le=LATEST_MS)


class Finish(Move):
    """End the song. Notes that were not played are missed."""

    finish: Yes


class SongNote(TypedDict):
    at_ms: int
    length_ms: int
    pad: int
    pitch: int


class SongState(TypedDict):
    song: str
    title: str
    level: str
    chart: str
    """The notes as text, since every move stores the state: see `_encode`."""
    marks: str
    strays: int
    pressed_ms: list[int]
    """When each pad was last pressed."""
    status: Status
    unranked: UnrankedReason | None


class SongView(TypedDict):
    """A run of a song.

    `marks` has a letter for each note: `P` perfect, `G` great, `O` good, and `.` not played. A
    small letter is a held note that was let go too soon. `strays` counts presses that met no note.
    `pressed_ms` has each pad's latest press. A replay has no `marks`: its moves give them.
    """

    song: str
    title: str
    level: str
    notes: list[SongNote]
    marks: NotRequired[str]
    strays: int
    pressed_ms: list[int]


class Chart(NamedTuple):
    notes: list[SongNote]
    lanes: list[list[tuple[int, int]]]
    """For each pad, its notes' times and indexes."""


class SongRules(Rules[SongState]):
    modes = ("song",)
    moves = (SongPress, Finish)
    view_type = SongView
    constant_fields = ("notes",)
    tie_units = ("missed notes", "")
    recent_entries_needed = PRESSES_TIMED

    def deal(self, mode: str, moment: Moment) -> SongState:
        given: Mapping[str, Any] = moment.variant
        return {
            "song": given["song"],
            "title": given["title"],
            "level": given["level"],
            "chart": _encode(given["notes"]),
            "marks": UNPLAYED * len(given["notes"]),
            "strays": 0,
            "pressed_ms": [EARLIEST_MS] * PADS,
            "status": "playing",
            "unranked": None,
        }

    def apply(self, state: SongState, move: Move, moment: Moment) -> SongState:
        chart = _decode(state["chart"])
        if not isinstance(move, SongPress):
            last = chart.notes[-1]
            return {
                **_checked_pace(state, last["at_ms"] + last["length_ms"], moment),
                "status": "won",
            }
        pressed_ms = state["pressed_ms"].copy()
        if move.at_ms < pressed_ms[move.press]:
            detail = Message(
                "at_ms is {time}, but that pad was last pressed at {earlier}.",
                time=str(move.at_ms),
                earlier=str(pressed_ms[move.press]),
            )
            raise Forbidden("out_of_order", detail)
        pressed_ms[move.press] = move.at_ms
        marks, index = state["marks"], _nearest_note(chart, state["marks"], move)
        if index is None:
            return {**state, "pressed_ms": pressed_ms, "strays": state["strays"] + 1}
        marks = marks[:index] + _mark(chart.notes[index], move) + marks[index + 1 :]
        return {**state, "pressed_ms": pressed_ms, "marks": marks}

    def happen(self, state: SongState, event: Event, moment: Moment) -> SongState:
        """A run that is cut off may count as it stands, so its pace is checked as far as it got."""
        if event.kind != "leave" or not (played := state["marks"].rstrip(UNPLAYED)):
            return state
        reached_ms = _decode(state["chart"]).notes[len(played) - 1]["at_ms"]
        return _checked_pace(state, reached_ms - WINDOWS_MS["O"], moment)

    def view(self, state: SongState, moment: Moment) -> SongView:
        return {**self.replay_view(state, moment), "marks": state["marks"]}

    def replay_view(self, state: SongState, moment: Moment) -> SongView:
        return {
            "song": state["song"],
            "title": state["title"],
            "level": state["level"],
            "notes": _decode(state["chart"]).notes,
            "strays": state["strays"],
            "pressed_ms": state["pressed_ms"],
        }

    def outcome(self, state: SongState, seat: int) -> Outcome:
        score = score_of(state["marks"], state["strays"])
        return Outcome(
            status=state["status"],
            score=score,
            recorded=state["status"] == "won" and score > 0,
            ties=(state["marks"].count(UNPLAYED), 0),
            unranked=state["unranked"],
        )

    def scene(self, state: SongState, moment: Moment, past: Past[SongState]) -> Scene:
        notes = (
            Note(note["at_ms"], note["pad"], _held_ms(note), mark != UNPLAYED)
            for note, mark in zip(_decode(state["chart"]).notes, state["marks"], strict=True)
        )
        is_playing = state["status"] == "playing"
        return song_scene(PAD_COLOURS, notes if is_playing else (), past.recent, moment.elapsed_ms)


def score_of(marks: str, strays: int) -> int:
    points = sum(marks.count(mark) * worth for mark, worth in POINTS.items()) - STRAY_COST * strays
    return max(0, points) * FULL_SCORE // (POINTS["P"] * len(marks))


def _checked_pace(state: SongState, needed_ms: int, moment: Moment) -> SongState:
    return {**state, "unranked": "too_fast"} if moment.elapsed_ms < needed_ms else state


def _nearest_note(chart: Chart, marks: str, move: SongPress) -> int | None:
    """Returns the nearest unplayed note of the pad within the widest window, the earlier of two."""
    lane, reach_ms = chart.lanes[move.press], WINDOWS_MS["O"]
    first, end = (bisect_left(lane, (move.at_ms + by,)) for by in (-reach_ms, reach_ms + 1))
    near = [
        (abs(at - move.at_ms), index) for at, index in lane[first:end] if marks[index] == UNPLAYED
    ]
    return min(near)[1] if near else None


def _held_ms(note: SongNote) -> int:
    return note["length_ms"] if note["length_ms"] >= MIN_HELD_NOTE_MS else 0


def _mark(note: SongNote, move: SongPress) -> str:
    error_ms = abs(move.at_ms - note["at_ms"])
    mark = next(mark for mark, window_ms in WINDOWS_MS.items() if error_ms <= window_ms)
    short_by_ms = note["at_ms"] + note["length_ms"] - move.at_ms - move.held_ms
    is_dropped = note["length_ms"] >= MIN_HELD_NOTE_MS and short_by_ms > RELEASE_SLACK_MS
    return mark.lower() if is_dropped else mark


def _encode(notes: list[SongNote]) -> str:
    """Writes each note's time since the last, its length, and its pitch and pad, in hexadecimal."""
    before = [0, *(note["at_ms"] for note in notes)]
    return " ".join(
        f"{note['at_ms'] - last:x},{note['length_ms']:x},{note['pitch'] * 8 + note['pad']:x}"
        for note, last in zip(notes, before, strict=False)
    )


@lru_cache(maxsize=24)
def _decode(text: str) -> Chart:
    rows = [[int(field, 16) for field in note.split(",")] for note in text.split()]
    notes: list[SongNote] = [
        {"at_ms": at_ms, "length_ms": length_ms, "pad": key % 8, "pitch": key // 8}
        for at_ms, (_, length_ms, key) in zip(accumulate(row[0] for row in rows), rows, strict=True)
    ]
    lanes: list[list[tuple[int, int]]] = [[] for _ in range(PADS)]
    for index, note in enumerate(notes):
        lanes[note["pad"]].append((note["at_ms"], index))
    return Chart(notes, lanes)
