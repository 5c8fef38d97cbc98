"""A wall's evening: nicknames, the big screen, the operator's controls, and invited matches."""

import re
from contextlib import closing

import pytest
from sqlalchemy import select

from app.models import DuelName
from app.walls import bridges
from tests.support.arcade import HOUR_MS
from tests.support.hall import WALL, Hall
from tests.support.server import wait_until

DARK = [[0, 0, 0]]


@pytest.fixture
def hall(arcade):
    return Hall(arcade)


def test_the_screen_names_the_players_the_queue_the_winner_and_the_best(hall):
    ann, bo, _ = hall.join("Ann", "<b>Bo", "Cy")
    evening = hall.evening
    assert (evening["play"]["names"], evening["play"]["view"]["length"]) == (["Ann", "<b>Bo"], 3)
    assert [each["name"] for each in evening["next"]] == ["Cy"]
    assert "sequence" not in evening["play"]["view"]
    hall.beat(bo, ann, right_rounds=1)
    assert hall.evening["play"]["view"]["winner"] == 2
    hall.linger(9)
    play = hall.evening["play"]
    assert (play["names"], play["streak_seat"], play["streak"]) == (["Cy", "<b>Bo"], 2, 1)
    ann.answer_duel(ann.answer_duel(elsewhere := ann.deal("blinks"), 1), 2)
    ann.answer_duel(elsewhere, 1)
    assert hall.best == [("<b>Bo", 4), ("Ann", 3)]
    ann.wait(17 * HOUR_MS)
    assert len(hall.best) == 2
    ann.wait(HOUR_MS)  # It is six in the morning.
    assert hall.best == []


def test_a_nickname_is_checked_and_is_one_persons_at_a_wall(hall, guest, ada):
    hall.join("Ann")
    assert hall.try_join(guest, "\u0410NN").refusal == (409, "nickname_taken")
    assert hall.try_join(guest, " ").refusal == (422, "invalid_nickname")
    assert hall.evening["play"]["names"] == ["Ann", None]
    hall.try_join(guest, None).ok()
    hall.try_join(ada, None).ok()
    hall.try_join(hall.phones[0], "Annie").ok()
    evening = hall.evening
    renamed, generated = evening["play"]["names"]
    assert (renamed, len(generated.split()), evening["next"][0]["name"]) == ("Annie", 2, "Ada")


def test_a_nickname_follows_a_log_in_goes_with_the_account_and_expires(arcade, hall, ada):
    hall.try_join(ada, "Countess").ok()
    ann, _ = hall.join("Ann", "Bo")
    ann.log_in("Ada").ok()
    assert sorted(arcade.scalars(select(DuelName.nickname))) == ["Ann", "Bo"]
    assert '"nicknames":["Ann"]' in ann.web.get("/account/export").text.replace(" ", "")
    arcade.command("user", "delete", "Ada", "--yes")
    assert arcade.scalars(select(DuelName.nickname)) == ["Bo"]
    arcade.command("prune")  # By the real clock, which is months ahead.
    assert arcade.scalars(select(DuelName.nickname)) == []


def test_a_locked_phone_is_called_by_name_when_its_turn_comes(arcade, hall):
    arcade.clock.advance(60_000)
    ann, bo, locked, _ = hall.join("Ann", "Bo", "Cy", "Di")
    hall.phones.remove(locked)
    locked.post(f"{WALL}/queue", {"code": "", "away": True}).ok()
    assert hall.evening["next"][0] == {"name": "Cy", "is_away": True, "is_called": False}
    hall.beat(ann, bo)
    hall.linger(9)
    assert hall.evening["next"][0] == {"name": "Cy", "is_away": True, "is_called": True}
    assert locked.post(f"{WALL}/queue", {"code": ""}).ok()["place"] == 1
    assert hall.evening["next"][0] == {"name": "Cy", "is_away": False, "is_called": False}


def test_people_who_are_away_do_not_hide_who_is_next(arcade, hall):
    arcade.clock.advance(60_000)
    for phone in hall.join(*(f"No. {number}" for number in range(8)))[2:7]:
        phone.post(f"{WALL}/queue", {"code": "", "away": True}).ok()
    evening = hall.evening
    assert [each["name"] for each in evening["next"]] == ["No. 2", "No. 3", "No. 7"]
    assert evening["queue_length"] == 6


