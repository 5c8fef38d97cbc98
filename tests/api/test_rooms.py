"""A contest from its opening to its spreadsheet."""

import csv
import io
from concurrent.futures import ThreadPoolExecutor

import pytest
from sqlalchemy import select

from app.core.clock import DAY_MS
from app.models import Result, RoomMember
from tests.support import solvers
from tests.support.rooms import Contest


@pytest.fixture
def contest(arcade):
    return Contest(arcade.guest(), arcade.guest)


def test_a_room_waits_counts_down_runs_and_ends_by_the_servers_clock(arcade, contest):
    def clock():
        room = contest.read()
        return room["status"], room["starts_in_ms"], room["ends_in_ms"], room["is_final"]

    ada = contest.join("Ada")
    assert clock() == ("waiting", None, None, False)
    contest.do("start?countdown=5")
    assert contest.try_deal(ada).refusal == (409, "not_running")
    arcade.clock.advance(1_000)
    contest.do("start")
    assert clock() == ("waiting", 4_000, 304_000, False)
    arcade.clock.advance(4_000)
    assert clock() == ("running", 0, 300_000, False)
    arcade.clock.advance(300_000)
    assert clock() == ("ended", 0, 0, False)
    assert contest.try_deal(ada).refusal == (409, "not_running")
    assert contest.host.post(f"{contest.path}/start").refusal == (409, "round_ended")
    arcade.clock.advance(2_001)
    assert clock() == ("ended", 0, 0, True)


@pytest.mark.parametrize(
    ("fields", "field"),
    [
        ({"game": "chess", "seconds": 60}, "game"),
        ({"game": "simon", "mode": "easy", "seconds": 60}, "mode"),
        ({"game": "simon", "seconds": 9}, "seconds"),
        ({"game": "simon", "seconds": 604_801}, "seconds"),
    ],
)
def test_a_room_that_cannot_be_is_refused_by_field(guest, fields, field):
    answer = guest.post("/rooms", fields)
    assert (answer.status, answer.json["field"]) == (422, field)


def test_a_request_that_comes_twice_opens_one_room(guest):
    request = {"body": {"game": "tiles", "seconds": 60}, "headers": {"Idempotency-Key": "k"}}
    assert guest.post("/rooms", **request).ok(201) == guest.post("/rooms", **request).ok(201)


def test_everybodys_nth_attempt_is_the_same_deal_and_solved_puzzles_add_up(arcade):
    contest = Contest(arcade.guest(), arcade.guest, "tiles", "easy")
    ada, bo = contest.join("Ada"), contest.join("Bo")
    contest.do("start")
    first = contest.deal(ada)
    assert contest.deal(ada) == first
    scores = [ada.solve(first)["score"], ada.solve(second := contest.deal(ada))["score"]]
    assert first["view"]["cells"] != second["view"]["cells"]
    skipped = contest.deal(bo)
    bo.leave(skipped)
    late = contest.join("Cy")
    assert skipped["view"] == contest.deal(late)["view"] == first["view"]
    assert contest.deal(bo)["view"] == second["view"]
    assert contest.standings("rank", "score", "solved") == [
        (1, sum(scores), 2),
        (2, 0, 0),
        (2, 0, 0),
    ]


def test_the_best_attempt_counts_and_never_reaches_a_leaderboard(arcade, contest):
    ada = contest.join("Ada").sign_up("Ada Lovelace")
    contest.do("start")
    plays = [contest.score(ada, rounds) for rounds in (2, 4, 1)]
    assert contest.standings() == [(1, "Ada", 4)]
    assert (plays[1]["ranked"], plays[1]["room"]) == (False, contest.code)
    contest.do("end")
    arcade.clock.advance(2_001)
    assert contest.read()["winning_play"] == plays[1]["id"]
    assert contest.host.get(f"/plays/{plays[1]['id']}/replay").ok()["players"] == [None]
    assert not ada.deal("simon", rival=plays[1]["id"])["ranked"]
    assert arcade.scalars(select(Result)) == []


