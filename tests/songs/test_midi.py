"""Reading and writing MIDI files."""

import random

import mido
import pytest

from app.songs.music.charts import make_charts
from app.songs.music.midi_reading import read_midi
from app.songs.music.midi_writing import write_midi
from app.songs.music.types import MusicRefused
from tests.support.songs import SCALE, line, midi_file, track

PLAIN = midi_file()
TUNE = [(index * 500, pitch) for index, pitch in enumerate(SCALE)]


def tune_of(data):
    return [(note["at_ms"], note["pitch"]) for note in make_charts(read_midi(data))["hard"]]


def with_event(event):
    """The plain file, with these bytes at the start of its track."""
    length = int.from_bytes(PLAIN[18:22]) + len(event)
    return PLAIN[:18] + length.to_bytes(4) + event + PLAIN[22:]


@pytest.mark.parametrize(
    "data",
    [
        PLAIN,
        midi_file(track(line(SCALE)), type=0),
        PLAIN[:14] + b"XFIH\0\0\0\3abc" + PLAIN[14:],
        PLAIN + b"\0\0\x1a padding after the last track",
        b"RIFF"
        + (len(PLAIN) + 12).to_bytes(4, "little")
        + b"RMIDdata"
        + len(PLAIN).to_bytes(4, "little")
        + PLAIN,
        with_event(b"\0\xff\x59\2\x20\xff"),
        with_event(b"\x83\x60\xff\x60\1a"),
        PLAIN[:12] + bytes([256 - 24, 40]) + PLAIN[14:],
    ],
    ids=["plain", "type 0", "unknown chunk", "padding", "RIFF", "bad key", "late start", "SMPTE"],
)
def test_a_scale_is_read_however_it_was_saved(data):
    assert tune_of(data) == TUNE


def test_a_change_of_tempo_on_another_track_moves_the_notes_and_the_beats():
    tempo = track([], extra=[(960, mido.MetaMessage("set_tempo", tempo=250_000))])
    data = midi_file(tempo, track(line(SCALE[:5])))
    assert [at for at, _ in tune_of(data)] == [0, 500, 1000, 1250, 1500]
    assert read_midi(data)["beats_ms"] == [0, 500, 1000, 1250, 1500, 1750]


def test_the_pieces_of_type_2_follow_each_other():
    notes = tune_of(midi_file(track(line(SCALE)), track(line([70, 69]), channel=1), type=2))
    assert notes == [*TUNE, (5000, 70), (5500, 69)]


def test_the_tune_is_found_among_bass_chords_and_drums():
    chords = [(bar * 960, 960, pitch) for bar in range(4) for pitch in (72, 76, 79)]
    tracks = [
        track(line([36, 43] * 4), 0),
        track(chords, 1),
        track(line(SCALE), 2),
        track(line([42] * 16, 240), 9),
    ]
    assert tune_of(midi_file(*tracks)) == TUNE


def test_a_pianists_left_hand_is_not_the_tune():
    right = [(0, 960, 76), (960, 960, 74)]
    assert tune_of(midi_file(track(right + line([48, 55] * 4, 240)))) == [(0, 76), (1000, 74)]


def test_a_karaoke_files_tune_is_what_is_sung():
    words = [(tick, mido.MetaMessage("text", text="la")) for tick in range(480, 4800, 480)]
    sung = [(tick, 400, 55 + tick // 480 % 3) for tick, _ in words]
    flute = [(240 + index * 480, 400, 72 + index) for index in range(10)]
    music = read_midi(midi_file(track([], extra=words), track(flute), track(sung, 1)))
    assert music["tune"] == 1


def test_drums_alone_are_a_song_on_the_drum_kit():
    music = read_midi(midi_file(track(line([36, 42, 38, 42] * 2), 9)))
    assert music["tracks"][music["tune"]]["is_drums"]
    assert [note["pad"] for note in make_charts(music)["hard"]] == [2, 4, 3, 4] * 2


@pytest.mark.parametrize(
    ("data", "code"),
    [
        (b"", "not_midi"),
        (b"ID3 and so on", "not_midi"),
        (PLAIN[:-20], "damaged"),
        (PLAIN[:12] + b"\0\0" + PLAIN[14:], "damaged"),
        (midi_file(track([])), "no_notes"),
        (midi_file(track([(0, 480, 60), (480 * 2400, 480, 62)])), "too_long"),
        (midi_file(*[track(line([60]))] * 65), "too_many_tracks"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_anything_else_is_refused_with_its_cause(data, code):
    with pytest.raises(MusicRefused) as refused:
        read_midi(data)
    assert refused.value.code == code


def test_a_file_with_any_bytes_changed_is_a_song_or_is_refused():
    chance, songs = random.Random(1), 0
    extra = [
        (0, mido.MetaMessage("set_tempo")),
        (480, mido.MetaMessage("time_signature", numerator=6, denominator=8)),
    ]
    whole = midi_file(track(line(SCALE), extra=extra), track(line([36, 38]), 9))
    for _ in range(400):
        data = bytearray(whole)
        for _ in range(2):
            data[chance.randrange(8, len(data))] = chance.choice(
                [0, 1, 127, 128, 255, chance.randrange(256)]
            )
        try:
            music = read_midi(bytes(data))
        except MusicRefused:
            continue
        songs += 1
        assert all(make_charts(music).values())
        assert write_midi(music, "Changed").startswith(b"MThd")
    assert songs > 50


def test_a_written_file_reads_back_as_the_same_music():
    extra = [
        (0, mido.MetaMessage("time_signature", numerator=3)),
        (1440, mido.MetaMessage("set_tempo", tempo=400_000)),
    ]
    music = read_midi(
        midi_file(
            track(line(SCALE), name="Melody", program=73, extra=extra), track(line([36] * 8), 9)
        )
    )
    assert read_midi(write_midi(music, "Ünïcode 曲")) == music
