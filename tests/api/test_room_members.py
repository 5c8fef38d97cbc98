"""Getting into a room, and the host's say over who is in it."""

import json
from concurrent.futures import ThreadPoolExecutor
from itertools import islice, product
from types import SimpleNamespace
from urllib.parse import quote

import pytest

from app.core import network
from app.rooms import codes
from app.rooms.codes import ALPHABET
from tests.support.clients import PASSWORD, submit
from tests.support.rooms import Contest


@pytest.fixture
def contest(arcade):
    return Contest(arcade.guest(), arcade.guest)


def test_joining_tells_a_return_from_a_taken_or_bad_name(arcade, contest):
    ada = contest.join("Ada")
    assert contest.try_join(ada, "Other").ok(200)["me"]["nickname"] == "Ada"
    for nickname, status in (
        ("ADA", 409),
        ("\u0410da", 409),
        (" ", 422),
        ("翔", 201),
        ("\u0251da", 409),
        ("sh1t", 422),
        ("Bo", 201),
    ):
        assert contest.try_join(arcade.guest(), nickname).status == status


@pytest.mark.parametrize(
    ("code", "typed"),
    [
        ("CHK347", "chk 347"),
        ("CHK347", "CHK\u2013347"),
        ("CHK347", " \u201cC-H-K \u2014 3-4-7\u201d.\n"),
        ("CHK347", "\u200e'CHK\xa0347'\u200b"),
        ("CHK347", "\u300c\uff43\uff48\uff4b\u30fc\uff13\uff14\uff17\u300d"),  # Full width.
        ("CHK347", "CHK \u0663\u06f4\u096d"),  # Arabic, Persian and Devanagari digits.
        ("CHKMPT", "\u0441\u043d\u043a\u043c\u0440\u0442"),  # Cyrillic.
        ("HKMNTX", "\u0397\u039a\u039c\u039d\u03a4\u03c7"),  # Greek.
    ],
)
def test_a_code_is_found_however_it_is_typed(arcade, guest, monkeypatch, code, typed):
    monkeypatch.setattr(codes, "new_code", lambda: code)
    contest = Contest(arcade.guest(), arcade.guest)
    assert guest.get(f"/rooms/{quote(typed)}").ok()["code"] == contest.code
    assert "Your nickname" in guest.web.get("/join", query_string={"code": typed}).text
    assert guest.web.get(contest.path).location == f"/join?code={contest.code}"


def test_of_those_who_want_one_nickname_at_once_one_gets_it(arcade, contest):
    with ThreadPoolExecutor(6) as pool:
        answers = pool.map(lambda _: contest.try_join(arcade.guest(), "Ada").status, range(6))
    assert sorted(answers) == [201, *[409] * 5]


def test_a_locked_room_takes_back_its_members_and_nobody_else(arcade, contest):
    ada = contest.join("Ada")
    contest.change(locked=True).ok()
    assert contest.try_join(arcade.guest(), "Bo").refusal == (403, "room_locked")
    contest.try_join(ada, "Ada").ok(200)
    contest.change(locked=False).ok()
    contest.join("Bo")


def test_a_renamed_member_keeps_the_score_and_the_old_name_stays_taken(arcade, contest):
    rude, _ = contest.join("Mr Smelly"), contest.join("Bo")
    contest.do("start")
    contest.score(rude, 2)
    assert contest.change_member(rude, nickname="bo").status == 409
    for _ in range(2):
        contest.change_member(rude, nickname="Sam").ok()
    assert contest.standings() == [(1, "Sam", 2), (2, "Bo", 0)]
    assert contest.try_join(arcade.guest(), "mr smelly").refusal == (409, "nickname_taken")
    contest.change_member(rude, nickname="Mr Smelly").ok()


def test_a_removed_member_stops_at_once_and_returns_only_if_allowed(contest):
    barred, warned = contest.join("Barred"), contest.join("Warned")
    contest.do("start")
    play = warned.repeat_rounds(contest.deal(warned), 2)
    contest.remove(barred)
    contest.remove(warned, "may_return=true")
    assert contest.standings() == []
    assert warned.try_moves(play, {"press": 0}).refusal == (422, "play_ended")
    assert contest.try_deal(warned).status == 403
    barred.send("DELETE", f"{contest.path}/members/me").ok(204)
    assert contest.try_join(barred, "Other").refusal == (403, "removed")
    assert contest.try_join(warned, "Warned").status == 409
    assert contest.try_join(warned, "Barred").status == 409
    contest.try_join(warned, "Sorry").ok(201)
    contest.deal(warned)
    assert contest.standings("nickname", "score", "attempts") == [("Sorry", 2, 2)]