def test_a_game_under_way_counts_as_it_stands_two_seconds_after_the_bell(arcade):
    contest = Contest(arcade.guest(), arcade.guest, "4096", "classic", 60)
    ada = contest.join("Ada")
    contest.do("start")
    play = ada.slide(contest.deal(ada), 15)
    assert ada.get("/games/4096/unfinished").ok()["plays"] == []
    arcade.clock.advance(contest.read()["ends_in_ms"] + 2_000)
    play = ada.move(play, solvers.next_4096_move(play["view"], 1))
    arcade.clock.advance(1)
    late = ada.try_moves(play, solvers.careless_4096_move(play["view"]))
    assert late.refusal == (422, "play_ended")
    assert ada.read(play)["status"] == "over"
    assert contest.standings() == [(1, "Ada", play["score"])]
    assert play["score"] > 0
    arcade.command("verify")


def test_added_time_reaches_games_under_way_and_is_added_once(arcade, contest):
    ada = contest.join("Ada")
    contest.do("start")
    finished, play = contest.score(ada, 1), contest.deal(ada)
    left_ms = contest.read()["ends_in_ms"]
    for _ in range(2):
        assert contest.change(extra_seconds=60).ok()["ends_in_ms"] == left_ms + 60_000
    assert contest.change(extra_seconds=59).status == 422
    arcade.clock.advance(left_ms + 30_000)
    ada.repeat_rounds(play, 3)
    assert contest.standings() == [(1, "Ada", 3)]
    assert ada.get(f"/plays/{finished['id']}/replay").status == 404


def test_replays_rivals_and_practice_open_only_when_the_last_move_is_in(arcade, contest):
    def statuses():
        fork = {"play": play["id"], "turn": 0}
        return [
            ada.get(f"/plays/{play['id']}/replay").status,
            contest.host.get(f"/plays/{play['id']}/replay").status,
            ada.post("/plays", {"game": "simon", "rival": play["id"]}).status,
            ada.post("/plays", {"game": "simon", "fork": fork}).status,
        ]

    ada = contest.join("Ada")
    contest.do("start")
    play = contest.score(ada, 2)
    assert play["deal_is_live"]
    contest.do("end")
    assert statuses() == [404, 404, 422, 422]
    arcade.clock.advance(2_001)
    assert statuses() == [200, 200, 201, 201]


def test_a_game_faster_than_a_person_scores_nothing(arcade):
    contest = Contest(arcade.guest(), arcade.guest, "4096", "classic")
    bot = contest.join("Bot")
    contest.do("start")
    play = bot.slide(contest.deal(bot), 15)
    assert contest.standings("score") != [(0,)]
    for _ in range(80):
        play = bot.move(play, solvers.next_4096_move(play["view"], 1))
    assert contest.standings("score") == [(0,)]


def test_ties_show_what_broke_them(arcade):
    contest = Contest(arcade.guest(), arcade.guest, mode="standard")
    clumsy, early, late, behind = map(contest.join, ("Clumsy", "Early", "Late", "Behind"))
    contest.do("start")
    clumsy.repeat_rounds(clumsy.slip(contest.deal(clumsy)), 2)
    for member, rounds in ((early, 2), (late, 2), (behind, 1)):
        member.repeat_rounds(contest.deal(member), rounds)
    assert contest.standings("rank", "nickname", "tie_break") == [
        (1, "Early", "0 mistakes, after 0:01.8"),
        (2, "Late", "0 mistakes, after 0:02.7"),
        (3, "Clumsy", "1 mistake"),
        (4, "Behind", None),
    ]


def test_rounds_keep_running_totals_into_the_spreadsheet(arcade, contest):
    formula, persian = contest.join("=1+1"), contest.join("میرا‌جان")
    contest.do("start")
    first_deal = contest.score(formula, 6)["view"]["sequence"]
    persian.repeat_rounds(contest.deal(persian), 2)
    assert contest.host.post(f"{contest.path}/rounds", {"round": 2}).status == 409
    contest.do("end")
    arcade.clock.advance(2_001)
    assert contest.do("rounds", {"round": 2}) == contest.do("rounds", {"round": 2})
    assert contest.read()["status"] == "waiting"
    contest.do("start")
    assert contest.score(persian, 6)["view"]["sequence"] != first_deal
    assert contest.standings("score", "round_score") == [(8, 6), (6, 0)]
    sheet = contest.host.web.get(f"/api/v1{contest.path}/results.csv")
    assert list(csv.reader(io.StringIO(sheet.data.decode("utf-8-sig")))) == [
        ["rank", "nickname", "score", "tie_break", "round_1", "round_2"],
        ["1", "میرا‌جان", "8", "", "2", "6"],
        ["2", "'=1+1", "6", "", "6", "0"],
    ]


