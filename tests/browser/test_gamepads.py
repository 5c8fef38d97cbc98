"""A standard gamepad works every game, and the pages around them."""

import pytest
from playwright.sync_api import expect

from tests.support import solvers
from tests.support.mats import plug_in_gamepad, wake
from tests.support.visitor import DESKTOP, PHONE

pytestmark = pytest.mark.slow


def walk_to(visitor, gamepad, selector):
    """Steers the focus toward an element, as somebody who sees both would."""
    for _ in range(20):
        way = visitor(selector).evaluate("""(goal) => {
          const [to, at] = [goal, document.activeElement].map((each) => each.getBoundingClientRect());
          if (goal === document.activeElement) return null;
          if (to.top >= at.bottom - 2) return "down";
          if (to.bottom <= at.top + 2) return "up";
          return to.left > at.left ? "right" : "left";
        }""")
        if way is None:
            return
        gamepad.step(way)
    raise AssertionError(f"The focus never reached {selector}")


def test_from_the_home_page_into_4096_where_starting_anew_asks_first(visit):
    visitor = visit(size=DESKTOP)
    gamepad = plug_in_gamepad(visitor, "/")
    walk_to(visitor, gamepad, ".window[href$='4096']")
    with visitor.page.expect_navigation():
        gamepad.perform((["a"], 0))
    visitor.settle()
    loaded = "performance.getEntriesByType('resource').some(({ name }) => name.includes('gamepad'))"
    assert not visitor.page.evaluate(loaded)
    wake(visitor, gamepad)
    gamepad.step("stick-right", "down")
    first = visitor.stored_play()
    assert first["turn"] == 2
    gamepad.step("select")
    expect(visitor.button("Go on")).to_be_focused()
    gamepad.step("b")
    assert visitor.play_id == first["id"]
    gamepad.step("y", "right", "a")
    expect(visitor("#toast")).to_contain_text("kept under Load Game")
    assert visitor.play_id != first["id"]
    assert visitor.api.read(first)["status"] == "playing"


def test_a_tile_slides_and_comes_back(visit):
    visitor = visit()
    gamepad = plug_in_gamepad(visitor, "/play/tiles")
    cells = visitor.stored_play()["view"]["cells"]
    gamepad.step("right" if cells.index(0) % 3 else "left", "b")
    play = visitor.stored_play()
    assert (play["turn"], play["view"]["cells"]) == (2, cells)


def test_pipelines_by_cursor_with_an_undo_and_then_the_result_card(visit):
    visitor = visit(size=PHONE)
    gamepad = plug_in_gamepad(visitor, "/play/pipes")
    play = visitor.stored_play()
    gamepad.step("a")
    for number, move in enumerate(solvers.solve_pipes(play["view"])):
        walk_to(visitor, gamepad, f".stage .cell:nth-child({move['rotate'] + 1})")
        gamepad.step(*(["a", "b", "a"] if number == 0 else ["a"]))
    expect(visitor.button("Play again")).to_be_focused()
    assert visitor.stored_play()["score"] == 10_000
    gamepad.step("down")
    expect(visitor.button("Play again")).not_to_be_focused()
    walk_to(visitor, gamepad, "#result [data-new-game]")
    gamepad.step("a")
    expect(visitor("#result")).to_be_hidden()
    gamepad.step("start")
    walk_to(visitor, gamepad, "#mode")
    gamepad.step("a", "down")
    walk_to(visitor, gamepad, "[data-mode=medium]")
    gamepad.step("a")
    expect(visitor(".stage .cell")).to_have_count(49)


@pytest.mark.parametrize(
    ("game", "pads"),
    [("simon", ["up", "right", "left", "down"]), ("keybeats", ["left", "up", "right", *"xyb"])],
)
def test_a_starts_a_memory_game_and_each_pad_has_a_button(visit, game, pads):
    visitor = visit()
    gamepad = plug_in_gamepad(visitor, f"/play/{game}")
    gamepad.step("a")
    visitor.in_phase("listening")
    gamepad.step(pads[visitor.stored_play()["view"]["sequence"][0]])
    assert visitor.stored_play()["score"] > 0


def test_a_song_starts_holds_a_lane_and_pauses(visit):
    visitor = visit().knowing_holds()
    gamepad = plug_in_gamepad(visitor, "/play/keybeats?mode=song")
    expect(visitor("#cover")).to_be_visible()
    gamepad.step("a")
    expect(visitor("#pause")).to_be_enabled()
    gamepad.perform((["l", "b"], 5))
    assert visitor(".pad").evaluate_all("(pads) => pads.map((pad) => +pad.matches('.lit'))") == [
        1,
        0,
        0,
        0,
        1,
        0,
    ]
    gamepad.step("start")
    expect(visitor("#cover")).to_contain_text("Go on")


def test_a_duel_starts_from_its_lobby_and_takes_the_stick(visit):
    visitor = visit()
    gamepad = plug_in_gamepad(visitor, "/play/blinks")
    walk_to(visitor, gamepad, "[data-start=house]")
    gamepad.step("a")
    expect(visitor("#status")).to_have_text("Go!")
    play = {"id": visitor.play_id}
    gamepad.step("stick-" + visitor.api.read(play)["view"]["sequence"][0])
    assert visitor.api.read(play)["turns"][0] == 1
