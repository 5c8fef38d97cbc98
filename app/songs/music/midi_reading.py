"""Reads a Standard MIDI File as music, with mido."""

import io
from bisect import bisect_right
from collections import defaultdict, deque
from collections.abc import Callable, Iterator
from itertools import accumulate
from typing import Any

import mido
from mido.midifiles import meta

from app.rules.messages import Message
from app.songs.music.tunes import find_tune
from app.songs.music.types import (
    MAX_NAME_LENGTH,
    MAX_SECONDS,
    Music,
    MusicRefused,
    Note,
    Track,
    check_size,
    end_ms,
)

DRUM_CHANNEL = 9
DEFAULT_TEMPO = 500_000
MIN_SYLLABLES = 8
UNENDED_NOTE_MS = 500
MIN_BEAT_MS = 60
PAUSE_BETWEEN_PIECES_MS = 1_000
NEEDED_META_EVENTS = {0x01, 0x03, 0x05, 0x2F, 0x51, 0x58}
"""Text, a track's name, lyrics, a track's end, the tempo and the time signature."""
# mido raises any of these for a broken file.
DAMAGE_ERRORS = (OSError, EOFError, ValueError, LookupError, TypeError)

Event = tuple[int, int, Any]
"""A message with its tick and the number of its track."""


def _skip_other_meta_events() -> None:
    """Has mido pass over the other kinds. It refuses some as real files write them, such as key
    signatures, and it loses the time of a kind that it does not know.
    """
    for kind in set(range(256)) - NEEDED_META_EVENTS:
        fields = {"type": f"meta_{kind}", "type_byte": kind, "attributes": [], "defaults": []}
        meta.add_meta_spec(type("Skipped", (meta.MetaSpec,), fields | {"decode": lambda *_: None}))


def read_midi(data: bytes) -> Music:
    """Returns a file's music, from its first note on. Raises `MusicRefused`."""
    _skip_other_meta_events()
    try:
        file = mido.MidiFile(file=io.BytesIO(_known_chunks(data)), clip=True)
    except DAMAGE_ERRORS:
        detail = Message("That MIDI file is damaged or cut short. Save or download it again.")
        raise MusicRefused("damaged", detail) from None
    if not file.ticks_per_beat & 0x7FFF or (
        file.ticks_per_beat < 0 and not file.ticks_per_beat & 0xFF
    ):
        raise MusicRefused("damaged", Message("That MIDI file is damaged: it has no unit of time."))
    groups = [[track] for track in file.tracks] if file.type == 2 else [file.tracks]
    pieces = [piece for group in groups if (piece := _read_piece(group, file.ticks_per_beat))]
    check_size([track for piece in pieces for track in piece["tracks"]])
    music = pieces[0]
    for piece in pieces[1:]:
        _append(music, piece)
    check_size(music["tracks"])
    return music


def _known_chunks(data: bytes) -> bytes:
    """Returns the header and the tracks. Readers must skip other chunks, and mido does not."""
    if data.startswith(b"RIFF") and data[8:12] == b"RMID":
        data = data[20:]
    if not data.startswith(b"MThd"):
        raise MusicRefused("not_midi", Message("That is no MIDI file. Choose a .mid or .kar file."))
    chunks, start = [], 0
    while start + 8 <= len(data):
        end = start + 8 + int.from_bytes(data[start + 4 : start + 8])
        if not start or data.startswith(b"MTrk", start):
            chunks.append(data[start:end])
        start = end
    return b"".join(chunks)


def _read_piece(tracks: list[Any], division: int) -> Music | None:
    """Reads tracks that sound together. Returns None if they have no note."""
    events: list[Event] = [
        (tick, number, message)
        for number, track in enumerate(tracks)
        for tick, message in zip(accumulate(each.time for each in track), track, strict=True)
    ]
    events.sort(key=lambda event: event[0])
    to_ms, ticks_per_beat = _clock(events, division)
    first = next((tick for tick, _, message in events if _is_struck(message)), None)
    if first is None:
        return None
    start_ms = to_ms(first)

    def since_start(tick: float) -> float:
        return to_ms(tick) - start_ms

    parts = _read_parts(events, [track.name for track in tracks], lambda t: round(since_start(t)))
    check_size(parts)
    syllables = [
        round(since_start(tick))
        for tick, _, message in events
        if message.type in ("lyrics", "text") and tick and not message.text.startswith("@")
    ]
    music: Music = {
        "tracks": parts,
        "tune": find_tune(parts, syllables if len(syllables) >= MIN_SYLLABLES else ()),
        "beats_ms": [],
        "bars": [],
    }
    beats, last_ms = music["beats_ms"], end_ms(parts)
    for tick, starts_bar in _beats(events, ticks_per_beat, first):
        if starts_bar or not beats:
            music["bars"].append(len(beats))
        beats.append(round(since_start(tick), 2))
        if (len(beats) > 1 and beats[-1] >= last_ms) or len(
            beats
        ) * MIN_BEAT_MS > MAX_SECONDS * 1000:
            break
    return music


