"""No move is lost, and none is doubled."""

import json

import pytest
from playwright.sync_api import expect

from tests.support import solvers
from tests.support.visitor import ARROWS, NOTHING_KEPT

MOVES = "**/moves"


def slide(visitor, count, play):
    """Plays on from `play` without the server, and returns the board that should result."""
    cells, draws = play["view"]["cells"], play["view"]["draws"]
    for index in range(count):
        way = solvers.next_4096_move({"cells": cells, "draws": draws[index:]}, depth=2)["slide"]
        visitor.press(ARROWS[way])
        cells = solvers.with_new_tile(solvers.slid(cells, way), draws[index])
    return cells


def test_a_reply_that_is_lost_after_the_move_was_stored_doubles_nothing(visit):
    visitor = visit(host="127.0.0.1").open("/play/4096")
    play, lost = visitor.stored_play(), []

    def lose_reply(route):
        lost.append(route.fetch().status)
        route.abort()

    visitor.page.route(MOVES, lose_reply, times=1)
    cells = slide(visitor, 6, play)
    stored = visitor.stored_play()
    assert (lost, stored["turn"], stored["view"]["cells"]) == ([200], 6, cells)
    expect(visitor("#toast")).to_be_empty()


@pytest.mark.slow
def test_ten_seconds_offline_cost_no_move_and_4096_pauses_when_its_draws_run_out(visitor):
    play = visitor.open("/play/4096").stored_play()
    visitor.context.set_offline(True)
    cells = slide(visitor, 64, play)
    visitor.press(*ARROWS.values())
    expect(visitor("#connection")).to_have_text("Reconnecting…")
    expect(visitor("#status")).to_contain_text("Reconnecting")
    visitor.page.wait_for_timeout(10_000)
    visitor.context.set_offline(False)
    stored = visitor.stored_play()
    assert (stored["turn"], stored["view"]["cells"]) == (64, cells)
    expect(visitor("#connection")).to_be_empty()
    slide(visitor, 1, stored)
    assert visitor.stored_play()["turn"] == 65


@pytest.mark.parametrize("path", ["/play/pipes", "/leaderboard"])
def test_moves_that_a_closed_tab_could_not_send_are_delivered_by_any_page(visitor, path):
    play = visitor.open("/play/4096").stored_play()
    visitor.context.set_offline(True)
    cells = slide(visitor, 5, play)
    visitor.page.close()
    visitor.context.set_offline(False)
    visitor.page = visitor.context.new_page()
    visitor.open(path).wait_for(NOTHING_KEPT)
    assert visitor.api.read(play)["view"]["cells"] == cells


def test_a_server_that_answers_503_is_asked_again(visitor):
    play = visitor.open("/play/4096").stored_play()
    visitor.page.route(MOVES, lambda route: route.fulfill(status=503, body="down"), times=3)
    cells = slide(visitor, 3, play)
    assert visitor.stored_play()["view"]["cells"] == cells


@pytest.mark.slow
def test_moves_that_release_1_0_kept_are_sent(visitor):
    play = visitor.api.deal("4096")
    kept = json.dumps({"turn": 0, "moves": [{"slide": "down"}], "at": 1})
    visitor.open("/").page.evaluate(
        "([key, kept]) => localStorage.setItem(key, kept)", [f"afterglow:outbox:{play['id']}", kept]
    )
    visitor.open("/login").wait_for(NOTHING_KEPT)
    assert visitor.api.stored_moves(play) == [{"slide": "down"}]


@pytest.mark.slow
@pytest.mark.parametrize(
    "answer", ["new Response('', { status: 500 })", "new Promise(() => {})"], ids=["500", "none"]
)
def test_a_play_whose_moves_keep_failing_blocks_no_game_and_loses_no_move(visitor, answer):
    play = visitor.api.deal("4096")
    # A route would miss the requests that a closing page sends.
    visitor.context.add_init_script(f"""
      const realFetch = fetch;
      window.fetch = async (url, options) =>
        url.endsWith("{play["id"]}/moves") && !localStorage.isMended ? {answer} : realFetch(url, options);
    """)
    visitor.open_play(play)
    made = visitor.slide_4096(3)
    cells = visitor.shown_4096()
    visitor.button("New Game").click()
    expect(visitor("#toast")).to_contain_text("kept")
    visitor.open("/play/pipes")
    expect(visitor(".cell")).to_have_count(25)
    assert visitor.open_play(play).shown_4096() == cells
    made += visitor.slide_4096(1)
    assert visitor.kept_moves() == [made]
    visitor.page.evaluate("localStorage.isMended = true")
    visitor.open("/").wait_for(NOTHING_KEPT)
    assert visitor.api.stored_moves(play) == made
