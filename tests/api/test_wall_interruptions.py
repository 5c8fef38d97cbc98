"""Whatever interrupts a match at a wall is fair to its players, and they are told."""

from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import pytest
from sqlalchemy import select

from app.models import Visitor
from tests.support.hall import WALL, Hall


@pytest.fixture
def hall(arcade):
    arcade.clock.advance(60_000)  # Just after a start, everybody counts as present.
    return Hall(arcade)


def ask(phone, **fields):
    return phone.post(f"{WALL}/queue", {"code": "", **fields})


def put_simon_on(hall, **fields):
    return hall.operator.post("/plays", {"game": "simon", "wall": hall.key, **fields})


def take_a_break(hall, kind):
    """Interrupts the wall, and returns the function that gives it back."""
    if kind == "simon":
        simon = put_simon_on(hall).ok(201)
        return lambda: (hall.operator.leave(simon), hall.linger(5))
    hall.change(**{kind: True}).ok()
    return lambda: hall.change(**{kind: False}).ok()


@pytest.mark.parametrize("kind", ["paused", "blacked_out", "simon"])
@pytest.mark.parametrize("seat", [1, 2])
def test_a_streak_and_its_cap_outlast_a_break_between_matches(hall, kind, seat):
    *pair, cy, _ = hall.join("Ann", "Bo", "Cy", "Di")
    winner, loser = pair if seat == 1 else reversed(pair)
    hall.change(max_streak=2).ok()
    hall.beat(winner, loser)
    give_back = take_a_break(hall, kind)
    hall.linger(9)
    give_back()
    play = hall.evening["play"]
    assert (play["names"], play["streak"]) == ([["Ann", "Bo"][seat - 1], "Cy"], 1)
    hall.beat(winner, cy)
    hall.linger(9)
    assert hall.evening["play"]["names"] == ["Di", ["Bo", "Ann"][seat - 1]]


def test_a_winner_who_leaves_in_a_break_comes_back_with_no_streak(hall):
    ann, bo = hall.join("Ann", "Bo")
    hall.beat(ann, bo)
    give_back = take_a_break(hall, "paused")
    hall.linger(9)
    ann.send("DELETE", f"{WALL}/queue").ok(204)
    hall.try_join(ann, "Ann").ok()
    give_back()
    assert (hall.evening["play"]["names"], hall.evening["play"]["streak"]) == (["Bo", "Ann"], 0)


@pytest.mark.parametrize("kind", ["blacked_out", "simon"])
def test_an_interrupted_pair_is_told_and_plays_before_one_who_queued_earlier(arcade, hall, kind):
    ann, bo, cy, di = hall.join("Ann", "Bo", "Cy", "Di")
    ask(cy, away=True).ok()
    hall.phones.remove(cy)
    hall.beat(ann, bo)
    hall.linger(9)
    hall.phones.append(cy)
    match = ann.answer_duel({"id": ask(di).ok()["play"]}, 1)
    give_back = take_a_break(hall, kind)
    assert (ann.read(match)["status"], ann.read(match)["winner"]) == ("over", None)
    places = [ask(each).ok() for each in (ann, di, cy, bo)]
    assert [each["place"] for each in places] == [1, 2, 3, 4]
    assert [each.get("unseated") for each in places] == ["interrupted"] * 2 + [None] * 2
    give_back()
    assert (hall.evening["play"]["names"], hall.evening["play"]["streak"]) == (["Ann", "Di"], 1)
    hall.beat(ann, di)
    hall.linger(9)
    assert ask(di).ok() == {"play": None, "place": 2, "waiting": 2}
    arcade.command("verify")


def test_a_game_that_may_not_interrupt_waits_for_the_match(hall):
    ann, bo = hall.join("Ann", "Bo")
    assert put_simon_on(hall, interrupt=False).refusal == (409, "wall_busy")
    assert hall.operator.get("/plays").json.get("plays", []) == []
    hall.beat(ann, bo)
    assert put_simon_on(hall, interrupt=False).ok(201)["on_wall"]
    assert put_simon_on(hall, interrupt=False).ok(201)["on_wall"]


