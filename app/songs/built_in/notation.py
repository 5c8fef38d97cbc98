"""Reads the notation of the built-in songs.

A song's `form` lists its sections in order. The first track is the tune. Each track has a text for
the sections in which it plays, and one that is shorter than its section is repeated. A text is bars
between `|`. A note is a pitch such as `F#4` or `Bb3`, a drum's name, or `-` for a rest. `+` joins a
chord, and `~` holds the last one on. `:1.5` or `:1/3` after it gives its beats, which also hold
for the rest of the bar.
"""

import re
from collections.abc import Iterator, Mapping
from fractions import Fraction
from typing import Any

from app.songs.music.types import Music, Note, Track, at_steady_tempo

PITCH = re.compile(r"([A-G])([#b]?)(\d)")
SEMITONES = {"C": 0, "D": 2, "E": 4, "F": 5, "G": 7, "A": 9, "B": 11, "": 0, "#": 1, "b": -1}
DRUMS = {
    "kick": 36,
    "rim": 37,
    "snare": 38,
    "clap": 39,
    "hat": 42,
    "low": 45,
    "open": 46,
    "tom": 48,
    "crash": 49,
    "ride": 51,
}
DEFAULT_VELOCITY = 80
OFF_BEAT_VELOCITY = 0.85
SOUNDING_SHARE = 0.92


def read_music(song: Mapping[str, Any]) -> Music:
    """Returns a song's music. Raises `ValueError` for a bar of the wrong length."""
    form = song["form"].split()
    lengths = {name: max(len(_bars(track, name)) for track in song["tracks"]) for name in form}
    tracks: list[Track] = []
    for track in song["tracks"]:
        bars = []
        for name in form:
            own = _bars(track, name) or [f"-:{song['beats_per_bar']}"]
            bars += [own[bar % len(own)] for bar in range(lengths[name])]
        notes = _notes(
            bars,
            song["beats_per_bar"],
            60_000 / song["bpm"],
            track.get("velocity", DEFAULT_VELOCITY),
        )
        is_drums = "program" not in track
        tracks.append(
            {
                "name": track["name"],
                "program": track.get("program", 0),
                "is_drums": is_drums,
                "notes": notes,
            }
        )
    return at_steady_tempo(tracks, 0, song["bpm"], song["beats_per_bar"])


def _bars(track: Mapping[str, Any], section: str) -> list[str]:
    return [bar for bar in track.get(section, "").split("|") if bar.strip()]


def _notes(bars: list[str], beats_per_bar: int, beat_ms: float, velocity: int) -> list[Note]:
    chords: list[tuple[Fraction, Fraction, str]] = []
    for start, beats, name in _steps(bars, beats_per_bar):
        if name == "~":
            first, held, name = chords.pop()
            start, beats = first, held + beats
        chords.append((start, beats, name))
    return [
        (
            round(start * beat_ms),
            round(beats * beat_ms * SOUNDING_SHARE),
            _pitch(name),
            velocity if start.denominator == 1 else round(velocity * OFF_BEAT_VELOCITY),
        )
        for start, beats, chord in chords
        if chord != "-"
        for name in chord.split("+")
    ]


def _steps(bars: list[str], beats_per_bar: int) -> Iterator[tuple[Fraction, Fraction, str]]:
    """Yields each note's first beat, its beats and its name. A bar begins with whole beats."""
    for number, bar in enumerate(bars):
        used, beats = Fraction(0), Fraction(1)
        for word in bar.split():
            name, _, given = word.partition(":")
            beats = Fraction(given) if given else beats
            yield number * beats_per_bar + used, beats, name
            used += beats
        if used != beats_per_bar:
            raise ValueError(f"The bar {bar.strip()!r} has {used} beats, not {beats_per_bar}.")


def _pitch(name: str) -> int:
    if found := PITCH.fullmatch(name):
        return SEMITONES[found[1]] + SEMITONES[found[2]] + 12 * (int(found[3]) + 1)
    return DRUMS[name]
