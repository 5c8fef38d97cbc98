"""What the single-player memory games share: rounds, `again`, and the check on pace."""

from typing import TypeVar

from typing_extensions import TypedDict

from app.rules.contract import Moment, Move, Status, UnrankedReason, Yes

FREE_REPEATS = 3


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


def complete_round(state: R, playback_ms: int, moment: Moment) -> R:
    """Count the round, which takes `playback_ms` to show.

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


def last_completed_round(state: R) -> R:
    after = state.copy()
    after["sequence"] = state["sequence"][: state["completed"]]
    after["position"] = state["completed"]
    return after


def _step(index: int, pads: int, moment: Moment) -> int:
    # A step is drawn when its round begins, so no state holds one that has not been shown.
    return moment.draws(f"step {index}").below(pads)
