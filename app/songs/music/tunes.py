"""Finds the tune: the track that carries it, and its one note at a time within that track."""

import re
from bisect import bisect_left
from collections.abc import Sequence
from statistics import fmean

from app.songs.music.types import Note, Track, end_ms

CHORD_MS = 30
"""Notes that start within this time are struck together."""
LOWER_VOICE_SEMITONES = 8
LEGATO_MS = 80
BASS_PROGRAMS = range(32, 40)
TUNE_NAMES = re.compile(
    r"melod|\btune\b|\blead\b|vocal|voice|\bvox\b|sopran|right hand|gesang", re.I
)
BACKING_NAMES = re.compile(r"bass|accomp|backing|chord|harmon[yi]|\bpad\b|left hand", re.I)
KICKS_AND_SNARES = (35, 36, 38, 40)


def line_of(track: Track) -> list[Note]:
    """Returns the track's top line, or on drums each moment's leading drum."""
    chords: list[list[Note]] = []
    for note in track["notes"]:
        if chords and note[0] - chords[-1][0][0] < CHORD_MS:
            chords[-1].append(note)
        else:
            chords.append([note])
    if track["is_drums"]:
        return [
            max(each, key=lambda note: (note[2] in KICKS_AND_SNARES, note[2])) for each in chords
        ]
    line: list[Note] = []
    for chord in chords:
        top = max(chord, key=lambda note: note[2])
        if not (line and _lies_under(top, line[-1])):
            line.append(top)
    return line


def find_tune(tracks: list[Track], syllables_ms: Sequence[int] = ()) -> int:
    """Returns the index of the likeliest tune. `syllables_ms` are a karaoke file's lyrics."""
    length_ms = end_ms(tracks)
    merits = [_merit(track, length_ms, syllables_ms) for track in tracks]
    return merits.index(max(merits))


def _lies_under(note: Note, held: Note) -> bool:
    """Says whether a note is a lower voice's, such as a pianist's left hand under a long note."""
    is_sounding = held[0] + held[1] > note[0] + LEGATO_MS
    return is_sounding and held[2] - note[2] >= LOWER_VOICE_SEMITONES


def _merit(track: Track, length_ms: int, syllables_ms: Sequence[int]) -> float:
    """Weighs what marks a tune: it is sung, high, single, varied, and often there."""
    line = line_of(track)
    starts, pitches = [note[0] for note in line], [note[2] for note in line]
    presence = len({at // 2000 for at in starts}) / (length_ms // 2000 + 1)
    if track["is_drums"]:
        return presence - 100
    height = 1 - abs(fmean(pitches) - 74) / 16
    singleness = len(line) / len(track["notes"])
    variety = min(len(set(pitches)), 7) / 7
    rush = max(0, len(line) / max(presence * length_ms / 1000, 1) - 5) / 3
    merit = 3 * min(presence, 0.6) / 0.6 + 2 * height + 1.5 * singleness + 2 * variety - rush
    merit += 3 * bool(TUNE_NAMES.search(track["name"]))
    merit -= 3 * bool(BACKING_NAMES.search(track["name"]) or track["program"] in BASS_PROGRAMS)
    if syllables_ms:
        sung = sum(
            bisect_left(starts, at - 60) < bisect_left(starts, at + 60) for at in syllables_ms
        )
        merit += 8 * sung / max(len(syllables_ms), len(line))
    return merit