def _is_struck(message: Any) -> bool:
    return bool(message.type == "note_on" and message.velocity)


def _clock(events: list[Event], division: int) -> tuple[Callable[[float], float], float]:
    """Returns what turns a tick into milliseconds, and the ticks of a quarter note."""
    if division < 0:  # Frames a second and ticks a frame, which no tempo changes.
        per_second = -(division >> 8) * (division & 0xFF)
        return (lambda tick: tick * 1000 / per_second), per_second / 2
    ticks, times, rates = [0], [0.0], [DEFAULT_TEMPO / 1000 / division]
    for tick, _, message in events:
        if message.type == "set_tempo" and message.tempo:
            times.append(times[-1] + (tick - ticks[-1]) * rates[-1])
            ticks.append(tick)
            rates.append(message.tempo / 1000 / division)

    def to_ms(tick: float) -> float:
        index = bisect_right(ticks, tick) - 1
        return times[index] + (tick - ticks[index]) * rates[index]

    return to_ms, division


def _read_parts(events: list[Event], names: list[str], to_ms: Callable[[int], int]) -> list[Track]:
    """Returns a track for each channel of each of the file's tracks."""
    programs: dict[int, int] = defaultdict(int)
    parts: dict[tuple[int, int], Track] = {}
    sounding: dict[tuple[int, int, int], deque[int]] = defaultdict(deque)
    for tick, number, message in events:
        if message.type == "program_change":
            programs[message.channel] = message.program
        if message.type not in ("note_on", "note_off"):
            continue
        part, key = (number, message.channel), (number, message.channel, message.note)
        if _is_struck(message):
            if part not in parts:
                parts[part] = {
                    "name": "".join(filter(str.isprintable, names[number])).strip()[
                        :MAX_NAME_LENGTH
                    ],
                    "program": programs[message.channel],
                    "is_drums": message.channel == DRUM_CHANNEL,
                    "notes": [],
                }
            sounding[key].append(len(parts[part]["notes"]))
            parts[part]["notes"].append(
                (to_ms(tick), UNENDED_NOTE_MS, message.note, message.velocity)
            )
        elif sounding[key]:
            notes, index = parts[part]["notes"], sounding[key].popleft()
            at_ms, _, pitch, velocity = notes[index]
            notes[index] = (at_ms, max(1, to_ms(tick) - at_ms), pitch, velocity)
    return [parts[part] for part in sorted(parts)]


def _beats(events: list[Event], quarter: float, first: int) -> Iterator[tuple[float, bool]]:
    """Yields each beat's tick, from the bar that holds `first` on, and whether it starts a bar."""
    signatures = {0: (4, 4)} | {
        tick: (message.numerator, message.denominator)
        for tick, _, message in events
        if message.type == "time_signature" and message.numerator and message.denominator <= 32
    }
    ends = [*list(signatures)[1:], float("inf")]
    for (start, (count, unit)), end in zip(signatures.items(), ends, strict=True):
        beat = quarter * 4 / unit
        if unit >= 8 and count % 3 == 0:  # 6/8 is felt in two.
            count, beat = count // 3, beat * 3
        number = max(0, (first - start) // (beat * count)) * count
        while end > first and (tick := start + number * beat) < end:
            yield tick, number % count == 0
            number += 1


def _append(music: Music, piece: Music) -> None:
    """Adds a type 2 file's next piece after the end. Its tune goes on in the same track."""
    shift = round(music["beats_ms"][-1] - min(0, piece["beats_ms"][0])) + PAUSE_BETWEEN_PIECES_MS
    tune = music["tracks"][music["tune"]]
    for index, track in enumerate(piece["tracks"]):
        notes: list[Note] = [(note[0] + shift, *note[1:]) for note in track["notes"]]
        if index == piece["tune"] and track["is_drums"] == tune["is_drums"]:
            tune["notes"] += notes
        else:
            music["tracks"].append({**track, "notes": notes})
    music["bars"] += [len(music["beats_ms"]) + bar for bar in piece["bars"]]
    music["beats_ms"] += [shift + at_ms for at_ms in piece["beats_ms"]]
