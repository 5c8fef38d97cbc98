import pytest

from tests.support.playing import FINISHERS


def replay(client, play):
    return client.get(f"/plays/{play['id']}/replay")


def last_view(document):
    view = dict(document["opening"])
    for step in document["moves"]:
        view |= step["changes"]
    return view


@pytest.mark.parametrize("game", FINISHERS)
def test_a_finished_plays_replay_is_public_and_ends_where_the_play_did(arcade, ada, guest, game):
    play = FINISHERS[game](ada)
    document = replay(guest, play).ok()
    shared = {name: value for name, value in last_view(document).items() if name != "draws"}
    assert shared == {name: play["view"][name] for name in shared}
    assert (document["moves"][-1]["score"], document["moves"][-1]["status"]) == (
        play["score"],
        play["status"],
    )
    assert sum("event" not in step["move"] for step in document["moves"]) == play["turn"]
    assert document["players"][0] == "Ada"
    assert "Plays that differ: 0" in arcade.command("verify").stdout


def test_an_unfinished_play_is_private_until_it_is_on_a_board_and_then_spoils_nothing(
    arcade, guest
):
    other = arcade.guest()
    play = guest.repeat_rounds(guest.deal("simon"), 3)
    play = guest.move(play, *({"press": pad} for pad in play["view"]["sequence"][:2]))
    assert replay(other, play).refusal == (404, "no_such_replay")
    guest.sign_up("Ada")
    document = replay(other, play).ok()
    assert len(document["moves"]) == 1 + 2 + 3
    assert last_view(document)["sequence"] == play["view"]["sequence"][:3]
    guest.repeat_rounds(guest.deal("simon"), 4)
    assert replay(other, play).status == 404


def test_an_unfinished_duel_on_a_board_hides_its_next_step(ada, guest):
    play = ada.answer_duel(ada.answer_duel(ada.deal("blinks"), 1), 2)
    assert last_view(replay(guest, play).ok())["sequence"] == play["view"]["sequence"][:3]


def test_a_deleted_accounts_replays_are_gone(arcade, ada, guest):
    play = ada.score_in_simon(2)
    arcade.command("user", "delete", "Ada", "--yes")
    assert replay(guest, play).status == 404


@pytest.mark.parametrize("game", [game for game in FINISHERS if game != "blinks"])
def test_beat_this_deals_the_very_same_game_unranked(arcade, ada, game):
    bo, original = arcade.member("Bo"), FINISHERS[game](ada)
    copy = FINISHERS[game](bo, rival=original["id"])
    assert (copy["view"], copy["score"]) == (original["view"], original["score"])
    assert (copy["ranked"], copy["unranked_reason"]) == (False, "known_deal")
    assert copy["rival"] == {"play": original["id"], "username": "Ada", "score": original["score"]}
    assert bo.ranking(game, f"mode={copy['mode']}") == [("Ada", original["score"])]


def test_an_unfinished_play_is_dealt_to_nobody_not_even_its_player(ada, guest):
    play = ada.repeat_rounds(ada.deal("simon"), 2)
    for client in (ada, guest):
        assert client.post("/plays", {"game": "simon", "rival": play["id"]}).refusal == (
            422,
            "no_such_rival",
        )
