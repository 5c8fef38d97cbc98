import html
import re

from tests.support.arcade import HOUR_MS

STRICT = "mode=strict"


def test_a_board_has_each_accounts_best_from_high_to_low(arcade, ada, guest):
    bo = arcade.member("Bo")
    guest.score_in_simon(9)
    ada.score_in_simon(2)
    bo.score_in_simon(3)
    assert guest.ranking("simon", STRICT) == [("Bo", 3), ("Ada", 2)]
    best = ada.score_in_simon(4)
    ada.score_in_simon(1)
    board = ada.board("simon", STRICT)
    assert [(row["rank"], row["username"], row["score"]) for row in board["entries"]] == [
        (1, "Ada", 4),
        (2, "Bo", 3),
    ]
    assert board["me"] == board["entries"][0]
    assert board["me"]["play"] == best["id"]
    assert guest.board("simon", STRICT)["me"] is None
    assert guest.ranking("simon") == []


def test_a_score_counts_as_it_is_earned_and_outlasts_a_restart(arcade, ada):
    ada.repeat_rounds(ada.deal("simon"), 3)
    arcade.restart(ada)
    assert ada.board("simon")["me"]["score"] == 3


def test_ties_go_to_fewer_mistakes_and_then_to_the_earlier(arcade):
    for name, slips in (("Slipped", True), ("Early", False), ("Late", False)):
        player = arcade.member(name)
        play = player.deal("simon")
        player.slip(player.repeat_rounds(player.slip(play) if slips else play, 2))
    assert [name for name, _ in player.ranking("simon")] == ["Early", "Late", "Slipped"]
    assert [entry["ties"][0] for entry in player.board("simon")["entries"]] == [0, 0, 1]
    page = player.web.get("/leaderboard?game=simon").text
    assert re.findall(r"2<small><span>(.*?)<", page) == ["0 mistakes", "0 mistakes", "1 mistake"]


def test_the_page_keeps_its_period_for_another_game(guest):
    assert "?game=pipes&amp;period=week" in guest.web.get("/leaderboard?period=week").text
    daily = guest.web.get("/leaderboard?game=tiles&daily=2026-03-03").text
    assert '?game=pipes&amp;daily=2026-03-03"' in daily
    assert '?game=blinks"' in daily
    assert 'daily=2026-03-02" rel="nofollow"' in daily


def test_a_whole_board_is_downloaded(arcade, ada):
    ada.score_in_simon(1)
    arcade.member("=1+1").score_in_simon(2)
    link = re.search(r'href="(/leaderboard.xlsx[^"]+)', ada.web.get("/leaderboard?period=day").text)
    response = ada.web.get(html.unescape(link[1]).replace("xlsx", "csv") + "&per_page=1")
    assert response.text.splitlines() == [
        "\ufeffrank,username,score,mistakes,day",
        '1,"\'=1+1",2,0,"2026-03-04"',
        '2,"Ada",1,0,"2026-03-04"',
    ]
    assert response.headers["Content-Disposition"].endswith("=simon-strict-day-2026-03-04.csv")
    assert ada.web.get("/leaderboard.csv?game=simon&mode=none").status_code == 422


def test_the_callers_own_rank_is_given_on_any_page(arcade, ada):
    ada.score_in_simon(1)
    for number in range(4):
        arcade.member(f"rival {number}").score_in_simon(2)
    board = ada.board("simon", f"{STRICT}&per_page=2&page=2")
    assert [row["rank"] for row in board["entries"]] == [3, 4]
    assert (board["me"]["rank"], board["next_page"]) == (5, 3)


def test_days_and_weeks_turn_at_midnight_utc(ada):
    def bests():
        return [
            (ada.board("simon", f"{STRICT}&period={each}")["me"] or {}).get("score")
            for each in ("all", "week", "day")
        ]

    ada.score_in_simon(3)
    ada.wait(12 * HOUR_MS)
    assert bests() == [3, 3, None]
    ada.score_in_simon(2)
    assert bests() == [3, 3, 2]
    ada.wait(4 * 24 * HOUR_MS)
    ada.score_in_simon(1)
    assert bests() == [3, 1, 1]


def test_a_play_that_turns_out_too_fast_leaves_the_boards_to_the_next_best(ada):
    ada.score_in_simon(1)
    play = ada.repeat_rounds(ada.deal("simon", mode="strict"), 2)
    assert ada.ranking("simon", STRICT) == [("Ada", 2)]
    for _ in range(3):
        play = ada.move(play, *({"press": pad} for pad in play["view"]["sequence"]))
    assert (play["ranked"], play["unranked_reason"], play["score"]) == (False, "too_fast", 5)
    for period in ("all", "week", "day"):
        assert ada.ranking("simon", f"{STRICT}&period={period}") == [("Ada", 1)]


def test_completed_rounds_keep_their_rank_after_one_repeat_too_many(arcade, ada):
    play, left = ada.repeat_rounds(ada.deal("simon"), 2), []
    for _ in range(4):
        play = ada.move(play, {"again": True})
        left.append((play["repeats_left"], play["ranked"]))
    assert left == [(2, True), (1, True), (0, True), (0, False)]
    assert ada.repeat_rounds(play, 1)["score"] == 3
    assert ada.ranking("simon") == [("Ada", 2)]
    arcade.command("verify")


def test_puzzles_score_at_their_end(ada):
    assert ada.solve(ada.deal("tiles"))["score"] == ada.solve(ada.deal("pipes"))["score"] == 10_000
    assert ada.ranking("tiles") == ada.ranking("pipes") == [("Ada", 10_000)]
    play = ada.slide(ada.deal("4096", mode="full-board"), 8)
    assert ada.ranking("4096", "mode=full-board") == []
    play = ada.slide(play, 500)
    assert (play["status"], ada.ranking("4096", "mode=full-board")) == (
        "lost",
        [("Ada", play["score"])],
    )


def test_a_standing_gives_rank_and_personal_best_and_compares_once_there_are_ten(
    arcade, ada, guest
):
    def standing(player, rounds):
        found = player.get(f"/plays/{player.score_in_simon(rounds)['id']}/standing").ok()
        return found["rank"], found["personal_best"], found["better_than"]

    assert standing(ada, 3) == (1, True, None)
    assert standing(ada, 2) == (1, False, None)
    for number in range(9):
        arcade.member(f"rival {number}").score_in_simon(1 + number % 2)
    assert standing(guest, 2) == (6, True, 50)
    assert standing(guest, 0) == (None, False, None)
