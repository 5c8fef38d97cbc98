"""A piece of music, and its charts."""

import math
from typing import Literal

from typing_extensions import TypedDict

from app.rules.messages import Message, PluralMessage

Level = Literal["easy", "normal", "hard"]
LEVELS: tuple[Level, ...] = ("easy", "normal", "hard")

MAX_FILE_BYTES = 512 * 1024
MAX_NOTES = 30_000
MAX_SECONDS = 20 * 60
MAX_TRACKS = 64
MAX_NAME_LENGTH = 60

Note = tuple[int, int, int, int]
"""When it starts and how long it lasts in milliseconds, its MIDI pitch, and its velocity."""


class Track(TypedDict):
    """One instrument. A note is `[at_ms, length_ms, pitch, velocity]`, and they are in order.

    `program` is a General MIDI instrument, from 0. On drums, a pitch is a General MIDI drum.
    """

    name: str
    program: int
    is_drums: bool
    notes: list[Note]


class Music(TypedDict):
    """`tune` is the index of the track to play. `bars` has the index of each one's first beat."""

    tracks: list[Track]
    tune: int
    beats_ms: list[float]
    bars: list[int]


class ChartNote(TypedDict):
    at_ms: int
    length_ms: int
    pad: int
    pitch: int


class Charts(TypedDict):
    easy: list[ChartNote]
    normal: list[ChartNote]
    hard: list[ChartNote]


class MusicRefused(Exception):
    """Music that cannot become a song. `code` is stable; the message is for people."""

    def __init__(self, code: str, message: Message) -> None:
        super().__init__(message)
        self.code, self.message = code, message


def end_ms(tracks: list[Track]) -> int:
    """Returns when the last note stops."""
    return max((at + length for each in tracks for at, length, _, _ in each["notes"]), default=0)


def seconds_of(music: Music) -> int:
    return math.ceil(end_ms(music["tracks"]) / 1000)


def at_steady_tempo(tracks: list[Track], tune: int, bpm: float, beats_per_bar: int) -> Music:
    """Returns music whose first bar starts at 0, and whose tempo never changes."""
    beat_ms = 60_000 / bpm
    count = math.ceil(end_ms(tracks) / beat_ms) + 1
    return {
        "tracks": tracks,
        "tune": tune,
        "beats_ms": [round(beat * beat_ms, 2) for beat in range(count)],
        "bars": list(range(0, count, beats_per_bar)),
    }


def check_size(tracks: list[Track]) -> None:
    """Raises `MusicRefused` unless there are notes, and they are within the limits."""
    count = sum(len(track["notes"]) for track in tracks)
    if not count:
        raise MusicRefused(
            "no_notes", Message("That file has no notes, so there is nothing to play.")
        )
    if count > MAX_NOTES:
        detail = PluralMessage(
            "That piece has {count} note. The limit is {most}.",
            "That piece has {count} notes. The limit is {most}.",
            count,
            most=MAX_NOTES,
        )
        raise MusicRefused("too_many_notes", detail)
    if len(tracks) > MAX_TRACKS:
        detail = PluralMessage(
            "That piece has {count} instrument. The limit is {most}.",
            "That piece has {count} instruments. The limit is {most}.",
            len(tracks),
            most=MAX_TRACKS,
        )
        raise MusicRefused("too_many_tracks", detail)
    if end_ms(tracks) > MAX_SECONDS * 1000:
        detail = PluralMessage(
            "That piece is too long. The limit is {count} minute.",
            "That piece is too long. The limit is {count} minutes.",
            MAX_SECONDS // 60,
        )
        raise MusicRefused("too_long", detail)