def test_a_pause_lets_the_match_finish_and_keeps_the_queue(hall):
    ann, bo, _ = hall.join("Ann", "Bo", "Cy")
    assert hall.change(paused=True).ok()["state"] == "paused"
    hall.beat(bo, ann)
    assert [place["place"] for place in hall.linger(9)] == [3, 1, 2]
    assert ann.post("/plays", {"game": "simon", "wall": hall.key}).refusal == (409, "wall_paused")
    hall.change(paused=False).ok()
    assert hall.evening["play"]["names"] == ["Bo", "Cy"]


def test_nobody_takes_the_seat_of_the_house_during_a_pause(arcade, hall):
    (ann,), mats = hall.join("Ann"), arcade.guest()
    path = f"/plays/{hall.linger(1)[0]['play']}"
    ann.post(f"{path}/house").ok()
    hall.change(paused=True).ok()
    assert mats.post(f"{path}/seats", {"invite": hall.key}).refusal == (409, "wall_paused")
    assert ann.post(f"{path}/seats", {"invite": hall.key}).ok()["seats"] == [1]
    hall.change(paused=False).ok()
    assert mats.post(f"{path}/seats", {"invite": hall.key}).ok()["seats"] == [2]


def test_a_blackout_is_dark_at_once_and_its_players_are_first_afterwards(arcade, hall):
    ann, *_ = hall.join("Ann", "Bo", "Cy")
    play = {"id": hall.linger(1)[0]["play"]}
    with closing(ann.events(f"{WALL}/events?client=bridge")) as events:
        next(events)
        hall.change(blacked_out=True).ok()
        assert [frame["rows"] for frame in next(events)["frames"]] == DARK
    assert (ann.read(play)["status"], ann.read(play)["winner"]) == ("over", None)
    hall.change(blacked_out=False).ok()
    assert hall.evening["play"]["names"] == ["Ann", "Bo"]
    arcade.command("verify")


def test_a_capped_winner_makes_way_for_the_queue(hall):
    ann, bo, cy, _ = hall.join("Ann", "Bo", "Cy", "Di")
    hall.change(max_streak=2).ok()
    for loser, following in ((bo, ["Ann", "Cy"]), (cy, ["Di", "Bo"])):
        hall.beat(ann, loser)
        hall.linger(9)
        assert hall.evening["play"]["names"] == following
    assert hall.evening["play"]["streak"] == 0


@pytest.mark.parametrize(("winner", "loser"), [(0, 1), (1, 0)])
def test_a_capped_winner_queues_behind_the_loser(hall, winner, loser):
    names = ["Ann", "Bo", "Cy"]
    phones = hall.join(*names)
    hall.change(max_streak=1).ok()
    hall.beat(phones[winner], phones[loser])
    hall.linger(9)
    assert hall.evening["play"]["names"] == ["Cy", names[loser]]


def test_the_name_of_somebody_who_has_left_can_be_taken_off_the_board(arcade, hall):
    ann, _ = hall.join("Ann", "Bo")
    ann.answer_duel({"id": hall.linger(1)[0]["play"]}, 1)
    assert hall.controls()["departed"] == []
    ann.send("DELETE", f"{WALL}/queue")
    (gone,) = hall.controls()["departed"]
    assert (gone["name"], hall.best) == ("Ann", [("Ann", 3)])
    admin = arcade.member("Head")
    arcade.command("user", "promote", "head")
    assert f"/people/{gone['id']}/remove" in admin.web.get(f"/admin{WALL}").text
    path = f"{WALL}/people/{gone['id']}?remove_name=true"
    assert hall.operator.send("DELETE", path, headers=hall.headers).ok()["departed"] == []
    assert hall.best == []


def test_a_phones_page_knows_to_the_millisecond_how_long_its_code_lasts(arcade, hall):
    def lasts_ms(code):
        page = hall.operator.web.get(f"{WALL}/join/{code}").text
        return [int(each) for each in re.findall(r'data-code-lasts-ms="(\d+)"', page)]

    status = hall.operator.get(WALL, headers=hall.headers).ok()
    assert lasts_ms(status["code"]) == [status["changes_in_ms"] + 60_000]
    hall.operator.wait(status["changes_in_ms"] + 59_999)
    assert lasts_ms(status["code"]) == [1]
    hall.operator.wait(1)
    assert (lasts_ms(status["code"]), lasts_ms(hall.key)) == ([0], [])


