"""What the home page, a "Beat this" page and a profile say about results."""

import html
import re

import pytest

from tests.support.arcade import HOUR_MS


def text_of(client, path):
    return " ".join(html.unescape(re.sub(r"<[^>]+>", "", client.web.get(path).text)).split())


def attempt(client, challenge, rounds):
    return client.score_in_simon(rounds, rival=challenge["id"])


def test_both_rivals_see_the_result_and_the_tally_and_a_rematch_evens_it(arcade, ada, guest):
    bo, challenge = arcade.member("<Bo>"), ada.score_in_simon(2)
    link = f"/beat/simon/{challenge['id']}"
    attempt(bo, challenge, 1)
    best = attempt(bo, challenge, 5)
    for path in ("/", link):
        assert "<Bo> beat you by 3." in text_of(ada, path)
        assert "You trail 0–1" in text_of(ada, path)
        assert f"/play/simon?rival={best['id']}" in ada.web.get(path).text
        assert "You beat Ada by 3." in text_of(bo, path)
    assert "<Bo> Best of 2 tries 5 Replay" in text_of(guest, link)
    attempt(ada, best, 6)
    assert "Ada beat you by 1.Simon · Level at 1–1 Rematch?" in text_of(bo, "/")


def test_unfinished_abandoned_and_ones_own_attempts_are_no_results(ada, guest):
    challenge = ada.score_in_simon(2)
    attempt(ada, challenge, 3)
    guest.repeat_rounds(guest.deal("simon", rival=challenge["id"]), 3)
    guest.leave(guest.deal("simon", rival=challenge["id"]))
    assert "Rivals" not in text_of(ada, "/")
    assert "Results" not in text_of(ada, f"/beat/simon/{challenge['id']}")


def test_a_guests_rivalries_pass_to_the_account_and_go_with_it(arcade, ada, guest):
    arcade.member("Bo")
    attempt(ada, guest.score_in_simon(1), 2)
    attempt(guest, ada.score_in_simon(2), 2)
    assert "You and a guest drew." in text_of(ada, "/")
    guest.log_in("Bo").ok()
    assert "You and Bo drew.Simon · You lead 1–0, with 1 draw" in text_of(ada, "/")
    arcade.command("user", "delete", "Bo", "--yes")
    assert "Rivals" not in text_of(ada, "/")


def test_a_game_with_no_score_challenges_nobody(ada, guest):
    left = ada.leave(ada.deal("tiles"))
    page = text_of(guest, f"/beat/tiles/{left['id']}")
    assert "No score to beat" in page
    assert "0 points" not in page
    assert "Beat this" not in text_of(ada, f"/replay/tiles/{left['id']}")


def test_a_guest_has_a_trend_for_each_mode(guest):
    for rounds in (1, 3, 4, 6):
        guest.wait(24 * HOUR_MS)
        guest.score_in_simon(rounds)
    guest.score_in_simon(2, daily=True)
    guest.score_in_simon(7, practice=True)
    page = text_of(guest, "/profile")
    assert "SimonStrict 6Best" in page
    assert "5 Mar 20264 games8 Mar 2026" in page
    assert "The last 2 average 5 steps. That is up 3 on the 2 before." in page
    assert "SimonDaily challenge 2Best" in page


def test_practice_is_called_so_on_its_link_and_under_continue(ada, guest):
    for practice in (False, True):
        play = ada.solve(ada.deal("pipes", practice=practice))
        assert ("as practice" in text_of(guest, f"/beat/pipes/{play['id']}")) == practice
        ada.slide(ada.deal("4096", practice=practice), 3)
        assert ("Practice" in text_of(ada, "/")) == practice


@pytest.mark.parametrize("hiding", ["remove", "ban"])
def test_a_hidden_score_leaves_its_link_its_replay_and_rivals(arcade, ada, guest, hiding):
    bo, sent = arcade.member("Bo"), ada.score_in_simon(7)
    tried = attempt(bo, sent, 1)
    assert "Ada beat you by 6." in text_of(bo, "/")
    arcade.command(
        *(("score", "remove", "Ada", sent["id"]) if hiding == "remove" else ("user", "ban", "Ada"))
    )
    assert "Rivals" not in text_of(bo, "/")
    assert bo.read(tried)["rival"] is None
    for page in ("beat", "replay"):
        assert guest.web.get(f"/{page}/simon/{sent['id']}").status_code == 404
    assert bo.post("/plays", {"game": "simon", "rival": sent["id"]}).refusal == (
        422,
        "no_such_rival",
    )


def test_a_banned_friends_result_is_hidden_until_the_ban_is_lifted(arcade, ada):
    sent = ada.score_in_simon(1)
    attempt(arcade.member("Bo"), sent, 4)
    for command, is_shown in (("ban", False), ("unban", True)):
        arcade.command("user", command, "Bo")
        for path in ("/", f"/beat/simon/{sent['id']}"):
            assert ("beat you by 3" in text_of(ada, path)) == is_shown
