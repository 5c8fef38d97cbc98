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
def test_when_a_guest_logs_in_the_earlier_attempt_counts(ada, guest, guest_is_first):
    first, second = (guest, ada) if guest_is_first else (ada, guest)
    first.score_in_simon(1, daily=True)
    later = second.score_in_simon(3, daily=True)
    guest.log_in("Ada").ok()
    assert ada.ranking("simon", TODAY) == [("Ada", 1)]
    assert ada.read(later)["unranked_reason"] == "practice"


def test_until_the_day_ends_others_see_neither_replay_nor_deal(ada, guest):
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
    guest.wait(12 * HOUR_MS)
    assert seen_by_guest() == [play["id"], 200, 200, 201]


def test_a_game_that_crosses_midnight_counts_for_the_day_of_its_deal(ada):
    ada.wait(12 * HOUR_MS - 2000)
    play = ada.repeat_rounds(ada.deal("simon", daily=True), 2)
    ada.wait(5000)
    fresh = ada.deal("simon", daily=True)
    ada.slip(ada.repeat_rounds(play, 2))
    assert (fresh["daily"], fresh["ranked"]) == ("2026-03-05", True)
    assert (ada.ranking("simon", TODAY), ada.ranking("simon", TOMORROW)) == ([("Ada", 4)], [])


def test_a_streak_counts_days_running_and_waits_for_today(ada):
    streaks = []
    for plays_today in (True, True, False, False, True):
        if plays_today:
            ada.score_in_simon(1, daily=True)
        streaks.append(ada.get("/daily").ok()["streak"])
        ada.wait(24 * HOUR_MS)
    assert streaks == [1, 2, 2, 0, 1]
