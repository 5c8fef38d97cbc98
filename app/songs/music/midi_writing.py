"""Writes music as a Standard MIDI File of type 1, with mido."""

import io
from bisect import bisect_right
from collections.abc import Iterable, Iterator
from itertools import cycle, pairwise
from typing import Any

import mido
from mido import Message as MidiMessage  # The plain name marks a text for translation.

from app.songs.music.midi_reading import DRUM_CHANNEL
from app.songs.music.types import Music

TICKS_PER_BEAT = 960
SAME_TEMPO = 15
"""Beats are stored to 10 microseconds, so a smaller difference is no change of tempo."""
MAX_TEMPO = 0xFFFFFF


def write_midi(music: Music, title: str) -> bytes:
    beats = music["beats_ms"]

    def to_tick(at_ms: int) -> int:
        beat = min(max(bisect_right(beats, at_ms) - 1, 0), len(beats) - 2)
        part = (at_ms - beats[beat]) / max(beats[beat + 1] - beats[beat], 0.01)
        return max(0, round((beat + part) * TICKS_PER_BEAT))

    file = mido.MidiFile(ticks_per_beat=TICKS_PER_BEAT, charset="utf-8")
    file.tracks.append(_track(title, _tempo_and_metre(music)))
    channels = cycle(channel for channel in range(16) if channel != DRUM_CHANNEL)
    for index, track in enumerate(music["tracks"]):
        channel = DRUM_CHANNEL if track["is_drums"] else next(channels)
        events = [(0, MidiMessage("program_change", channel=channel, program=track["program"]))]
        for at_ms, length_ms, pitch, velocity in track["notes"]:
            start, note = to_tick(at_ms), {"channel": channel, "note": pitch, "skip_checks": True}
            events.append((start, MidiMessage("note_on", velocity=velocity, **note)))
            events.append(
                (max(start + 1, to_tick(at_ms + length_ms)), MidiMessage("note_off", **note))
            )
        # By that name, the same tune is found when the file is imported again.
        file.tracks.append(_track("Melody" if index == music["tune"] else track["name"], events))
    file.save(file=(written := io.BytesIO()))
    return written.getvalue()


def _tempo_and_metre(music: Music) -> Iterator[tuple[int, Any]]:
    tempo = count = -SAME_TEMPO
    for beat, (start_ms, next_ms) in enumerate(pairwise(music["beats_ms"])):
        if abs((wanted := round((next_ms - start_ms) * 1000)) - tempo) >= SAME_TEMPO:
            tempo = wanted
            yield (
                beat * TICKS_PER_BEAT,
                mido.MetaMessage("set_tempo", tempo=min(max(tempo, 1), MAX_TEMPO)),
            )
    for beat, following in pairwise(music["bars"]):
        if following - beat != count:
            count = following - beat
            yield beat * TICKS_PER_BEAT, mido.MetaMessage("time_signature", numerator=count)


def _track(name: str, events: Iterable[tuple[int, Any]]) -> Any:
    track, last = mido.MidiTrack([mido.MetaMessage("track_name", name=name)]), 0
    # The sort is stable, so a note ends before the next one on its pitch begins.
    for tick, message in sorted(events, key=lambda event: event[0]):
        message.time, last = tick - last, tick
        track.append(message)
    return track
