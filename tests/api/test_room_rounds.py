"""Points by rank, mixed rounds, warm-ups, pauses and outages."""

import pytest
from sqlalchemy import delete, select

from app.core.clock import DAY_MS, HOUR_MS, system_clock
from app.models import Play, RoomAttempt
from app.rooms.tallies import points_for
from tests.support.rooms import Contest


@pytest.fixture
def contest(arcade):
    return Contest(arcade.guest(), arcade.guest)


@pytest.fixture
def evening(arcade):
    return Contest(arcade.guest(), arcade.guest, scoring="points")


@pytest.mark.parametrize("points", [[100], [100, 50], [100, 83, 67, 50], [100, 88, 75, 63, 50]])
def test_points_fall_evenly_from_100_to_50(points):
    assert [points_for(rank, len(points)) for rank in range(1, len(points) + 1)] == points


def test_rounds_of_different_games_add_up_by_rank(evening):
    ada, bo, cy, _ = map(evening.join, ("Ada", "Bo", "Cy", "Idle"))
    evening.do("start")
    for member, rounds in ((ada, 3), (bo, 2), (cy, 1)):
        evening.score(member, rounds)
    assert evening.standings("score") == [(100,), (75,), (50,), (0,)]
    room = evening.next_round(game="tiles", seconds=120)
    assert (room["game"], room["mode"], room["seconds"]) == ("tiles", "easy", 120)
    evening.do("start")
    winning = cy.solve(evening.deal(cy))
    evening.finish_round()
    assert evening.standings(
        "nickname", "score", "round_score", "round_points", "previous_rank"
    ) == [
        ("Cy", 150, 10_000, 100, 3),
        ("Ada", 100, 0, 0, 1),
        ("Bo", 75, 0, 0, 2),
        ("Idle", 0, 0, 0, None),
    ]
    assert evening.read()["winning_play"] == winning["id"]
    sheet = evening.host.web.get(f"/api/v1{evening.path}/results.csv").text
    assert sheet.splitlines()[1].endswith(",50,100")


def test_equal_scores_earn_different_points_and_the_round_says_why(arcade):
    evening = Contest(arcade.guest(), arcade.guest, mode="standard", scoring="points")
    clumsy, neat = evening.join("Clumsy"), evening.join("Neat")
    evening.do("start")
    clumsy.repeat_rounds(clumsy.slip(evening.deal(clumsy)), 2)
    neat.repeat_rounds(evening.deal(neat), 2)
    assert evening.standings("score", "round_tie_break", "tie_break") == [
        (100, "0 mistakes", None),
        (50, "1 mistake", None),
    ]


def test_another_game_or_mode_needs_points_which_a_room_can_turn_to(contest):
    ada, bo = contest.join("Ada"), contest.join("Bo")
    contest.do("start")
    contest.score(ada, 3), contest.score(bo, 1)
    assert contest.next_round(seconds=60)["seconds"] == 60
    contest.finish_round()
    for plan in ({"game": "tiles"}, {"mode": "classic"}):
        answer = contest.host.post(f"{contest.path}/rounds", {"round": 3, **plan})
        assert (answer.refusal, contest.read()["round"]) == ((422, "needs_points"), 2)
    contest.change(scoring="points").ok()
    assert contest.do("rounds", {"round": 3, "game": "tiles"})["game"] == "tiles"
    assert contest.standings("score") == [(100,), (50,)]
    assert contest.change(scoring="score").status == 422


def test_an_evening_is_lined_up_and_each_round_is_taken_once(arcade):
    lineup = [{"game": "pipes", "seconds": 60}, {"mode": "large"}, {"game": "4096"}]
    evening = Contest(arcade.guest(), arcade.guest, scoring="points", lineup=lineup)
    second = evening.next_round()
    assert evening.do("rounds", {"round": 2}) == second
    assert [
        (each["game"], each["mode"], each["seconds"]) for each in (second, *second["lineup"])
    ] == [
        ("pipes", "small", 60),
        ("pipes", "large", 60),
        ("4096", "classic", 60),
    ]
    assert evening.do("rounds", {"round": 2, "game": "tiles"})["lineup"] == second["lineup"]
    evening.do("start")
    changed = evening.host.post(f"{evening.path}/rounds", {"round": 2, "game": "simon"})
    assert changed.refusal == (409, "round_started")


@pytest.mark.parametrize(
    ("fields", "status", "field"),
    [
        ({"lineup": [{"game": "tiles"}]}, 422, "game"),
        ({"lineup": [{}] * 20}, 422, "lineup"),
        ({"teams": 1}, 422, "teams"),
        ({"teams": 9}, 422, "teams"),
        ({"scoring": "stars"}, 422, "scoring"),
        ({"title": "x" * 61}, 422, "title"),
        ({"keep": True}, 401, "keep"),
        ({"seconds": None}, 422, "seconds"),
    ],
)
def test_options_that_cannot_be_are_refused_by_field(guest, fields, status, field):
    answer = guest.post("/rooms", {"game": "simon", "seconds": 60, **fields})
    assert (answer.status, answer.json["field"]) == (status, field)


