import pytest

from app.core.clock import system_clock
from tests.support import solvers

AGAIN = {"again": True}


def save(client, play, game=None):
    return client.send("PUT", f"/saves/{game or play['game']}", json={"play": play["id"]})


def test_a_game_becomes_the_save_at_its_third_move_and_keeps_up(arcade, ada):
    play = ada.slide(ada.deal("4096"), 2)
    assert ada.get("/saves/4096").refusal == (404, "no_save")
    play = ada.slide(play, 3)
    laptop = arcade.guest()
    laptop.log_in("Ada").ok()
    assert laptop.get("/saves/4096").ok() == play


def unfinished(client, game="4096", query=""):
    return [play["id"] for play in client.get(f"/games/{game}/unfinished?{query}").ok()["plays"]]


def test_the_save_is_the_game_last_saved_or_from_its_third_move_last_played(ada):
    first = ada.slide(ada.deal("4096"), 4)
    second = ada.slide(ada.deal("4096"), 2)
    assert ada.get("/saves/4096").ok()["id"] == first["id"]
    second = ada.slide(second, 1)
    assert ada.get("/saves/4096").ok() == second
    first = ada.slide(first, 1)
    assert ada.get("/saves/4096").ok() == first
    assert save(ada, second).ok() == ada.get("/saves/4096").ok() == second


def test_no_game_with_a_move_is_displaced_and_the_newest_move_comes_first(guest):
    first, untouched = guest.slide(guest.deal("4096"), 12), guest.deal("4096")
    other_mode = guest.slide(guest.deal("4096", mode="full-board"), 1)
    daily = guest.slide(guest.deal("4096", daily=True), 3)
    assert unfinished(guest) == [daily["id"], other_mode["id"], first["id"]]
    guest.slide(first, 1)
    guest.leave(daily)
    assert unfinished(guest) == [first["id"], other_mode["id"]]
    assert unfinished(guest, query="mode=full-board") == [other_mode["id"]]
    save(guest.sign_up("Ada"), untouched).ok()
    assert unfinished(guest) == [first["id"], other_mode["id"], untouched["id"]]


@pytest.mark.parametrize(
    ("path", "status"),
    [("chess/unfinished", 404), ("blinks/unfinished", 422), ("4096/unfinished?mode=x", 422)],
)
def test_the_list_needs_a_solo_game_and_one_of_its_modes(guest, path, status):
    assert guest.get(f"/games/{path}").refusal[0] == status


def test_a_game_begun_as_a_guest_is_the_save_on_another_device(arcade, guest):
    play = guest.slide(guest.deal("4096"), 10)
    play = guest.sign_up("Ada").slide(play, 2)
    laptop = arcade.guest()
    laptop.log_in("Ada").ok()
    assert laptop.get("/saves/4096").ok() == play


def test_an_account_keeps_its_ten_newest_of_each_game_for_good(arcade, ada):
    arcade.clock.now_ms = system_clock() - 100 * 86_400_000  # `prune` goes by the real clock.
    plays = [ada.slide(ada.deal("4096"), 1)["id"] for _ in range(12)]
    simon = ada.move(ada.deal("simon"), AGAIN)
    arcade.command("prune")
    assert (unfinished(ada), unfinished(ada, "simon")) == (plays[:1:-1], [simon["id"]])


def test_a_save_has_its_undo_list_and_leaves_the_slot_when_finished(ada):
    dealt = ada.deal("tiles")
    ada.move(dealt, *solvers.solve_tiles(dealt["view"])[:3])
    undone = ada.move(ada.get("/saves/tiles").ok(), *[{"undo": True}] * 3)
    assert undone["view"] == dealt["view"]
    assert ada.try_moves(undone, {"undo": True}).refusal == (422, "nothing_to_undo")
    won = ada.solve(undone)
    assert ada.get("/saves/tiles").status == 404
    assert save(ada, won).refusal == (422, "play_ended")


def test_daily_and_rival_plays_take_the_slot_only_when_asked(ada):
    rival = ada.leave(ada.deal("simon"))
    for fields in ({"daily": True}, {"rival": rival["id"]}):
        play = ada.move(ada.deal("simon", **fields), AGAIN, AGAIN, AGAIN)
        assert ada.get("/saves/simon").status == 404
    assert save(ada, play).ok() == ada.get("/saves/simon").ok()


def test_a_guest_is_told_to_log_in_and_can_then_save_the_same_game(guest):
    play = guest.slide(guest.deal("4096"), 3)
    assert save(guest, play).refusal == guest.get("/saves/4096").refusal == (401, "log_in_first")
    assert save(guest.sign_up("Ada"), play).ok()["view"] == play["view"]


@pytest.mark.parametrize(
    ("game", "slot", "code"), [("simon", "tiles", "wrong_game"), ("blinks", "blinks", "no_saves")]
)
def test_a_slot_takes_only_its_own_game(ada, game, slot, code):
    assert save(ada, ada.deal(game), slot).refusal == (422, code)


def test_somebody_elses_play_cannot_be_saved(ada, guest):
    assert save(ada, guest.deal("simon")).refusal == (404, "no_such_play")


def test_an_unknown_game_is_named_before_a_guest_is_asked_to_log_in(guest):
    assert (guest.get("/saves/chess").status, guest.get("/saves/simon").status) == (404, 401)