def test_a_skipped_player_leaves_and_can_be_taken_off_the_board(hall):
    ann, *_ = hall.join("Ann", "Bo", "Cy")
    ann.answer_duel({"id": hall.linger(1)[0]["play"]}, 1)
    path = f"{WALL}/people/{hall.controls()['people'][0]['id']}"
    assert ann.send("DELETE", path).refusal == (403, "wrong_wall_key")
    for query, best in (("", [("Ann", 3)]), ("?remove_name=true", [])):
        people = hall.operator.send("DELETE", path + query, headers=hall.headers).ok()["people"]
        assert [(each["name"], each["seat"]) for each in people] == [("Cy", 1), ("Bo", 2)]
        assert hall.best == best
    assert hall.try_join(ann, "ann").refusal == (409, "nickname_taken")
    hall.try_join(ann, None).ok()
    assert hall.controls()["people"][-1]["name"] not in ("Ann", "Bo", "Cy")


def test_opening_hours_are_the_sites_and_may_span_midnight(open_arcade):
    hall = Hall(open_arcade(timezone="Asia/Tokyo"))  # It is 21:00 there.
    assert hall.change(hours={"opens": "20:00", "closes": "1:30"}).ok()["state"] == "open"
    hall.operator.wait(4 * HOUR_MS + 29 * 60_000)
    (ann,) = hall.join("Ann")
    assert hall.linger(61)[0]["code"] == "wall_closed"
    assert hall.lamps == DARK
    assert "20:00" in hall.try_join(ann, None).json["detail"]
    assert hall.change(hours=None).ok()["state"] == "open"


@pytest.mark.parametrize(
    ("changes", "field"),
    [
        ({"max_streak": 0}, "max_streak"),
        ({"max_streak": 3, "hours": {"opens": "24:00", "closes": "01:00"}}, "opens"),
        ({"hours": {"opens": "18:00", "closes": ""}}, "hours"),
        ({"paused": True, "hours": {"opens": "8:00", "closes": "08:00"}}, "hours"),
    ],
)
def test_a_bad_setting_is_named_and_changes_nothing(hall, changes, field):
    before = hall.controls()
    assert hall.change(**changes).ok(422)["field"] == field
    assert hall.controls() == before


def test_a_bridge_counts_as_connected_until_a_while_after_it_goes(hall, guest):
    hall.event()
    assert not hall.controls()["bridge_connected"]
    with closing(guest.events(f"{WALL}/events?client=bridge", headers=hall.headers)) as events:
        assert "evening" not in next(events)
        wait_until(lambda: hall.controls()["bridge_connected"])
    guest.wait(15_000)
    assert not hall.controls()["bridge_connected"]


def test_a_bridge_with_no_key_gets_the_lamps_and_does_not_count(hall, guest, monkeypatch):
    tracked = []
    monkeypatch.setattr(bridges, "track", lambda *arguments: tracked.append(arguments))
    with closing(guest.events(f"{WALL}/events?client=bridge")) as events:
        assert next(events)["frames"]
    assert tracked == []


def test_the_poster_page_is_for_whoever_has_its_code(arcade, hall, guest):
    assert guest.send("PUT", f"{WALL}/poster").status == 403
    url = guest.send("PUT", f"{WALL}/poster", headers=hall.headers).ok()["url"]
    printed = arcade.command("wall", "poster", "library")
    code = printed.stdout.split("/")[-1].strip()
    assert url.endswith(f"{WALL}/poster/{code}")
    assert f"{WALL}/poster/{code}" in printed.stderr
    assert f"{WALL}/join/{code}" in guest.web.get(url).text
    arcade.command("wall", "poster", "library", "--off")
    assert guest.web.get(url).status_code == 404


def test_an_invited_match_has_names_and_a_tally_that_a_newcomer_starts_afresh(arcade, ada, guest):
    def players(play):
        return ada.get(f"/plays/{play['id']}/players").ok()

    def rename(client, play, nickname):
        return client.send("PUT", f"/plays/{play['id']}/nickname", json={"nickname": nickname})

    play = ada.deal("blinks", wait=True)
    assert rename(guest, play, "Bo").status == 404
    guest.post(f"/plays/{play['id']}/seats", {"invite": play["invite"]}).ok()
    rename(ada, play, None).ok()
    assert rename(guest, play, "ada").refusal == (409, "nickname_taken")
    rename(guest, play, "Bo").ok()
    for wins in (1, 2):
        for _ in range(3):
            guest.answer_duel(ada.answer_duel(play, 1, right=False), 2)
        assert players(play) == {"names": ["Ada", "Bo"], "wins": [0, wins]}
        ada.post(f"/plays/{play['id']}/rematch").ok()
        play = ada.read({"id": guest.read(play)["next_play"]})
    guest.send("DELETE", f"/plays/{play['id']}/seats/2").ok()
    arcade.guest().post(f"/plays/{play['id']}/seats", {"invite": play["invite"]}).ok()
    assert players(play) == {"names": ["Ada", None], "wins": [0, 0]}
