from concurrent.futures import ThreadPoolExecutor

import pytest

from app.core import limits
from app.core.problems import Problem
from app.plays import referee
from app.plays.change import Change
from app.plays.loading import load_play
from app.rules.memory import Again
from tests.support.games import GAMES

RIGHT, DOWN = {"slide": "right"}, {"slide": "down"}
EVERY_MODE = [(game.id, mode) for game in GAMES.values() for mode in game.modes]


@pytest.mark.parametrize(("game", "mode"), EVERY_MODE)
def test_every_mode_is_dealt_and_kept(guest, game, mode):
    play = guest.deal(game, mode=mode)
    assert (play["game"], play["mode"], play["turn"], play["status"]) == (game, mode, 0, "playing")
    assert (play["score"], play["ranked"]) == (0, mode in GAMES[game].ranked_modes)
    assert guest.read(play) == play


def test_the_catalogue_names_each_default_mode_first(guest):
    defaults = {game["id"]: game["modes"][0] for game in guest.get("/games").ok()["games"]}
    assert defaults == {
        "simon": "standard",
        "keybeats": "lives",
        "blinks": "duel",
        "tiles": "easy",
        "pipes": "small",
        "4096": "classic",
    }
    assert {game: guest.deal(game)["mode"] for game in defaults} == defaults


def test_the_same_moves_sent_again_apply_once_even_after_later_ones(guest):
    dealt = guest.deal("4096")
    first = guest.move(dealt, RIGHT)
    assert guest.move(dealt, RIGHT) == first
    later = guest.slide(first, 2)
    assert guest.move(dealt, RIGHT) == later
    assert later["turn"] == 3


def test_the_last_move_of_a_game_can_be_sent_again(guest):
    dealt = guest.deal("simon", mode="strict")
    assert guest.slip(dealt) == guest.slip(dealt)


@pytest.mark.parametrize("turn", [0, 2, 99])
def test_other_moves_for_another_turn_get_the_current_play(guest, turn):
    play = guest.move(guest.deal("4096"), RIGHT)
    answer = guest.try_moves({**play, "turn": turn}, DOWN)
    assert answer.refusal == (409, "stale_turn")
    assert answer.json["play"] == play == guest.read(play)


def test_moves_apply_all_or_none(guest):
    play = guest.deal("simon")
    answer = guest.try_moves(play, {"again": True}, {"timeout": True})
    assert (answer.refusal, answer.json["field"]) == ((422, "no_time_limit"), "moves.1")
    assert guest.read(play) == play


def test_no_move_follows_the_end(guest):
    lost = guest.slip(guest.deal("simon", mode="strict"))
    left = guest.leave(guest.deal("simon"))
    assert (lost["status"], left["status"]) == ("lost", "over")
    for play in (lost, left):
        assert guest.try_moves(play, {"press": 0}).refusal == (422, "play_ended")
        assert guest.leave(play) == play


def test_of_two_changes_to_one_revision_only_the_first_is_stored(arcade, guest):
    play = guest.deal("simon")
    with arcade.app.app_context():
        changes = [Change(load_play(play["id"])) for _ in range(2)]
        for change in changes:
            change.apply_move(1, Again(again=True))
        assert [change.commit() for change in changes] == [True, False]
    assert guest.read(play)["turn"] == 1


def test_many_copies_of_one_request_at_once_apply_once(arcade, guest):
    play = guest.deal("4096")
    with ThreadPoolExecutor(8) as pool:
        turns = list(pool.map(lambda _: guest.move(play, RIGHT)["turn"], range(16)))
    assert turns == [1] * 16


def test_a_play_that_never_stands_still_is_answered_503(arcade, guest):
    play = guest.deal("simon")

    def overtaken(change):
        referee.update_with_retry(play["id"], lambda other: other.apply_move(1, Again(again=True)))
        change.leave()

    with arcade.app.app_context(), pytest.raises(Problem, match="too fast"):
        referee.update_with_retry(play["id"], overtaken)


