"""A match as lamp frames, for the page and the wall alike.

. 1 .  a b  . 2 .      1, 2   each player's up, left, right and down
1 . 1  a b  2 . 2      a, b   the lives of players 1 and 2
. 1 .  a b  . 2 .
"""

from collections.abc import Iterator

from app.games.blinks import timing
from app.games.blinks.state import Direction, Match
from app.rules.contract import Frame
from app.rules.pulses import Pulse, colours_of, frames_of

ALL_WINDOWS = 0xFF_FF_FF
# Player 2's windows are these, five columns to the right.
ARROWS: dict[Direction, int] = {
    "up": 0x40_00_00,
    "left": 0x00_80_00,
    "right": 0x00_20_00,
    "down": 0x00_00_40,
}
CHEERS = (0x40_A0_40, 0xA0_40_A0)
SIDE_SHIFTS = (0, 5)
BOTTOM_LIVES = (0x10, 0x08)
SIDE_COLOURS = ("#ff8a2b", "#35c4ff")
SPARKLE = "#ffffff"
LEFT_COLUMN = 0x80_80_80
PLAYING_COLOURS = colours_of((0xF0_F0_F0, 0x0F_0F_0F), SIDE_COLOURS)
# The cheer's two pictures share no window, so they flash in the winner's colour and white by turns.
WINNING_COLOURS = tuple(
    colours_of((ALL_WINDOWS, CHEERS[1] >> shift), (colour, SPARKLE))
    for colour, shift in zip(SIDE_COLOURS, SIDE_SHIFTS, strict=True)
)


def frames(match: Match, since_ms: int = 0) -> list[Frame]:
    """Returns what the lamps show from the last change on, or from `since_ms` if that is later.

    The first frame is the one in force then. The last stays until the match changes again.
    """
    start = max(match["changed_ms"], since_ms)
    return frames_of(_pulses(match, start), start, steady=_lives(match))


def wall_frames(match: Match, since_ms: int) -> list[Frame]:
    """Returns the same as `frames`, but a win ends with a sweep across the whole wall."""
    start = max(match["changed_ms"], since_ms)
    return frames_of([*_pulses(match, start), *_sweep(match)], start, steady=_lives(match))


def colours(match: Match) -> tuple[str, ...]:
    """Returns each window's colour: its side's, and after a win the winner's."""
    return WINNING_COLOURS[match["winner"] - 1] if match["winner"] else PLAYING_COLOURS


def _lives(match: Match) -> int:
    return sum(
        bottom << 8 * row
        for player, bottom in zip(match["players"], BOTTOM_LIVES, strict=True)
        for row in range(player["lives"])
    )


def _pulses(match: Match, start_ms: int) -> Iterator[Pulse]:
    for player, shift in zip(match["players"], SIDE_SHIFTS, strict=True):
        for direction, until_ms in player["lit_until_ms"].items():
            yield Pulse(start_ms, until_ms, ARROWS[direction] >> shift)
    if match["phase"] == "playing":
        yield Pulse(match["opens_at_ms"], match["opens_at_ms"] + timing.LIT_MS, ALL_WINDOWS)
    if match["phase"] == "playing" and start_ms < match["opens_at_ms"]:
        yield from _showing(match)
    if match["ending"] == "lives":
        yield from _celebration(match)


def _showing(match: Match) -> Iterator[Pulse]:
    beat_ms = timing.beat_ms(len(match["sequence"]))
    for index, direction in enumerate(match["sequence"]):
        at_ms = match["shows_at_ms"] + index * beat_ms
        yield Pulse(at_ms, at_ms + beat_ms - timing.GAP_MS, _on_both_sides(ARROWS[direction]))


def _celebration(match: Match) -> Iterator[Pulse]:
    winner = match["winner"]
    for beat in range(timing.CHEER_BEATS):
        at_ms = match["phase_since_ms"] + timing.CHEER_DELAY_MS + beat * timing.CHEER_BEAT_MS
        cheer = CHEERS[beat % len(CHEERS)]
        picture = cheer >> SIDE_SHIFTS[winner - 1] if winner else _on_both_sides(cheer)
        yield Pulse(at_ms, at_ms + timing.CHEER_BEAT_MS, picture)


def _sweep(match: Match) -> Iterator[Pulse]:
    """Lights column after column from the winner's end, each once."""
    if not match["winner"]:
        return
    start_ms = match["phase_since_ms"] + timing.CHEER_ENDS_MS
    for count, column in enumerate(range(8) if match["winner"] == 1 else reversed(range(8))):
        at_ms = start_ms + count * timing.SWEEP_STEP_MS
        yield Pulse(at_ms, at_ms + timing.SWEEP_LIT_MS, LEFT_COLUMN >> column)


def _on_both_sides(picture: int) -> int:
    return picture | picture >> SIDE_SHIFTS[1]
