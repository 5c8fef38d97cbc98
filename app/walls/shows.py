"""What a wall's lamps show, as frames in the server's time."""

from collections.abc import Iterator, Mapping
from typing import Any

from app.core.site import Site
from app.plays import log
from app.plays.play import Play
from app.rules import blinks, keybeats, simon
from app.rules.blinks import Frame
from app.rules.blinks.lamps import Pulse, frames_of
from app.rules.blinks.timing import LIT_MS

BEFORE_ROUND_MS = 1_400
"""The page of a game on a wall waits as long, so that its sound goes with the lamps."""
PRESSES_ECHOED = 6
ATTRACT_BEAT_MS = 1_000
ATTRACT_AHEAD_MS = 30_000
ATTRACT_RENEWED_MS = 10_000

# The windows of each pad: Simon's four corners, and six columns with a gap between the hands.
PADS = {
    "simon": (0xE0_00_00, 0x07_00_00, 0x00_00_E0, 0x00_00_07),
    "keybeats": tuple(column * 0x01_01_01 for column in (0x80, 0x40, 0x20, 0x04, 0x02, 0x01)),
}
GAMES_ON_WALLS = ("blinks", *PADS)


def play_frames(site: Site, play: Play) -> list[Frame]:
    since_ms = play.elapsed_ms(site.clock())
    if play.game in PADS:
        frames = frames_of(_pad_pulses(site, play), since_ms)
    else:
        frames = blinks.frames(play.state, since_ms)
    return [{"at_ms": play.created_ms + each["at_ms"], "rows": each["rows"]} for each in frames]


def attract_frames(now_ms: int) -> list[Frame]:
    """A slow wave. It depends on the time alone, so every worker and every viewer agree."""
    beats = range(now_ms // ATTRACT_BEAT_MS, (now_ms + ATTRACT_AHEAD_MS) // ATTRACT_BEAT_MS)
    return [{"at_ms": beat * ATTRACT_BEAT_MS, "rows": _wave(beat)} for beat in beats]


def _wave(beat: int) -> list[int]:
    rows = [0, 0, 0]
    for column in range(8):
        rows[(0, 0, 1, 2, 2, 1)[(column - beat) % 6]] |= 0x80 >> column
    return rows


def _pad_pulses(site: Site, play: Play) -> Iterator[Pulse]:
    windows = PADS[play.game]
    latest = log.read(site, play, first=max(0, play.logged - PRESSES_ECHOED))
    for entry in latest:
        if "press" in entry.fields:
            yield Pulse(entry.at_ms, entry.at_ms + LIT_MS, windows[entry.fields["press"]])
    changed_ms = play.updated_ms - play.created_ms
    view = play.rules.view(play.state, play.moment(changed_ms))
    if play.status != "playing" or view["position"] > 0:
        return
    start_ms = changed_ms + BEFORE_ROUND_MS
    for pad, (at_ms, lit_ms) in zip(view["sequence"], _timing(play.game, view), strict=True):
        yield Pulse(start_ms + at_ms, start_ms + at_ms + lit_ms, windows[pad])


def _timing(game: str, view: Mapping[str, Any]) -> list[tuple[int, int]]:
    """When each step of the round lights, and for how long."""
    if "beats" in view:
        return [(beat["at_ms"], beat["held_ms"]) for beat in view["beats"]]
    length = len(view["sequence"])
    lit_ms, gap_ms = keybeats.NOTE_MS, keybeats.GAP_MS
    if game == "simon":
        lit_ms, gap_ms = simon.tone_ms(length), simon.GAP_MS
    return [(index * (lit_ms + gap_ms), lit_ms) for index in range(length)]
