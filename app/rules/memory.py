"""What the single-player memory games share: rounds, `again`, the check on pace, and lamps."""

from collections.abc import Sequence
from functools import lru_cache
from typing import TypeVar

from typing_extensions import TypedDict

from app.rules.contract import Frame, LogEntry, Moment, Move, Status, UnrankedReason, Yes
from app.rules.pulses import MIN_LIT_MS, Pulse, frames_of

FREE_REPEATS = 3
WALL_LEAD_MS = 1_400
"""The pause before a wall shows a round. The page waits as long, so its sound matches the lamps."""
PRESSES_ECHOED = 6
LONGEST_ROUND = 200
"""No play gets further: the rounds up to this one take more moves than a play can hold."""


class Again(Move):
    """Start this round's answer over. It is no mistake."""

    again: Yes


class Rounds(TypedDict):
    mode: str
    status: Status
    sequence: list[int]
    position: int
    completed: int
    repeats: int
    playback_ms: int
    unranked: UnrankedReason | None


R = TypeVar("R", bound=Rounds)


def first_round(mode: str, pads: int, moment: Moment) -> Rounds:
    return {
        "mode": mode,
        "status": "playing",
        "sequence": [_step(0, pads, moment)],
        "position": 0,
        "completed": 0,
        "repeats": 0,
        "playback_ms": 0,
        "unranked": None,
    }


def repeat_round(state: R) -> R:
    after = state.copy()
    after["position"] = 0
    after["repeats"] += 1
    if after["repeats"] > FREE_REPEATS:
        after["unranked"] = after["unranked"] or "too_many_repeats"
    return after


def repeats_left(state: Rounds) -> int:
    return max(0, FREE_REPEATS - state["repeats"])


def complete_round(state: R, playback_ms: int, moment: Moment) -> R:
    """Counts the round as completed. It takes `playback_ms` to show.

    Pace is judged on totals since the deal, so moves that arrive in a bunch cost no rank.
    """
    after = state.copy()
    after["position"] = after["completed"] = len(state["sequence"])
    after["playback_ms"] += playback_ms
    if moment.elapsed_ms * 2 < after["playback_ms"]:
        after["unranked"] = after["unranked"] or "too_fast"
    return after


def next_round(state: R, pads: int, moment: Moment) -> R:
    after = state.copy()
    after["sequence"] = [*state["sequence"], _step(len(state["sequence"]), pads, moment)]
    after["position"] = after["repeats"] = 0
    return after


def upcoming_steps(state: Rounds, pads: int, moment: Moment, last: int = LONGEST_ROUND) -> str:
    """Returns the steps that later rounds add, up to round `last`, a digit each."""
    return _all_steps(moment.key, pads)[len(state["sequence"]) : last]


def last_completed_round(state: R) -> R:
    after = state.copy()
    after["sequence"] = state["sequence"][: state["completed"]]
    after["position"] = state["completed"]
    return after


def even_timing(length: int, lit_ms: int, gap_ms: int) -> list[tuple[int, int]]:
    """Returns when each step of an evenly spaced round lights, and for how long."""
    return [(index * (lit_ms + gap_ms), lit_ms) for index in range(length)]


def echoes(recent: Sequence[LogEntry], pad_windows: Sequence[int]) -> list[Pulse]:
    """Lights the pad of each of the latest presses."""
    return [
        Pulse(entry.at_ms, entry.at_ms + MIN_LIT_MS, pad_windows[entry.fields["press"]])
        for entry in recent
        if "press" in entry.fields
    ]


def lamp_frames(
    state: Rounds,
    moment: Moment,
    recent: Sequence[LogEntry],
    pad_windows: Sequence[int],
    timing: Sequence[tuple[int, int]],
) -> list[Frame]:
    """Echoes the latest presses on a wall, and then shows the round if it is due."""
    pulses = echoes(recent, pad_windows)
    was_left = any(entry.fields.get("event") == "leave" for entry in recent)
    if state["status"] == "playing" and state["position"] == 0 and not was_left:
        start_ms = (recent[-1].at_ms if recent else 0) + WALL_LEAD_MS
        pulses += [
            Pulse(start_ms + at_ms, start_ms + at_ms + lit_ms, pad_windows[pad])
            for pad, (at_ms, lit_ms) in zip(state["sequence"], timing, strict=True)
        ]
    return frames_of(pulses, moment.elapsed_ms)


@lru_cache(maxsize=1024)
def _all_steps(key: bytes, pads: int) -> str:
    return "".join(str(_step(index, pads, Moment(0, key))) for index in range(LONGEST_ROUND))


def _step(index: int, pads: int, moment: Moment) -> int:
    # A step is drawn when its round begins, so no state holds one that has not been shown.
    return moment.draws(f"step {index}").below(pads)
