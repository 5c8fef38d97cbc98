"""What an idle matrix shows: a street at night, where now and then a window lights or goes out."""

from dataclasses import replace

from app.rules.contract import Cell, Scene

SIDE = 8
BEAT_MS = 2_000
FADE_MS = 1_500
LIT, UNLIT = "#ffa53c", "#05060e"
STREET = (
    Cell(6, 0, "#b4b48c", "disc", width=1.5, height=1.5),
    Cell(2.5, 0.25, "#28324b", "square", width=0.125, height=0.125),
    Cell(7.5, 2.25, "#28324b", "square", width=0.125, height=0.125),
    Cell(0, 1, "#101838", "square", width=5, height=7),
    Cell(5, 3, "#1e122d", "square", width=3, height=5),
)
WINDOWS = ((1, 2), (6, 6), (3, 4), (1, 6), (6, 4), (3, 2), (1, 4), (3, 6))
"""In the order in which they change."""


def idle_scene(from_ms: int, lasts_ms: int) -> Scene:
    """Times count from `from_ms`. It depends on the time alone, so every worker agrees."""
    cells, first = list(STREET), from_ms // BEAT_MS
    for beat in range(first - len(WINDOWS), first + lasts_ms // BEAT_MS + 1):
        before, colour = _colour(beat - len(WINDOWS)), _colour(beat)
        window = Cell(*WINDOWS[beat % len(WINDOWS)], colour, "square")
        if beat < first:
            cells.append(window)
        elif colour != before:
            fading = replace(window, effect="fade", effect_ms=FADE_MS, from_colour=before)
            cells.append(replace(fading, start_ms=beat * BEAT_MS - from_ms))
    return Scene(SIDE, SIDE, cells, stretches=True)


def _colour(beat: int) -> str:
    """Returns the colour that the window of this beat takes."""
    return LIT if beat % 3 else UNLIT
