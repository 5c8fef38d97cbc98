import itertools
from contextlib import suppress

from hypothesis import given
from hypothesis import strategies as st

from app.games.blinks.lamps import frames
from app.rules.contract import Forbidden
from tests.support.duel import Duel

NOTHING, BLINK = "18 18 18", "FF FF FF"
SHOWN = {"up": "5A 18 18", "left": "18 9C 18", "right": "18 39 18", "down": "18 18 5A"}


def on_the_wire(frame_list):
    return [bytes(frame["rows"]).hex(" ").upper() for frame in frame_list]


def test_a_showing_has_the_bytes_that_existing_boards_rely_on():
    seen = set()
    for seed in range(6):
        duel = Duel(seed)
        steps = duel.view["sequence"]
        shown = [picture for step in steps for picture in (SHOWN[step], NOTHING)]
        assert on_the_wire(frames(duel.state)) == [NOTHING, *shown, BLINK, NOTHING]
        seen.update(steps)
    assert seen == set(SHOWN)


def test_a_step_lights_its_own_players_window_for_a_moment():
    duel = Duel()
    duel.state["sequence"] = ["left", "down", "up"]
    duel.wait_for_blink()
    duel.step(1, "left")
    assert on_the_wire(duel.view["frames"]) == ["18 98 18", NOTHING]
    duel.step(2, "left", after_ms=100)
    assert on_the_wire(duel.view["frames"]) == ["18 9C 18", "18 1C 18", NOTHING]


def test_a_step_during_the_blink_is_seen_after_it():
    duel = Duel()
    duel.state["sequence"] = ["up", "up", "up"]
    duel.wait_for_blink()
    duel.step(2, "up", after_ms=0)
    assert on_the_wire(duel.view["frames"]) == [BLINK, "1A 18 18", NOTHING]


def test_lives_go_out_from_the_top():
    duel = Duel()
    for expected in ("08 18 18", "08 08 18"):
        duel.slip(1)
        duel.wait(500)
        assert duel.showing == expected
        duel.answer(2)


def test_only_the_winners_side_celebrates():
    duel = Duel()
    for _ in range(3):
        duel.answer(1)
        duel.slip(2)
    duel.wait(500)
    assert set(on_the_wire(duel.view["frames"])) == {"10 10 10", "50 B0 50", "B0 50 B0"}


def test_a_win_ends_with_a_sweep_from_the_winners_end_of_a_wall():
    duel = Duel()
    for _ in range(3):
        duel.answer(1)
        duel.slip(2)
    rising = ["90 90 90", "D0 D0 D0", "F0 F0 F0", "F8 F8 F8", "FC FC FC", "7E 7E 7E", "3F 3F 3F"]
    assert " ".join(rising) in " ".join(on_the_wire(duel.lamps))


def test_a_waiting_match_shows_only_the_lives():
    duel = Duel()
    duel.happen("unseat", 2)
    assert on_the_wire(frames(duel.state)) == [NOTHING]


SEATS = st.sampled_from([1, 2])
ACTS = st.sampled_from(["right"] * 12 + ["wrong", "open", "open", "unseat", "seat", "house"])
PAUSES = st.sampled_from([0, 1, 60, 170, 339, 341, 700])


@given(st.integers(0, 50), st.lists(st.tuples(ACTS, SEATS, PAUSES), min_size=30, max_size=150))
def test_no_lamp_flashes_more_than_three_times_a_second_whatever_the_players_do(seed, acts):
    duel = Duel(seed)
    duel.wait_for_blink()
    for act, seat, pause_ms in acts:
        duel.wait(pause_ms)
        view = duel.view
        if view["phase"] == "over":
            break
        if act == "open":
            duel.wait_for_blink()
        elif act in ("right", "wrong"):
            right = view["sequence"][view["positions"][seat - 1] % len(view["sequence"])]
            with suppress(Forbidden):
                duel.step(seat, right if act == "right" else "up", after_ms=0)
        else:
            duel.happen(act, seat)
    duel.wait(400_000)

    pictures = [(frame["at_ms"], int.from_bytes(frame["rows"])) for frame in duel.lamps]
    for lamp in range(24):
        onsets = [
            at_ms
            for (_, before), (at_ms, now) in itertools.pairwise(pictures)
            if (now & ~before) >> lamp & 1
        ]
        assert all(fourth - first > 1000 for first, fourth in zip(onsets, onsets[3:], strict=False))
