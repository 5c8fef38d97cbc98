"""The built-in songs and their charts."""

import hashlib
import json
import tomllib
from itertools import pairwise

import pytest

from app.songs import built_in
from app.songs.built_in.notation import SEMITONES

each_song = pytest.mark.parametrize("song_id", built_in.entries())
# Scores stand on these charts. A song that must change needs another id.
CHARTS = {
    "ode-to-joy": "1fa0f645",
    "lamplight": "290f6424",
    "the-saints": "c568357f",
    "minuet-in-g": "4320b560",
    "greensleeves": "b90bea3e",
    "night-bus": "d6cfde56",
    "corner-shop-blues": "b24f4eb1",
    "korobeiniki": "79cc4482",
    "fur-elise": "2681028b",
    "mountain-king": "0177b477",
    "the-entertainer": "b4edb758",
    "can-can": "28e6820b",
    "turkish-march": "f47a8673",
    "neon-sprint": "ddb6869f",
}


def digest_of(song_id):
    return hashlib.sha256(json.dumps(built_in.load(song_id)["charts"]).encode()).hexdigest()[:8]


def test_no_chart_has_changed():
    assert {song_id: digest_of(song_id) for song_id in built_in.entries()} == CHARTS


def test_they_go_from_easy_to_hard():
    ratings = [entry["difficulty"] for entry in built_in.entries().values()]
    assert (ratings, set(ratings)) == (sorted(ratings), {1, 2, 3, 4, 5})


@each_song
def test_a_song_keeps_to_its_length_and_its_key(song_id):
    song = built_in.load(song_id)
    names = tomllib.loads((built_in.FOLDER / f"{song_id}.toml").read_text("utf-8"))["key"].split()
    key = {(SEMITONES[name[0]] + SEMITONES[name[1:]]) % 12 for name in names}
    assert 40 <= song["seconds"] <= 120
    assert {
        note[2] % 12 for track in song["tracks"] if not track["is_drums"] for note in track["notes"]
    } <= key


@each_song
def test_its_charts_follow_the_tune_and_share_the_work(song_id):
    song = built_in.load(song_id)
    easy, normal, hard = song["charts"].values()
    assert len(easy) < len(normal) < len(hard) == len(song["tracks"][0]["notes"])
    for chart in (easy, normal, hard):
        assert 0.38 <= sum(note["pad"] < 3 for note in chart) / len(chart) <= 0.62
        steps = [(b["pitch"] - a["pitch"]) * (b["pad"] - a["pad"]) for a, b in pairwise(chart)]
        assert sum(step < 0 for step in steps) <= 0.04 * len(steps)
