"""What every chart promises, for any tune."""

from itertools import accumulate, pairwise

from hypothesis import given
from hypothesis import strategies as st

from app.songs.music.charts import make_charts
from app.songs.music.types import at_steady_tempo

steps = st.lists(
    st.tuples(st.sampled_from([40, 100, 125, 250, 333, 500, 2000]), st.integers(60, 67)),
    min_size=1,
    max_size=120,
)


def charts_of(pitches, gaps):
    notes = [
        (at, gap, pitch, 90)
        for at, gap, pitch in zip(accumulate([0, *gaps]), gaps, pitches, strict=False)
    ]
    return make_charts(
        at_steady_tempo([{"name": "", "program": 0, "is_drums": False, "notes": notes}], 0, 120, 4)
    )


@given(steps)
def test_no_second_is_crowded_no_notes_overlap_and_a_repeated_note_stays(tune):
    gaps, pitches = zip(*tune, strict=True)
    charts = charts_of(pitches, gaps)
    for level, most in (("easy", 2), ("normal", 4), ("hard", 8)):
        notes = charts[level]
        assert notes
        assert all(
            b["at_ms"] - a["at_ms"] >= 1000 for a, b in zip(notes, notes[most:], strict=False)
        )
        for note, following in pairwise(notes):
            assert 0 < note["length_ms"] <= following["at_ms"] - note["at_ms"]
            assert (note["pitch"] == following["pitch"]) == (note["pad"] == following["pad"])


def test_hard_has_the_whole_tune_and_easier_charts_keep_the_strong_beats():
    charts = charts_of([60, 62, 64, 62] * 16, [125] * 64)
    for level, step in (("hard", 125), ("normal", 250), ("easy", 500)):
        assert [note["at_ms"] for note in charts[level]] == list(range(0, 8000, step))


def test_a_rising_line_moves_right_and_a_falling_one_left():
    pads = [
        note["pad"]
        for note in charts_of([60, 62, 64, 65, 67, 69, 67, 65, 64, 62, 60], [500] * 11)["easy"]
    ]
    assert pads == [0, 1, 2, 3, 4, 5, 4, 3, 2, 1, 0]


def test_the_hands_share_a_tune_that_stays_low_but_for_one_note():
    pads = [
        note["pad"] for note in charts_of([60, 62, 64, 65, 64, 62] * 10 + [96], [500] * 61)["hard"]
    ]
    assert 0.4 < sum(pad < 3 for pad in pads) / len(pads) < 0.6
