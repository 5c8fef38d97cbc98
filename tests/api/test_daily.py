import re

import pytest

from tests.support.arcade import HOUR_MS

TODAY, TOMORROW = "daily=2026-03-04", "daily=2026-03-05"


@pytest.mark.parametrize(
    ("game", "mode"),
    [
        ("simon", "strict"),
        ("keybeats", "lives"),
        ("tiles", "easy"),
        ("pipes", "medium"),
        ("4096", "classic"),
    ],
)
def test_everybody_gets_one_deal_before_and_after_a_restart(arcade, game, mode):
    first = arcade.guest().deal(game, daily=True)
    arcade.restart()
    assert arcade.guest().deal(game, daily=True)["view"] == first["view"]
    assert (first["mode"], first["daily"], first["ranked"]) == (mode, "2026-03-04", True)


def test_another_day_or_another_site_has_another_deal(open_arcade, guest):
    today = guest.deal("4096", daily=True)["view"]
    assert open_arcade().guest().deal("4096", daily=True)["view"] != today
    guest.wait(12 * HOUR_MS)
    assert guest.deal("4096", daily=True)["view"] != today


def test_the_first_attempt_is_the_ranked_one_on_a_board_of_its_own(ada):
    first = ada.repeat_rounds(ada.deal("simon", daily=True), 2)
    assert ada.deal("simon", daily=True) == first
    ada.slip(first)
    practice = ada.score_in_simon(5, daily=True)
    assert (practice["ranked"], practice["unranked_reason"]) == (False, "practice")
    assert ada.ranking("simon", TODAY) == [("Ada", 2)]
    assert ada.ranking("simon", "mode=strict") == []


def test_leaving_an_attempt_does_not_buy_another(ada):
    ada.leave(ada.deal("tiles", daily=True))
    assert not ada.deal("tiles", daily=True)["ranked"]


@pytest.mark.parametrize("guest_is_first", [True, False])
def test_a_claim_never_takes_an_accounts_own_attempt(ada, guest, guest_is_first):
    order = (guest, ada) if guest_is_first else (ada, guest)
    plays = {each: each.score_in_simon(1 if each is ada else 3, daily=True) for each in order}
    guest.log_in("Ada").ok()
    assert ada.ranking("simon", TODAY) == [("Ada", 1)]
    assert ada.read(plays[guest])["unranked_reason"] == "practice"


def test_a_guests_untouched_daily_costs_the_account_neither_score_nor_streak(ada, guest):
    guest.deal("simon", daily=True)
    ada.score_in_simon(2, daily=True)
    guest.log_in("Ada").ok()
    assert (ada.ranking("simon", TODAY), ada.get("/daily").ok()["streak"]) == ([("Ada", 2)], 1)


def test_until_an_hour_after_midnight_others_see_neither_replay_nor_deal(ada, guest):
    play = ada.score_in_simon(2, daily=True)
    copy = ada.leave(ada.deal("simon", rival=play["id"]))

    def seen_by_guest():
        return [
            guest.board("simon", TODAY)["entries"][0]["play"],
            guest.get(f"/plays/{play['id']}/replay").status,
            guest.get(f"/plays/{copy['id']}/replay").status,
            guest.post("/plays", {"game": "simon", "rival": play["id"]}).status,
        ]

    assert seen_by_guest() == [None, 404, 404, 422]
    ada.get(f"/plays/{play['id']}/replay").ok()
    guest.wait(12 * HOUR_MS + 59 * 60_000)
    assert (seen_by_guest(), ada.read(play)["deal_is_live"]) == ([None, 404, 404, 422], True)
    assert "/beat/" not in ada.web.get(f"/replay/simon/{play['id']}").text
    guest.wait(60_000)
    assert seen_by_guest() == [play["id"], 200, 200, 201]
    assert "/beat/" in ada.web.get(f"/replay/simon/{play['id']}").text


def test_an_attempt_that_outlasts_its_board_keeps_what_it_had_and_earns_no_more(arcade, ada):
    simon, tiles = (
        ada.repeat_rounds(ada.deal("simon", daily=True), 2),
        ada.deal("tiles", daily=True),
    )
    ada.wait(12 * HOUR_MS)
    assert f"?play={tiles['id']}" in ada.web.get("/").text
    ada.wait(HOUR_MS)
    assert f"?play={tiles['id']}" not in ada.web.get("/").text
    ended = [ada.solve(tiles), ada.slip(ada.repeat_rounds(simon, 2))]
    assert [(play["score"], play["unranked_reason"]) for play in ended] == [
        (10_000, "late"),
        (4, "late"),
    ]
    assert (ada.ranking("tiles", TODAY), ada.ranking("simon", TODAY)) == ([], [("Ada", 2)])
    assert ada.get("/daily").ok()["streak"] == 0
    arcade.command("verify")


def test_pages_tell_the_truth_about_a_daily(arcade, ada):
    play = ada.solve(ada.deal("tiles", daily=True))
    profile = ada.web.get("/profile").text
    assert ("No ranked score" in profile, "Rank 1" in profile) == (False, True)
    arcade.command("score", "remove", "Ada", play["id"])
    assert "Score removed" in ada.web.get("/").text
    assert "10,000" not in ada.web.get("/").text
    ada.wait(48 * HOUR_MS)
    ada.solve(ada.deal("tiles", rival=play["id"]))
    labels = re.findall(r"<small>([\w ]+ · \d+ Mar)", ada.web.get("/profile").text)
    assert labels == ["Beat this · 6 Mar", "Daily · 4 Mar"]


