"""Hints, retries and solutions, as a player meets them."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.test_offline import SPARES
from tests.support import playing, solvers
from tests.support.server import Server

pytestmark = pytest.mark.slow
PRACTICE = "Practice: no rank"


def test_hints_ask_first_and_then_solve_the_board_at_par(visitor):
    ranked = visitor.api.deal("tiles")
    visitor.open_play(ranked).button("Hint").click()
    visitor.button("Not now").click()
    assert (visitor.stored_play(), visitor.page.workers) == (ranked, [])
    visitor.button("Hint").click()
    visitor.button("Show a hint").click()
    for turn in range(ranked["view"]["par"]):
        if turn:
            expect(visitor(".hint-mark")).to_have_count(0)
            visitor.button("Hint").click()
        way = visitor(".hint-mark").get_attribute("data-way")
        expect(visitor("#status")).to_have_text(re.compile(rf"Hint: slide tile \d {way}\."))
        visitor.press(f"Arrow{way.title()}")
    solved = visitor.stored_play()
    assert (solved["score"], solved["unranked_reason"]) == (10_000, "practice")
    assert (visitor.api.read(ranked)["status"], len(visitor.page.workers)) == ("over", 1)


def test_the_card_and_the_replay_lead_to_the_solution_and_back_into_the_deal(visitor):
    dealt = visitor.api.deal("pipes")
    moves = solvers.solve_pipes(dealt["view"])
    visitor.api.wait(1000)
    done = visitor.api.move(dealt, *moves[:1] * 4, *moves)
    visitor.open_play(done).button("Try this deal again").click()
    expect(visitor("#occasion")).to_have_text(PRACTICE)
    assert visitor.stored_play()["view"] == dealt["view"]
    visitor.open_play(done).link("Best solution").click()
    expect(visitor("#status")).to_contain_text(f"{len(moves)} moves")
    visitor.press("End")
    expect(visitor.stat("Moves")).to_have_text(str(len(moves)))
    expect(visitor(".tray")).to_have_attribute("data-status", "won")
    visitor.open(f"/replay/pipes/{done['id']}").press("ArrowRight", "ArrowRight")
    visitor.button("Try from here").click()
    expect(visitor("#occasion")).to_have_text(PRACTICE)
    assert visitor.api.stored_moves(visitor.stored_play()) == moves[:1] * 2


def test_a_hint_ends_a_try_at_a_rivals_score_and_says_so(visitor):
    attempt = visitor.api.slide(
        visitor.api.deal("4096", rival=playing.game4096(visitor.api)["id"]), 3
    )
    visitor.open_play(attempt).button("Hint").click()
    expect(visitor("#to-practice")).to_contain_text("Your try against your rival ends here")
    visitor.button("Show a hint").click()
    expect(visitor("#status")).to_contain_text("Hint: slide")
    assert (visitor.api.read(attempt)["status"], visitor.stored_play()["turn"]) == ("over", 3)


def test_a_running_daily_has_no_coach(visitor):
    daily = visitor.api.deal("pipes", daily=True)
    expect(visitor.open_play(daily)("#hint")).to_be_hidden()
    visitor.open_play(visitor.api.solve(daily))("#result[open]").wait_for()
    expect(visitor("#try-again:visible, #best-solution:visible")).to_have_count(0)
    visitor.open(f"/replay/pipes/{daily['id']}?solution=1")
    expect(visitor("#occasion")).to_have_text("Replay")
    expect(visitor("#try-from-here")).to_have_count(0)


def test_practice_goes_from_round_to_round_with_no_server(visitor):
    play = visitor.api.deal("simon", practice=True)
    visitor.open_play(play).in_phase("listening")
    visitor.context.set_offline(True)
    for length in (1, 2, 3):
        expect(visitor("#announcer")).to_have_text(re.compile(rf"^([^,]+, ){{{length - 1}}}[^,]+$"))
        for pad in visitor.announced_pads():
            visitor(".pad").nth(pad).dispatch_event("click")
        visitor.in_phase("showing")
    visitor.context.set_offline(False)
    assert visitor.stored_play()["score"] == 3


def test_an_installed_site_gives_hints_with_its_server_gone(visit, tmp_path):
    with Server(tmp_path, workers=1) as site:
        visitor = visit(site, host="127.0.0.1", service_workers="allow").open("/")
        visitor.wait_for(f"{SPARES}.length === 5")
    visitor.open("/play/4096").button("Hint").click()
    expect(visitor("#status")).to_contain_text("Hint: slide")


def test_games_that_a_hint_or_giving_up_has_ended_are_not_offered_offline(visit, tmp_path):
    with Server(tmp_path, workers=1) as site:
        visitor = visit(site, host="127.0.0.1", service_workers="allow").open("/")
        visitor.wait_for(f"{SPARES}.length === 5")
        for _ in range(2):
            visitor.open_play(visitor.api.slide(visitor.api.deal("4096"), 3))
            visitor.wait_for(
                "(id) => Object.keys(localStorage).join().includes(id)", visitor.play_id
            )
        visitor.button("Hint").click()
        visitor.button("Show a hint").click()
        visitor(".hint-mark").wait_for()
        visitor.choose("Load Game")
        visitor("#unfinished li:not([data-current]) [data-part=give-up]").click()
        visitor.button("Give it up").click()
        expect(visitor("#unfinished li")).to_have_count(1)
    visitor.open("/play/4096").choose("Load Game")
    expect(visitor("#unfinished li")).to_have_text([re.compile(PRACTICE)])


def test_with_the_server_out_of_reach_the_coach_says_so_and_the_game_goes_on(visitor):
    def cut_off():
        visitor.context.route("**/api/**", lambda route: route.abort())

    visitor.open("/play/4096").button("Hint").click()
    expect(visitor("#to-practice")).to_be_visible()
    cut_off()
    visitor.button("Show a hint").click()
    expect(visitor("#toast")).to_contain_text("needs a connection")
    expect(visitor("#to-practice")).to_be_hidden()
    visitor.slide_4096(1)
    visitor.context.unroute("**/api/**")
    assert (visitor.stored_play()["turn"], visitor.stored_play()["ranked"]) == (1, True)
    play = visitor.api.deal("pipes", practice=True)
    visitor.open_play(play)
    cut_off()
    visitor.turn_pipes(solvers.solve_pipes(play["view"]))
    expect(visitor("#result")).to_contain_text(PRACTICE)
    visitor.button("Try this deal again").click()
    expect(visitor("#toast")).to_contain_text("needs a connection")