@pytest.mark.parametrize(
    ("method", "path", "body"),
    [
        ("GET", "", None),
        ("GET", "/events", None),
        ("GET", "/replay", None),
        ("GET", "/standing", None),
        ("GET", "/invite", None),
        ("POST", "/moves", {"turn": 0, "seat": 1, "moves": [{"step": "up"}]}),
        ("POST", "/leave", None),
        ("POST", "/house", None),
        ("POST", "/rematch", None),
        ("POST", "/seats", {"invite": "a guess"}),
        ("DELETE", "/seats/1", None),
    ],
)
def test_somebody_elses_play_is_not_found(arcade, guest, method, path, body):
    play, other = guest.deal("blinks"), arcade.guest()
    assert other.send(method, f"/plays/{play['id']}{path}", json=body).status == 404
    other.deal("simon")
    assert other.send(method, f"/plays/{play['id']}{path}", json=body).status == 404
    assert guest.read(play) == play


def test_an_idempotency_key_gets_the_same_play_for_its_sender_alone(arcade, guest):
    def deal(client, game="simon"):
        return client.post("/plays", {"game": game}, headers={"Idempotency-Key": "k" * 200})

    assert deal(guest).ok(201) == deal(guest).ok(201) != deal(arcade.guest()).ok(201)
    assert deal(guest, "tiles").refusal == (422, "key_reused")


def test_own_plays_are_listed_newest_first_in_pages(arcade, guest):
    dealt = []
    for game in ("simon", "tiles", "simon", "simon"):
        guest.wait(10)
        dealt.append(guest.deal(game)["id"])
    guest.leave({"id": dealt[2]})

    def listed(query):
        found = guest.get(f"/plays?{query}").ok()
        return [dealt.index(play["id"]) for play in found["plays"]], found["next_page"]

    assert listed("game=&status=") == ([3, 2, 1, 0], None)
    assert listed("game=simon&status=playing") == ([3, 0], None)
    assert listed("per_page=3") == ([3, 2, 1], 2)
    assert listed("per_page=3&page=2") == ([0], None)
    assert arcade.guest().get("/plays").ok()["plays"] == []


def test_a_stream_has_the_play_now_and_after_each_move(guest):
    play = guest.deal("4096")
    events = guest.events(f"/plays/{play['id']}/events")
    assert next(events) == play
    moved = guest.move(play, RIGHT)
    assert next(events) == moved
    events.close()


def test_no_reply_shows_a_step_of_a_later_round(guest):
    play = guest.deal("simon")
    for length in range(1, 5):
        assert len(play["view"]["sequence"]) == length
        assert set(play["view"]) == {"sequence", "position", "mistakes"}
        play = guest.repeat_rounds(play, 1)


def test_a_clock_that_is_set_back_does_no_harm(arcade, guest):
    play = guest.repeat_rounds(guest.deal("simon"), 2)
    guest.wait(-3_600_000)
    assert guest.move(play, {"again": True})["ranked"]
    arcade.command("verify")


def test_limits_on_counts_hold_unless_they_are_lifted(open_arcade, monkeypatch):
    monkeypatch.setattr(limits, "MAX_MOVES_PER_PLAY", 2)
    monkeypatch.setattr(limits, "MAX_PLAYS_PER_GUEST", limits.Cap(1))
    limited, free = open_arcade().guest(), open_arcade(rate_limits="off").guest()
    three = [{"again": True}] * 3
    assert limited.try_moves(limited.deal("simon"), *three).refusal == (422, "too_many_moves")
    assert limited.post("/plays", {"game": "simon"}).refusal == (429, "too_many_plays")
    assert [free.move(free.deal("simon"), *three)["turn"] for _ in range(2)] == [3, 3]


def test_a_flood_of_moves_is_told_when_to_come_back(guest, monkeypatch):
    monkeypatch.setattr(limits, "MOVE_REQUESTS_PER_PLAYER", limits.Rate("moves", 2, 60))
    play = guest.slide(guest.deal("4096"), 2)
    answer = guest.try_moves(play, DOWN)
    assert answer.refusal == (429, "too_many_requests")
    assert 0 < int(answer.headers["Retry-After"]) <= 60