def test_the_host_moves_a_place_and_its_game_to_another_device(arcade, contest):
    dead_phone, laptop = contest.join("Ada"), contest.join("Ada again")
    contest.do("start")
    play = dead_phone.repeat_rounds(contest.deal(dead_phone), 2)
    contest.change(locked=True).ok()
    contest.change_member(dead_phone, movable=True).ok()
    assert contest.try_join(laptop, "ada").ok(200)["me"]["score"] == 2
    assert contest.deal(laptop)["id"] == play["id"]
    laptop.repeat_rounds(play, 1)
    assert contest.standings() == [(1, "Ada", 3)]
    assert contest.try_deal(dead_phone).status == 403
    assert contest.try_join(dead_phone, "Ada").status == 403


def test_an_offer_to_move_a_place_lapses(arcade, contest):
    contest.change_member(contest.join("Ada"), movable=True).ok()
    arcade.clock.advance(300_000)
    assert contest.try_join(arcade.guest(), "Ada").status == 409


def test_the_next_person_at_a_computer_joins_as_themselves(contest):
    computer = contest.join("Typo")
    computer.send("DELETE", f"{contest.path}/members/me").ok(204)
    contest.try_join(computer, "Ada").ok(201)
    contest.do("start")
    adas = computer.repeat_rounds(contest.deal(computer), 2)
    computer.send("DELETE", f"{contest.path}/members/me").ok(204)
    contest.try_join(computer, "Bo").ok(201)
    assert contest.deal(computer)["turn"] == 0
    assert computer.read(adas)["status"] == "over"
    assert contest.standings() == [(1, "Ada", 2), (2, "Bo", 0)]


def test_logging_in_keeps_a_guests_rooms_and_an_accounts_own_place(arcade, contest):
    arcade.member("Teacher")
    contest.host.log_in("Teacher").ok()
    contest.join("Ada").sign_up("Ada")
    second_device = contest.join("Ada too")
    contest.do("start")
    contest.score(second_device, 1)
    second_device.log_in("Ada").ok()
    assert contest.try_join(second_device, "Ada too").ok(200)["me"]["nickname"] == "Ada"
    assert contest.standings() == [(1, "Ada too", 1), (2, "Ada", 0)]


def test_a_profile_continues_a_contests_game_in_its_room(contest):
    ada = contest.join("Ada")
    contest.do("start")
    play = ada.repeat_rounds(contest.deal(ada), 1)
    assert f"?play={play['id']}&amp;room={contest.code}" in ada.web.get("/profile").text


def test_guessing_is_throttled_but_a_copied_typo_and_members_are_not(open_arcade):
    arcade = open_arcade(limits="WRONG_CODES_PER_ADDRESS=5")
    contest = Contest(arcade.guest(), arcade.guest)
    ada, guesser = contest.join("Ada"), arcade.guest()
    guesses = ["".join(letters) for letters in islice(product(ALPHABET, repeat=6), 6)]
    assert {guesser.get(f"/rooms/{guesses[0]}").status for _ in range(10)} == {404}
    assert [guesser.get(f"/rooms/{code}").status for code in guesses] == [404] * 5 + [429]
    assert guesser.get(contest.path).status == 429
    assert guesser.web.get(f"/join?code={contest.code}").status_code == 429
    assert ada.get(contest.path).status == 200
    assert arcade.guest("192.0.2.9").get(contest.path).status == 200


def test_members_and_rooms_have_limits(open_arcade):
    arcade = open_arcade(limits="MAX_MEMBERS_PER_ROOM=1,MAX_ROOMS_PER_HOST=1")
    contest = Contest(arcade.guest(), arcade.guest)
    contest.join("Ada")
    assert contest.try_join(arcade.guest(), "Bo").refusal == (403, "room_full")
    another = contest.host.post("/rooms", {"game": "simon", "seconds": 60})
    assert another.refusal == (429, "too_many_rooms")


