"""Moves that lose a race with another device are kept until their player chooses."""

import json

import pytest
from playwright.sync_api import expect

from tests.support import solvers
from tests.support.visitor import NOTHING_KEPT

MINE, OTHER = "[data-part=mine]", "[data-part=other]"


def go_two_ways(visitor, count=3):
    """Makes one move elsewhere, and others offline. Returns the server's play, and these moves."""
    play = visitor.api.slide(visitor.api.deal("4096"), 12)
    visitor.open_play(play).context.set_offline(True)
    other = visitor.api.slide(play, 1)
    return other, visitor.slide_4096(count, avoid=visitor.api.stored_moves(play)[-1]["slide"])


def reopen(visitor, path):
    """Closes the tab while it is offline, and opens another."""
    visitor.page.close()
    visitor.context.set_offline(False)
    visitor.page = visitor.context.new_page()
    return visitor.open(path)


def test_a_move_on_a_stale_board_can_give_way_to_the_other_window(visitor):
    play = visitor.api.move(visitor.open("/play/4096").stored_play(), {"slide": "down"})
    visitor.press("ArrowRight")
    expect(visitor(OTHER)).to_contain_text("You give up the 1 move made here.")
    expect(visitor.button("Keep the other")).to_be_enabled()
    visitor.press("ArrowLeft", "Space", "Enter")
    visitor.button("Keep the other").click()
    expect(visitor(".preview")).to_have_count(0)
    assert (visitor.stored_play(), visitor.shown_4096()) == (play, play["view"]["cells"])
    visitor.slide_4096(2)
    assert visitor.stored_play()["view"]["cells"] == visitor.shown_4096()
    assert visitor.stored_play()["turn"] == 3


@pytest.mark.slow
@pytest.mark.parametrize("tab", ["stays open", "is closed"])
def test_thirty_offline_moves_go_on_as_practice_and_the_other_game_keeps_its_score(
    visitor, name, tab
):
    api = visitor.api.sign_up(name)
    other, made = go_two_ways(visitor, 30)
    cells = visitor.shown_4096()
    if tab == "is closed":
        reopen(visitor, "/").link("Choose a board").click()
    visitor.context.set_offline(False)
    expect(visitor(MINE)).to_contain_text(f"other game ends with its score of {other['score']}.")
    assert (visitor.shown_4096(MINE), visitor.shown_4096(OTHER)) == (cells, other["view"]["cells"])
    assert api.read(other) == other

    visitor.button("Keep mine").click()
    expect(visitor("#occasion")).to_have_text("Practice: no rank")
    practice = visitor.stored_play()
    assert api.stored_moves(practice) == api.stored_moves(other)[:12] + made
    assert visitor.shown_4096() == practice["view"]["cells"] == cells
    assert api.read(other)["status"] == "over"
    assert api.board("4096")["me"]["score"] == other["score"]


@pytest.mark.slow
def test_a_choice_that_is_put_off_is_asked_again_and_only_of_its_player(visitor, name):
    visitor.api.sign_up(name)
    other, made = go_two_ways(visitor)
    visitor.context.set_offline(False)
    visitor.button("Decide later").click()
    expect(visitor(".preview")).to_have_count(0)
    visitor.slide_4096(1)
    visitor.page.goto("about:blank")
    visitor.api.post("/logout")
    assert visitor.open("/play/4096").kept_moves().count(made) == 1
    expect(visitor("#conflict")).to_be_hidden()
    visitor.page.goto("about:blank")
    visitor.api.log_in(name).ok()
    visitor.open("/play/4096").button("Keep mine").click()
    expect(visitor("#occasion")).to_have_text("Practice: no rank")
    assert visitor.api.stored_moves(visitor.stored_play())[12:] == made
    assert visitor.api.read(other)["turn"] == 14


@pytest.mark.slow
def test_two_offline_tabs_both_keep_their_moves_when_they_are_closed(visitor):
    play = visitor.open("/play/4096").stored_play()
    tab = visitor.new_tab().open_play(play)
    visitor.context.set_offline(True)
    made = [visitor.slide_4096(2, avoid="down"), tab.slide_4096(3, avoid="right")]
    tab.page.close()
    reopen(visitor, "/play/4096").button("Keep mine").click()
    expect(visitor("#occasion")).to_have_text("Practice: no rank")
    plays = (play, visitor.stored_play())
    assert sorted(map(visitor.api.stored_moves, plays), key=len) == made


@pytest.mark.slow
def test_a_choice_in_one_tab_closes_the_question_in_another(visitor):
    other, _ = go_two_ways(visitor)
    visitor.context.set_offline(False)
    tab = visitor.new_tab().open_play(other)
    expect(tab("#conflict")).to_be_visible()
    visitor.button("Keep the other").click()
    expect(tab("#conflict")).to_be_hidden()
    assert tab.api.read(other) == other


@pytest.mark.slow
def test_a_win_offline_outlasts_a_giving_up_elsewhere_and_claims_no_rank(visitor):
    play = visitor.open("/play/pipes").stored_play()
    visitor.context.set_offline(True)
    visitor.turn_pipes(solvers.solve_pipes(play["view"]))
    visitor.api.leave(play)
    visitor.context.set_offline(False)
    expect(visitor(MINE)).to_contain_text("Won")
    expect(visitor(MINE)).to_contain_text("The other game stays as it ended.")
    visitor.button("Keep mine").click()
    expect(visitor("[data-part=standing]")).to_have_text("Practice: no rank.")
    assert visitor.stored_play()["status"] == "won"


@pytest.mark.slow
def test_moves_that_release_1_0_kept_are_shown_on_the_board_they_began_from(visitor):
    shared = visitor.api.move(visitor.api.deal("4096"), {"slide": "down"})
    visitor.api.move(shared, {"slide": "up"})
    kept = json.dumps({"turn": 1, "moves": [{"slide": "right"}], "at": 1})
    visitor.open("/").page.evaluate(
        "([id, kept]) => localStorage.setItem(`afterglow:outbox:${id}`, kept)", [shared["id"], kept]
    )
    expect(visitor.open("/play/4096")(MINE)).to_contain_text("and 1 move more")
    assert visitor.shown_4096(MINE) == shared["view"]["cells"]
    visitor.button("Keep mine").click()
    expect(visitor("#occasion")).to_have_text("Practice: no rank")
    visitor.wait_for(NOTHING_KEPT)
    stored = visitor.api.stored_moves(visitor.stored_play())
    assert stored == [{"slide": "down"}, {"slide": "right"}]
