"""Makes a tune's charts: which notes each level has, and which of six pads plays each."""

from bisect import bisect_left, bisect_right
from collections.abc import Callable, Sequence
from functools import cache

from app.songs.music.tunes import line_of
from app.songs.music.types import ChartNote, Charts, Level, Music, Note

PADS = range(6)
MAX_PER_SECOND: dict[Level, int] = {"easy": 2, "normal": 4, "hard": 8}
MIN_GAP_MS: dict[Level, int] = {"easy": 440, "normal": 210, "hard": 1}
MIN_NOTES_FOR_A_STEP = 32
NEIGHBOURS = 16
"""A pitch is high or low among so many notes on either side of it."""
WRONG_WAY_COST = 12
DRUM_PADS = {
    **dict.fromkeys((41, 43, 45), 0),
    **dict.fromkeys((47, 48, 50), 1),
    **dict.fromkeys((35, 36), 2),
    **dict.fromkeys((37, 38, 39, 40), 3),
    **dict.fromkeys((42, 44), 4),
    **dict.fromkeys((46, 49, 51, 52, 53, 55, 57, 59), 5),
}


def make_charts(music: Music) -> Charts:
    """Returns the three charts. Each easier one has some of the notes of the one above it."""
    track, strength = music["tracks"][music["tune"]], _beat_strength(music)
    hard = _thin(line_of(track), "hard", strength)
    normal = _easier(hard, "normal", strength)
    easy = _easier(normal, "easy", strength)

    def chart(notes: list[Note]) -> list[ChartNote]:
        pitches = [note[2] for note in notes]
        pads = (
            [DRUM_PADS.get(each, each % 6) for each in pitches]
            if track["is_drums"]
            else _pads(pitches)
        )
        # A held note ends before the next begins, and a drum is never held.
        ends = [note[0] + 100 if track["is_drums"] else note[0] + note[1] for note in notes]
        following = [note[0] for note in notes[1:]] + ends[-1:]
        return [
            {
                "at_ms": at,
                "length_ms": min(length, end - at, after - at),
                "pad": pad,
                "pitch": pitch,
            }
            for (at, length, pitch, _), pad, end, after in zip(
                notes, pads, ends, following, strict=True
            )
        ]

    return {"easy": chart(easy), "normal": chart(normal), "hard": chart(hard)}


def _beat_strength(music: Music) -> Callable[[int], int]:
    """Returns how strong a moment is, from 4 at the start of a bar to 0 between half beats."""
    beats, bars = music["beats_ms"], music["bars"]

    def strength(at_ms: int) -> int:
        before = min(max(bisect_right(beats, at_ms) - 1, 0), len(beats) - 2)
        position = before + (at_ms - beats[before]) / max(beats[before + 1] - beats[before], 1)
        beat = round(position)
        if abs(position - beat) > 0.1:
            return int(abs(position % 1 - 0.5) <= 0.1)
        bar = max(bisect_right(bars, beat) - 1, 0)
        if beat == bars[bar]:
            return 4
        return 3 if bar + 1 < len(bars) and 2 * beat == bars[bar] + bars[bar + 1] else 2

    return strength


def _easier(notes: list[Note], level: Level, strength: Callable[[int], int]) -> list[Note]:
    """Thins the level above. Where a slow tune fits whole, its weakest beats go, to make a step."""
    kept = _thin(notes, level, strength)
    if len(kept) < len(notes) or len(notes) < MIN_NOTES_FOR_A_STEP:
        return kept
    weakest = min(strength(note[0]) for note in notes)
    stronger = [note for note in notes if strength(note[0]) > weakest]
    return stronger if len(stronger) >= 0.4 * len(notes) else kept


def _thin(notes: list[Note], level: Level, strength: Callable[[int], int]) -> list[Note]:
    """Keeps as many notes as the level has room for, those on strong beats and long ones first."""
    most, gap_ms = MAX_PER_SECOND[level], MIN_GAP_MS[level]
    starts: list[int] = []
    kept = []
    for note in sorted(notes, key=lambda note: (-strength(note[0]), -note[1], note[0])):
        index = bisect_left(starts, note[0])
        near = [*starts[max(0, index - most) : index], note[0], *starts[index : index + most]]
        is_crowded = any(
            last - first < 1000 for first, last in zip(near, near[most:], strict=False)
        )
        is_close = any(
            abs(note[0] - other) < gap_ms for other in starts[max(0, index - 1) : index + 1]
        )
        if not (is_crowded or is_close):
            starts.insert(index, note[0])
            kept.append(note)
    return sorted(kept)


def _pads(pitches: Sequence[int]) -> list[int]:
    """Finds the cheapest way over the pads, by dynamic programming.

    A step costs if it does not follow the tune's direction and size. A pad costs by its distance
    from the pitch's rank among its neighbours, which gives each hand about half of the notes.
    """
    costs = [0.0 for _ in PADS]
    came_from = []
    for index, pitch in enumerate(pitches):
        around = sorted(pitches[max(0, index - NEIGHBOURS) : index + NEIGHBOURS + 1])
        home = 3 * (bisect_left(around, pitch) + bisect_right(around, pitch)) / len(around) - 0.5
        steps = _step_costs(pitch - pitches[max(0, index - 1)])
        totals = [[cost + step for cost, step in zip(costs, row, strict=True)] for row in steps]
        came_from.append([row.index(min(row)) for row in totals])
        costs = [min(row) + 0.3 * (pad - home) ** 2 for pad, row in enumerate(totals)]
    pads = [costs.index(min(costs))]
    for sources in reversed(came_from[1:]):
        pads.append(sources[pads[-1]])
    return pads[::-1]


@cache
def _step_costs(interval: int) -> list[list[float]]:
    """Returns what reaching each pad from each pad costs, for a step of so many semitones."""
    size = 1 if abs(interval) <= 3 else 2 if abs(interval) <= 7 else 3

    def cost(moved: int) -> float:
        if interval == 0:
            return float("inf") if moved else 0
        if moved == 0:
            return 2 * WRONG_WAY_COST
        # A run that is longer than the pads has to start again, and best from far back.
        return abs(abs(moved) - size) if moved * interval > 0 else WRONG_WAY_COST - abs(moved) / 2

    return [[cost(to - start) for start in PADS] for to in PADS]
