"""The phrases of KeyBeats' `rhythm` mode, and how a played note is graded against them."""

from typing import Literal

from typing_extensions import TypedDict

from app.rules.draws import Draws

Grade = Literal["perfect", "great", "good", "miss"]

BEAT_MS = 400
REST_MS = 200
"""The silence that ends each note, so that one key can be struck twice running."""
MIXED_BARS = ((1, 1, 2), (2, 1, 1), (1, 2, 1))
BARS = (*MIXED_BARS, (1, 1, 1, 1), (2, 2))
"""Four beats each, as note lengths. Whole bars make a phrase easier to feel than loose notes."""

WINDOWS_MS: dict[Grade, int] = {"perfect": 45, "great": 90, "good": 180}
GRADE_POINTS: dict[Grade, int] = {"perfect": 10, "great": 7, "good": 4}
HOLD_POINTS = {80: 5, 160: 2}
"""By how many milliseconds, at most, the note was held too long or too briefly."""


class Beat(TypedDict):
    at_ms: int
    held_ms: int


def note_lengths(count: int, draws: Draws) -> list[int]:
    """Returns how many beats each of a phrase's first `count` notes lasts."""
    lengths: list[int] = list(draws.choice(MIXED_BARS))
    while len(lengths) < count:
        lengths += draws.choice(BARS)
    return lengths[:count]


def phrase(length: int, draws: Draws) -> list[Beat]:
    """Returns a phrase of `length` notes. With the same draws, a longer one begins the same."""
    beats: list[Beat] = []
    at_ms = 0
    for note in note_lengths(length, draws):
        beats.append({"at_ms": at_ms, "held_ms": note * BEAT_MS - REST_MS})
        at_ms += note * BEAT_MS
    return beats


def error_ms(beats: list[Beat], earlier_ms: list[int], at_ms: int) -> int:
    """Returns how late a note is, or below zero how early, after the notes at `earlier_ms`.

    It is the smaller of two errors. The one since the previous note forgives a steady drift, and
    the one since the first note forgives the note after a late one. Neither depends on when the
    try began, nor on the speaker's delay.
    """
    if not earlier_ms:
        return 0
    index = len(earlier_ms)
    due_ms = beats[index]["at_ms"]
    since_previous = at_ms - earlier_ms[-1] - (due_ms - beats[index - 1]["at_ms"])
    since_first = at_ms - earlier_ms[0] - due_ms
    return min(since_previous, since_first, key=abs)


def grade(error: int) -> Grade:
    return next((name for name, window in WINDOWS_MS.items() if abs(error) <= window), "miss")


def points(level: int, graded: Grade, hold_error_ms: int) -> int:
    held = next((worth for limit, worth in HOLD_POINTS.items() if abs(hold_error_ms) <= limit), 0)
    return level * (GRADE_POINTS[graded] + held)
