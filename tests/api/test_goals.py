import pytest

from tests.support import playing
from tests.support.songs import perfect_presses, run_song


def met(client):
    return [goal["id"] for goal in client.get("/goals").ok()["goals"] if goal["met"]]


def standing(client, play):
    return client.get(f"/plays/{play['id']}/standing").ok()


def new_goals(client, play):
    return [goal["id"] for goal in standing(client, play)["goals"] if goal["is_new"]]


def test_each_game_has_four_goals_that_its_modes_can_meet(games, guest):
    goals = guest.get("/goals").ok()["goals"]
    assert [goal["game"] for goal in goals] == [game for game in games for _ in range(4)]
    assert len({goal["id"] for goal in goals}) == 24
    assert goals[0] == {"id": "simon-1", "game": "simon", "title": "Repeat 5 steps", "met": False}
    for game in games.values():
        assert {mode for goal in game.goals for mode in goal.modes} <= set(game.modes)


def test_a_goal_is_new_on_the_card_of_the_one_play_that_meets_it(ada):
    short, first = ada.score_in_simon(4), ada.score_in_simon(5)
    assert (new_goals(ada, short), new_goals(ada, first)) == ([], ["simon-1"])
    second = ada.score_in_simon(10)
    assert (new_goals(ada, second), standing(ada, second)["previous_best"]) == (["simon-2"], 5)
    assert met(ada) == ["simon-1", "simon-2"]


@pytest.mark.parametrize("kind", ["practice", "rival", "past day", "too fast"])
def test_a_play_with_no_rank_meets_none(arcade, ada, kind):
    if kind == "too fast":
        ada.wait = lambda _: None
    fields = {
        "practice": {"practice": True},
        "rival": {"rival": arcade.guest().score_in_simon(1)["id"]},
        "past day": {"day": "2026-03-01"},
        "too fast": {},
    }[kind]
    play = ada.score_in_simon(6, **fields)
    assert (play["score"], met(ada), new_goals(ada, play)) == (6, [], [])


def test_a_guests_goals_come_along_and_go_with_a_removed_score(arcade, ada, guest):
    play = playing.tiles(guest, daily=True)
    guest.log_in("Ada").ok()
    assert met(ada) == ["tiles-1", "tiles-2", "tiles-3", "tiles-4"]
    arcade.command("score", "remove", "Ada", play["id"])
    assert met(ada) == []


def test_a_goal_of_one_mode_or_level_is_met_only_there(ada):
    play = playing.pipes(ada, mode="small")
    assert met(ada) == ["pipes-1", "pipes-2"]
    assert [goal["score"] for goal in standing(ada, play)["goals"]] == [1, 5000, None, None]
    for level, expected in (("easy", ["keybeats-2"]), ("hard", ["keybeats-4"])):
        song = ada.deal("keybeats", mode="song", level=level)
        assert (
            new_goals(ada, run_song(ada, song, perfect_presses(song["view"]["notes"]))) == expected
        )
    assert met(ada)[:2] == ["keybeats-2", "keybeats-4"]


def test_home_names_the_next_goal_of_the_latest_game_or_else_the_easiest(ada):
    ada.score_in_simon(5)
    assert "Repeat 10 steps" in ada.web.get("/").text
    playing.tiles(ada)
    assert "Score 100 in Lives, Single or Rhythm" in ada.web.get("/").text
    assert "5 of 24 met" in ada.web.get("/profile").text


def test_a_party_is_offered_no_goal_and_is_not_called_practice(ada):
    play = ada.move(ada.deal("simon", mode="party"), {"players": 3}, {"press": 1})
    assert [goal["score"] for goal in standing(ada, play)["goals"]] == [None] * 4
    for path in ("/", "/profile", f"/replay/simon/{play['id']}"):
        page = ada.web.get(path).text
        assert (page.count(">Party"), "Practice" in page) == (1, False), path