def test_a_game_that_crosses_midnight_counts_for_the_day_of_its_deal(ada):
    ada.wait(12 * HOUR_MS - 2000)
    play = ada.repeat_rounds(ada.deal("simon", daily=True), 2)
    ada.wait(5000)
    fresh = ada.deal("simon", daily=True)
    ada.slip(ada.repeat_rounds(play, 2))
    assert (fresh["daily"], fresh["ranked"]) == ("2026-03-05", True)
    assert (ada.ranking("simon", TODAY), ada.ranking("simon", TOMORROW)) == ([("Ada", 4)], [])


def test_a_streak_counts_days_running_and_waits_for_today(ada, monkeypatch):
    monkeypatch.setattr("app.scores.streaks.DAYS_READ", 1)
    streaks = []
    for plays_today in (True, True, True, False, False, True):
        if plays_today:
            ada.score_in_simon(1, daily=True)
        streaks.append(ada.get("/daily").ok()["streak"])
        ada.wait(24 * HOUR_MS)
    assert streaks == [1, 2, 3, 3, 0, 1]


@pytest.mark.parametrize("game", ["simon", "keybeats", "tiles", "pipes", "4096"])
def test_a_past_days_deal_is_dealt_again_as_practice(ada, guest, game):
    then = ada.deal(game, daily=True)
    guest.wait(72 * HOUR_MS)
    again = guest.deal(game, day="2026-03-04")
    assert again["view"].items() >= then["view"].items()
    assert (again["daily"], again["unranked_reason"]) == ("2026-03-04", "practice")


def test_practice_is_compared_with_that_days_board_and_changes_nothing(arcade, ada, guest):
    ada.score_in_simon(3, daily=True)
    arcade.member("Bo").score_in_simon(1, daily=True)
    ada.wait(24 * HOUR_MS)
    play = guest.sign_up("Cy").score_in_simon(2, day="2026-03-04")
    assert guest.get(f"/plays/{play['id']}/standing").ok()["practice_rank"] == 2
    assert guest.ranking("simon", TODAY) == [("Ada", 3), ("Bo", 1)]
    assert guest.get("/daily").ok()["streak"] == 0
    assert guest.deal("simon", daily=True)["ranked"]
    assert "/play/simon?day=2026-03-04" in ada.web.get(f"/leaderboard?game=simon&{TODAY}").text


def test_an_attempt_that_can_still_be_ranked_comes_before_practice_on_its_deal(ada):
    attempt = ada.deal("tiles", daily=True)
    ada.wait(12 * HOUR_MS)
    assert ada.deal("tiles", day="2026-03-04")["id"] == attempt["id"]
    ada.wait(HOUR_MS)
    assert ada.deal("tiles", day="2026-03-04")["unranked_reason"] == "practice"


@pytest.mark.parametrize(
    ("fields", "code"),
    [
        ({"day": "2026-03-04"}, "day_not_past"),
        ({"day": "9999-12-31"}, "day_not_past"),
        ({"day": "2026-02-30"}, "invalid_field"),
        ({"day": "20260301"}, "invalid_field"),
        ({"day": "2026-03-01", "daily": True}, "invalid_field"),
        ({"day": "2026-03-01", "mode": "classic"}, "invalid_field"),
        ({"day": "2026-03-01", "game": "blinks"}, "no_daily"),
    ],
)
def test_only_a_real_past_day_is_dealt(guest, fields, code):
    assert guest.post("/plays", {"game": "simon", **fields}).refusal == (422, code)


def test_the_days_summary_has_scores_goals_and_the_streak(ada):
    ada.score_in_simon(6, daily=True)
    ada.solve(ada.deal("tiles", daily=True))
    ada.deal("pipes", daily=True)
    lines = [
        "Afterglow daily, 2026-03-04",
        "Simon: 6 steps 🟨⬛⬛⬛",
        "Sliding Tiles: 10,000 points 🟨🟨🟨🟨",
    ]
    assert ada.get("/daily").ok()["summary"].splitlines() == [*lines, "Streak: 1 day"]
    ada.wait(48 * HOUR_MS)
    assert ada.get("/daily?day=2026-03-04").ok()["summary"].splitlines() == lines


def test_home_leads_on_and_tells_how_yesterday_ended(arcade, ada, guest):
    ada.score_in_simon(2, daily=True)
    arcade.member("Bo").score_in_simon(3, daily=True)
    home, first_visit = ada.web.get("/").text, guest.web.get("/").text
    assert ("1 of 5, next: KeyBeats" in home, "esterday" in home) == (True, False)
    assert home.index("Today’s challenges") < home.index('class="building"')
    assert first_visit.index("Today’s challenges") > first_visit.index('class="building"')
    ada.wait(24 * HOUR_MS)
    home = ada.web.get("/").text
    for text in ("Start with Simon", "Yesterday you finished 1 of 5", "Rank 2 of 2 in Simon"):
        assert text in home


def test_the_calendar_opens_any_past_day_and_none_to_come(ada):
    ada.score_in_simon(2, daily=True)
    ada.wait(24 * HOUR_MS)
    page = ada.web.get("/daily?day=2026-03-04").text
    assert "4 Mar 2026: 1 of 5 finished" in page
    assert "You scored 2 steps." in page
    assert ("?day=2026-03-05" in page, "?day=2026-03-06" in page) == (True, False)
    days = ("0001-01-01", "2024-02-29", "2026-03-06", "soon")
    assert [ada.web.get(f"/daily?day={day}").status_code for day in days] == [200, 200, 422, 422]