def play_on_alone(hall, phone, match):
    """Answers each round rightly until the match ends, and returns it."""
    while (play := phone.read(match))["status"] == "playing":
        seat = play["seats"][0]
        if play["view"]["tries"][seat - 1] == "going":
            phone.answer_duel(play, seat)
        hall.linger(1)
    return play


@pytest.mark.parametrize("leads", [False, True], ids=["trailing", "leading"])
@pytest.mark.parametrize("says_so", [False, True], ids=["silently", "saying so"])
def test_a_player_who_locks_the_phone_does_not_void_the_match(arcade, hall, leads, says_so):
    ann, bo, _ = hall.join("Ann", "Bo", "Cy")
    match = {"id": ask(ann).ok()["play"]}
    bo.answer_duel(ann.answer_duel(match, 1, right=not leads), 2, right=leads)
    hall.phones.remove(bo)
    ask(bo, away=says_so).ok()
    assert play_on_alone(hall, ann, match)["winner"] == 1
    hall.linger(9)
    play = hall.evening["play"]
    assert (play["names"], play["streak"]) == (["Ann", "Cy"], 1)
    assert ask(bo).ok() == {"play": None, "place": 1, "waiting": 1, "unseated": "away"}
    arcade.command("verify")


@pytest.mark.parametrize(("is_behind", "winner"), [(True, 1), (False, None)])
def test_a_player_who_leaves_while_behind_has_lost(hall, is_behind, winner):
    ann, bo, _ = hall.join("Ann", "Bo", "Cy")
    match = {"id": ask(ann).ok()["play"]}
    bo.answer_duel(ann.answer_duel(match, 1), 2, right=not is_behind)
    bo.send("DELETE", f"{WALL}/queue").ok(204)
    hall.linger(1)
    assert (ann.read(match)["status"], ann.read(match)["winner"]) == ("over", winner)


def replace_poster(arcade):
    return arcade.command("wall", "poster", "library", "--new").stdout.split("/")[-1].strip()


def test_a_new_poster_empties_the_queue_and_lets_the_match_be_played_out(arcade, hall):
    replace_poster(arcade)
    ann, bo, cy = hall.join("Ann", "Bo", "Cy")
    match = ask(ann).ok()["play"]
    code = replace_poster(arcade)
    assert (ask(cy).ok(403)["code"], ask(cy).ok(403)["field"]) == ("wrong_join_code", "poster")
    assert [ask(each).ok()["play"] for each in (ann, bo)] == [match] * 2
    assert (hall.evening["play"]["names"], hall.evening["next"]) == (["Ann", "Bo"], [])
    assert ask(cy, code=code).ok()["place"] == 1
    hall.beat(ann, bo)
    assert ann.read({"id": match})["winner"] == 1
    hall.linger(9)
    assert [ask(each).status for each in (ann, bo)] == [403, 403]
    assert set(hall.evening["play"]["names"]) == {"Cy", None}


def test_a_new_poster_frees_the_seat_of_somebody_who_waits_alone(arcade, hall):
    replace_poster(arcade)
    (ann,) = hall.join("Ann")
    replace_poster(arcade)
    assert ask(ann).status == 403
    assert hall.evening["play"] is None


def test_the_cap_on_people_holds_when_thirty_join_at_once(open_arcade):
    arcade = open_arcade(limits="MAX_VISITORS_PER_WALL=5")
    key, phones, together = arcade.add_wall(), [arcade.guest() for _ in range(30)], Barrier(30)

    def join(phone):
        together.wait()
        return ask(phone, code=key).status

    with ThreadPoolExecutor(30) as pool:
        assert sorted(pool.map(join, phones)) == [200] * 5 + [429] * 25
    assert len(arcade.scalars(select(Visitor.player_id))) == 5
