"""A song on a matrix: notes that fall down six lanes to their pads."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from app.rules.contract import SCENE_AHEAD_MS, Cell, LogEntry, Scene, dimmed
from app.rules.pulses import MIN_LIT_MS

ROWS = 16
PAD_ROW = 14
ROW_MS = 125
"""How long a note takes to fall by one row."""
COUNT_IN_MS = 2_350
"""About how long the page counts in."""
PRESSES_TIMED = 16
MAX_LATENESS_MS = 800
"""The page sends its presses in batches. One that is later than this came after a pause."""
LANE_PERCENT, PAD_PERCENT, TAIL_PERCENT = 5, 28, 45


class Note(NamedTuple):
    at_ms: int
    pad: int
    held_ms: int
    is_hit: bool


def song_scene(
    colours: Sequence[str], notes: Iterable[Note], recent: Sequence[LogEntry], now_ms: int
) -> Scene:
    presses = [entry for entry in recent if "press" in entry.fields]
    zero_ms = _song_start_ms(presses)
    lanes = [dimmed(colour, LANE_PERCENT) for colour in colours]
    cells = [Cell(pad, 0, lane, height=PAD_ROW) for pad, lane in enumerate(lanes)]
    last_ms, is_right = [-MIN_LIT_MS] * len(colours), [False] * len(colours)
    for note in notes:
        due_ms = zero_ms + note.at_ms
        if due_ms > now_ms + SCENE_AHEAD_MS:
            break
        # Quick repeats take the two halves of their lane by turns, so that no pixel flickers.
        is_quick = note.at_ms - last_ms[note.pad] < MIN_LIT_MS
        last_ms[note.pad], is_right[note.pad] = note.at_ms, is_quick and not is_right[note.pad]
        if not note.is_hit and due_ms + note.held_ms + ROW_MS > now_ms:
            head = Cell(note.pad, PAD_ROW, colours[note.pad])
            if is_quick:
                head = replace(head, x=note.pad + is_right[note.pad] / 2, width=0.5)
            cells += _falling(head, due_ms, note.held_ms)
    pads = [Cell(pad, PAD_ROW, colour, height=ROWS - PAD_ROW) for pad, colour in enumerate(colours)]
    cells += [replace(pad, colour=dimmed(pad.colour, PAD_PERCENT)) for pad in pads]
    cells += [
        replace(pads[entry.fields["press"]], start_ms=entry.at_ms, end_ms=entry.at_ms + MIN_LIT_MS)
        for entry in presses
    ]
    return Scene(len(colours), ROWS, cells, stretches=True)


def _song_start_ms(presses: Sequence[LogEntry]) -> int:
    """Estimates when the song began. Only the page knows, but each press tells its own time.

    A press can only arrive late, so the earliest estimate is the best.
    """
    starts = [
        each.at_ms - each.fields["at_ms"] - each.fields.get("held_ms", 0) for each in presses
    ] or [COUNT_IN_MS]
    return int(min(each for each in starts if each >= starts[-1] - MAX_LATENESS_MS))


def _falling(head: Cell, due_ms: int, held_ms: int) -> Iterator[Cell]:
    """Yields a note that touches its pad at `due_ms`. A held one has a tail, made of pieces."""
    rows, colour = held_ms // ROW_MS, dimmed(head.colour, TAIL_PERCENT)
    tail = Cell(head.x + head.width / 4, head.y, colour, "square", width=head.width / 2.5)
    for row in range(0, min(rows, SCENE_AHEAD_MS // ROW_MS), PAD_ROW):
        # A piece reaches into the one below it, so that rounding leaves no gap.
        yield _fall(replace(tail, height=min(rows - row, PAD_ROW) + 1), due_ms + row * ROW_MS)
    yield _fall(head, due_ms)


def _fall(cell: Cell, due_ms: int) -> Cell:
    """Moves a cell from above the top to behind its pad. Its lower edge gets there at `due_ms`."""
    start_ms, fall_ms = due_ms - PAD_ROW * ROW_MS, round((PAD_ROW + cell.height) * ROW_MS)
    timed = replace(cell, start_ms=start_ms, end_ms=start_ms + fall_ms, effect_ms=fall_ms)
    return replace(timed, effect="fall", from_x=cell.x, from_y=-cell.height)