def test_a_restart_keeps_places_scores_and_the_bell(arcade, contest):
    ada = contest.join("Ada")
    contest.do("start")
    play = ada.repeat_rounds(contest.deal(ada), 2)
    before = contest.read()
    arcade.restart(ada, contest.host)
    assert contest.read() == before
    assert contest.deal(ada) == play


def test_tabs_that_ask_at_once_get_one_attempt(arcade, contest):
    ada = contest.join("Ada")
    contest.do("start")
    tabs = [arcade.guest() for _ in range(6)]
    for tab in tabs:
        tab.web._cookies = dict(ada.web._cookies)
    with ThreadPoolExecutor(len(tabs)) as pool:
        assert len({play["id"] for play in pool.map(contest.deal, tabs)}) == 1
    assert contest.standings("attempts") == [(1,)]


def test_a_rooms_deal_takes_no_other_source_game_or_mode(contest):
    ada = contest.join("Ada")
    contest.do("start")
    for fields in ({"daily": True}, {"wall": "key"}, {"mode": "classic"}, {"game": "tiles"}):
        answer = contest.try_deal(ada, **fields)
        assert (answer.status, answer.json["field"]) == (422, *fields)


def test_only_the_host_controls_a_room_and_only_members_play(arcade, contest):
    ada = contest.join("Ada")
    member = f"/members/{ada.member_id}"
    for caller in (ada, arcade.guest()):
        for method, path, body in (
            ("POST", "/start", None),
            ("POST", "/end", None),
            ("POST", "/rounds", {"round": 2}),
            ("GET", "/results.csv", None),
            ("PATCH", "", {"locked": True}),
            ("DELETE", "", None),
            ("PATCH", member, {"movable": True}),
            ("DELETE", member, None),
        ):
            assert caller.send(method, contest.path + path, body).refusal == (403, "not_the_host")
    contest.do("start")
    for outsider in (contest.host, arcade.guest()):
        assert contest.try_deal(outsider).refusal == (403, "not_a_member")


def test_deleting_a_room_ends_its_games_and_forgets_its_nicknames(arcade, contest):
    ada = contest.join("Ada")
    contest.do("start")
    play = contest.deal(ada)
    contest.host.send("DELETE", contest.path).ok(204)
    assert ada.get(contest.path).refusal == (404, "no_such_room")
    assert ada.read(play)["status"] == "over"
    assert arcade.scalars(select(RoomMember)) == []


@pytest.mark.parametrize("sweep", ["prune", "another room"])
def test_a_room_expires_two_weeks_after_its_bell(arcade, contest, sweep, monkeypatch):
    contest.join("Ada")
    contest.do("start")
    arcade.clock.advance(14 * DAY_MS + 299_999)
    assert contest.code in contest.host.web.get("/").text
    arcade.clock.advance(1)
    assert contest.host.get(contest.path).status == 404
    assert contest.code not in contest.host.web.get("/").text
    if sweep == "prune":
        arcade.command("prune")
    else:
        Contest(arcade.guest(), arcade.guest)
    assert arcade.scalars(select(RoomMember)) == []


def test_the_screen_gets_all_standings_and_a_member_only_their_own(contest):
    ada, _ = contest.join("Ada"), contest.join("Bo")
    screen = contest.host.events(f"{contest.path}/events")
    assert next(screen) == contest.read()
    contest.do("start")
    contest.score(ada, 2)
    assert next(each for each in screen if each["standings"][0]["score"] == 2)["ends_in_ms"]
    screen.close()
    phone = ada.events(f"{contest.path}/members/me/events")
    own = next(phone)
    assert (own["me"]["score"], own["members"], "standings" in own) == (2, 2, False)
    contest.remove(ada)
    assert next(phone)["me"] is None
    phone.close()


def test_thirty_requests_at_once_keep_to_a_hosts_cap(open_arcade):
    host = open_arcade(limits="MAX_ROOMS_PER_HOST=3").member("Teacher")
    with ThreadPoolExecutor(30) as pool:
        answers = pool.map(
            lambda _: host.post("/rooms", {"game": "simon", "seconds": 60}), range(30)
        )
    assert sorted(answer.status for answer in answers) == [201] * 3 + [429] * 27
