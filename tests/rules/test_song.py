"""How the mode `song` judges presses."""

import random

import pytest

from app.games.keybeats.song import SongRules
from app.rules.contract import Forbidden, Moment
from app.songs import built_in
from tests.support.javascript import call_each

RULES = SongRules()
TAP, SAME_PAD, HELD = (
    {"at_ms": at, "length_ms": length, "pad": pad, "pitch": 60}
    for at, length, pad in ((0, 100, 0), (125, 100, 0), (1000, 1000, 5))
)


def judged(notes, *presses):
    state = RULES.deal(
        "song", Moment(0, b"", variant={"song": "s", "title": "", "level": "hard", "notes": notes})
    )
    for pad, at_ms, held_ms in presses:
        state = RULES.apply(
            state, RULES.parse({"press": pad, "at_ms": at_ms, "held_ms": held_ms}), Moment(0, b"")
        )
    return state["marks"], state["strays"], RULES.outcome(state, 1).score


@pytest.mark.parametrize("side", [-1, 1])
@pytest.mark.parametrize(
    ("error_ms", "result"),
    [
        (50, ("P", 0, 10_000)),
        (51, ("G", 0, 7_000)),
        (100, ("G", 0, 7_000)),
        (101, ("O", 0, 4_000)),
        (160, ("O", 0, 4_000)),
        (161, (".", 1, 0)),
    ],
)
def test_the_windows(side, error_ms, result):
    assert judged([TAP], (0, side * error_ms, 0)) == result


def test_a_press_takes_the_nearest_note_and_each_note_once():
    assert judged([TAP, SAME_PAD], (0, 120, 0)) == (".P", 0, 5_000)
    assert judged([TAP], (0, 0, 0), (0, 10, 0)) == ("P", 1, 7_500)


def test_a_held_note_that_is_let_go_too_soon_is_worth_half():
    assert [judged([HELD], (5, 1000, held))[0::2] for held in (799, 800, 5000)] == [
        ("p", 5_000),
        ("P", 10_000),
        ("P", 10_000),
    ]


def test_presses_may_come_as_they_are_released_but_in_order_on_each_pad():
    assert judged([TAP, HELD], (5, 1000, 1000), (0, 0, 2500))[2] == 10_000
    with pytest.raises(Forbidden, match="last pressed at 125"):
        judged([TAP, SAME_PAD], (0, 125, 0), (0, 0, 0))


def test_mashing_every_pad_on_every_note_scores_nothing():
    notes = [
        {"at_ms": 125 * index, "length_ms": 100, "pad": index % 6, "pitch": 60}
        for index in range(60)
    ]
    assert judged(notes, *((pad, note["at_ms"], 100) for note in notes for pad in range(6)))[2] == 0


def test_the_page_judges_as_the_server_does():
    chance, calls, expected = random.Random(7), [], []
    song = built_in.load("neon-sprint")
    for level, notes in song["charts"].items():
        notes = notes[-40:]
        given = {"song": "s", "title": "", "level": level, "notes": notes}
        state = RULES.deal("song", Moment(0, b"", variant=given))
        for note in sorted(notes * 2, key=lambda note: note["at_ms"]):
            error_ms = chance.choice([0, 50, 51, 100, 101, 160, 161, 64]) * chance.choice([-1, 1])
            held_ms = max(0, note["length_ms"] - error_ms - chance.choice([0, 200, 201]))
            move = {"press": note["pad"], "at_ms": note["at_ms"] + error_ms, "held_ms": held_ms}
            calls.append([{"status": "playing", "view": RULES.view(state, None)}, move])
            try:
                state = RULES.apply(state, RULES.parse(move), None)
                expected.append(
                    {"view": RULES.view(state, None), "score": RULES.outcome(state, 1).score}
                )
            except Forbidden:
                expected.append(None)
    assert call_each("games/keybeats/song/judge.js", "predict", calls) == expected


@pytest.mark.parametrize(("held_ms", "mark"), [(799, "p"), (800, "P")])
def test_the_page_drops_a_held_note_where_the_server_does(held_ms, mark):
    view = {"notes": [HELD], "marks": ".", "strays": 0, "pressed_ms": [0] * 6}
    move = {"press": 5, "at_ms": 1000, "held_ms": held_ms}
    assert (
        call_each("games/keybeats/song/judge.js", "applyPress", [[view, move]])[0]["marks"] == mark
    )