@pytest.mark.parametrize(
    ("listening_on", "client", "expected"),
    [
        ("0.0.0.0", "127.0.0.1", "http://192.168.1.20:8000"),
        ("127.0.0.1", "127.0.0.1", "http://localhost:8000"),
        ("0.0.0.0", "172.17.0.1", "http://localhost:8000"),
    ],
)
def test_the_qr_code_leads_where_phones_can_go(
    contest, monkeypatch, listening_on, client, expected
):
    interfaces = {"lo": "127.0.0.1", "docker0": "172.17.0.1", "eth0": "169.254.3.4"}
    adapters = [
        SimpleNamespace(nice_name=name, ips=[SimpleNamespace(ip=address)])
        for name, address in (interfaces | {"wlan0": "192.168.1.20"}).items()
    ]
    monkeypatch.setattr(network.ifaddr, "get_adapters", lambda: adapters)
    page = contest.host.web.get(
        f"{contest.path}?screen",
        base_url="http://localhost:8000",
        environ_overrides={"SERVER_NAME": listening_on, "REMOTE_ADDR": client},
    ).text
    assert f"QR code of {expected}/join?code={contest.code}" in page
    assert ("this computer only" in page) == ("localhost" in expected)


def test_whoever_may_return_gets_into_a_locked_room(contest):
    warned, barred = contest.join("Warned"), contest.join("Barred")
    contest.change(locked=True).ok()
    contest.remove(warned, "may_return=true")
    contest.remove(barred)
    contest.try_join(warned, "Sorry").ok(201)
    assert contest.try_join(barred, "Other").refusal == (403, "removed")


@pytest.mark.parametrize("when", ["after the bell", "in mid-round", "after leaving"])
def test_a_deleted_accounts_row_stays_under_its_nickname(arcade, contest, when):
    winner, other = contest.join("Otter").sign_up("Ada"), contest.join("Heron")
    contest.do("start")
    contest.score(other, 2)
    winner.repeat_rounds(contest.deal(winner), 3)
    if when == "after the bell":
        contest.do("end")
        arcade.clock.advance(3000)
    elif when == "after leaving":
        winner.send("DELETE", f"{contest.path}/members/me").ok(204)
    assert submit(winner, "/account", action="delete", password=PASSWORD).status_code == 303
    assert contest.standings() == [(1, "Otter", 3), (2, "Heron", 2)]
    contest.do("end")
    arcade.clock.advance(3000)
    contest.do("rounds", {"round": 2})
    assert contest.standings() == [(1, "Otter", 3), (2, "Heron", 2)]


def test_a_room_goes_with_its_hosts_account_and_its_games_end(contest):
    member = contest.join("Otter")
    contest.host.sign_up("Teacher")
    contest.do("start")
    play = contest.deal(member)
    submit(contest.host, "/account", action="delete", password=PASSWORD)
    assert member.get(contest.path).status == 404
    assert member.read(play)["status"] == "over"


def test_a_rounds_replays_stay_open_while_the_next_round_runs(arcade, contest):
    ada = contest.join("Ada")
    contest.do("start")
    first = contest.score(ada, 2)
    contest.do("end")
    arcade.clock.advance(3000)
    contest.do("rounds", {"round": 2})
    contest.do("start")
    second = contest.score(ada, 1)
    arcade.clock.advance(3000)
    statuses = [contest.host.get(f"/plays/{each['id']}/replay").status for each in (first, second)]
    assert statuses == [200, 404]


def test_an_export_has_the_players_rooms_and_nicknames_and_nobody_elses(contest):
    ada = contest.join("Otter").sign_up("Ada")
    contest.join("Heron")
    contest.do("start")
    contest.score(ada, 2)
    hosted = Contest(ada, None)
    text = ada.web.get("/account/export").text
    export = json.loads(text)
    rooms = {
        room["code"]: (room["is_host"], room["nickname"], room["round_scores"])
        for room in export["rooms"]
    }
    assert rooms == {contest.code: (False, "Otter", [2]), hosted.code: (True, None, None)}
    assert (export["nicknames"], "Heron" in text) == (["Otter"], False)