def test_a_warm_up_counts_for_nothing_and_gives_no_deal_away(arcade):
    contest = Contest(arcade.guest(), arcade.guest, "tiles", "easy")
    ada = contest.join("Ada")
    room = contest.do("start?warm_up=true")
    assert (room["warm_up"], room["ends_in_ms"]) == (True, 60_000)
    ada.solve(tried := contest.deal(ada))
    assert contest.standings("score", "round_score") == [(0, 10_000)]
    contest.finish_round()
    for _ in range(2):
        room = contest.do("rounds", {"round": 1})
    assert (room["round"], room["warm_up"], room["status"]) == (1, False, "waiting")
    assert contest.do("start")["ends_in_ms"] == 300_000
    assert contest.deal(ada)["view"]["cells"] != tried["view"]["cells"]
    assert contest.standings("score", "round_score", "attempts") == [(0, 0, 1)]


def test_a_pause_stops_the_clock_and_new_deals_and_loses_no_move(arcade, contest):
    ada, bo = contest.join("Ada"), contest.join("Bo")
    assert contest.change(paused=True).refusal == (409, "not_running")
    contest.do("start")
    play = contest.deal(ada)
    for _ in range(2):
        arcade.clock.advance(10_000)
        assert contest.change(paused=True).ok()["ends_in_ms"] == 290_000
    play = ada.repeat_rounds(play, 1)
    arcade.clock.advance(HOUR_MS)
    arcade.restart(ada, bo, contest.host)
    assert contest.try_deal(bo).refusal == (409, "paused")
    assert ada.get(f"/plays/{play['id']}/replay").status == 404
    for _ in range(2):
        room = contest.change(paused=False).ok()
    assert (room["paused"], room["ends_in_ms"]) == (False, 290_000)
    assert contest.deal(ada)["id"] == play["id"]
    contest.change(paused=True).ok()
    contest.finish_round()
    assert (contest.read()["is_final"], contest.read()["paused"]) == (True, False)


@pytest.mark.parametrize("first_request", ["a move", "the room"])
def test_an_outage_across_the_bell_is_given_back_once(arcade, contest, first_request):
    ada = contest.join("Ada")
    contest.do("start")
    play = contest.deal(ada)
    arcade.clock.advance(200_000)
    contest.read()
    arcade.clock.advance(600_000)
    arcade.restart(ada, contest.host)
    if first_request == "a move":
        play = ada.move(play, {"press": play["view"]["sequence"][0]})
    for _ in range(2):
        room = contest.read()
        arcade.restart(ada, contest.host)
    assert (room["ends_in_ms"], room["given_back_ms"]) == (100_000, 600_000)
    assert ada.repeat_rounds(play, 1)["status"] == "playing"


@pytest.mark.parametrize(
    ("seconds", "down_ms"), [(86_400, 60_000), (300, 2 * HOUR_MS), (300, 2_000)]
)
def test_homework_an_abandoned_round_and_a_blink_get_nothing_back(arcade, seconds, down_ms):
    contest = Contest(arcade.guest(), arcade.guest, seconds=seconds)
    contest.do("start")
    arcade.clock.advance(down_ms)
    arcade.restart(contest.host)
    assert contest.read()["ends_in_ms"] == max(0, seconds * 1000 - down_ms)


def test_scores_and_attempts_are_settled_at_the_bell(arcade, contest):
    ada = contest.join("Ada")
    contest.do("start")
    contest.score(ada, 1)
    ada.repeat_rounds(contest.deal(ada), 3)
    contest.finish_round()
    before = contest.standings()
    arcade.write(delete(Play))
    assert contest.standings() == before == [(1, "Ada", 3)]
    attempts = arcade.scalars(select(RoomAttempt).order_by(RoomAttempt.number))
    assert [(each.status, each.score, each.moves, each.play_id) for each in attempts] == [
        ("lost", 1, 2, None),
        ("over", 3, 6, None),
    ]


def test_a_kept_room_lasts_a_year_and_prune_leaves_its_scores_and_replays(arcade, ada):
    arcade.clock.now_ms = system_clock() - 200 * DAY_MS  # `prune` goes by the real clock.
    contest = Contest(ada, arcade.guest, keep=True, title=" Class\n4b ")
    bo = contest.join("Bo")
    assert contest.do("start")["expires_ms"] == arcade.clock.now_ms + 300_000 + 365 * DAY_MS
    play = bo.repeat_rounds(contest.deal(bo), 2)
    bo.send("DELETE", f"{contest.path}/members/me").ok(204)
    arcade.clock.advance(200 * DAY_MS)
    arcade.command("prune")
    assert (contest.read()["title"], contest.standings()) == ("Class 4b", [(1, "Bo", 2)])
    assert ada.get(f"/plays/{play['id']}/replay").ok()["score"] == 2


def test_somebody_who_comes_after_the_bell_changes_no_team_result(arcade):
    contest = Contest(arcade.guest(), arcade.guest, teams=2)
    ada, _ = contest.join("Ada"), contest.join("Bo")
    contest.do("start")
    contest.score(ada, 2)
    contest.finish_round()
    result = contest.read()["teams"]
    contest.join("Cy"), contest.join("Dee")
    assert contest.read()["teams"] == result
    assert contest.host.get(f"{contest.path}/results.xlsx").status == 200
    assert [team["size"] for team in contest.do("rounds", {})["teams"]] == [2, 2]


def test_a_rounds_number_may_be_null(arcade, guest):
    contest = Contest(guest, arcade.guest)
    contest.do("start")
    contest.finish_round()
    assert contest.do("rounds", {"round": None})["round"] == 2
