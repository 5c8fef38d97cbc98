"""What a wall's lamps show, as frames in the server's time."""

from collections.abc import Sequence

from app.core.site import now_ms
from app.models import Play
from app.plays import log
from app.rules.contract import Frame, LogEntry

IDLE_BEAT_MS = 1_000
IDLE_AHEAD_MS = 30_000
IDLE_RENEWED_MS = 10_000


def recent_entries(play: Play) -> list[LogEntry]:
    """Returns the end of a play's log, as its lamps and its scene need it."""
    return list(log.read_log(play, first=max(0, play.logged - play.rules.recent_entries_needed)))


def play_frames(play: Play, recent: Sequence[LogEntry]) -> list[Frame]:
    """Returns the frames of a play, from now until it next changes."""
    moment = play.moment(play.elapsed_ms(now_ms()), play.viewing_seat(None))
    frames = play.rules.lamp_frames(play.state, moment, recent)
    return [{"at_ms": play.started_ms + each["at_ms"], "rows": each["rows"]} for each in frames]


def idle_frames(at_ms: int) -> list[Frame]:
    """Returns a slow wave. It depends on the time alone, so every worker and viewer agree."""
    beats = range(at_ms // IDLE_BEAT_MS, (at_ms + IDLE_AHEAD_MS) // IDLE_BEAT_MS)
    return [{"at_ms": beat * IDLE_BEAT_MS, "rows": _wave(beat)} for beat in beats]


def dark_frames(at_ms: int) -> list[Frame]:
    return [{"at_ms": at_ms, "rows": [0, 0, 0]}]


def _wave(beat: int) -> list[int]:
    rows = [0, 0, 0]
    for column in range(8):
        rows[(0, 0, 1, 2, 2, 1)[(column - beat) % 6]] |= 0x80 >> column
    return rows
