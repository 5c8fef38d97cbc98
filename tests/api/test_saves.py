import pytest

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


def test_only_a_third_move_or_save_displaces_a_save(ada):
    first = ada.slide(ada.deal("4096"), 4)
    second = ada.slide(ada.deal("4096"), 2)
    assert ada.get("/saves/4096").ok()["id"] == first["id"]
    ada.slide(second, 1)
    first = ada.slide(first, 1)
    assert ada.get("/saves/4096").ok()["id"] == second["id"]
    assert save(ada, first).ok() == ada.get("/saves/4096").ok() == first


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
