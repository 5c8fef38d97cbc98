import pytest
from playwright.sync_api import expect

from tests.support import solvers
from tests.support.visitor import ARROWS, PHONE


def test_tiles_is_won_by_touch_and_the_missing_tile_fades_in(visit):
    visitor = visit(size=PHONE, has_touch=True).open("/play/tiles")
    expect(visitor(".missing")).to_have_css("opacity", "0")
    visitor.slide_tiles(solvers.solve_tiles(visitor.stored_play()["view"]), tap=True)
    expect(visitor(".missing")).to_have_css("opacity", "1")
    expect(visitor("[data-part=score]")).to_have_text("10,000")
    expect(visitor("#result")).to_contain_text("Personal best")


def test_tiles_takes_arrow_keys_and_undo_with_no_input_dropped(visitor):
    view = visitor.open("/play/tiles?mode=hard").stored_play()["view"]
    blank = view["cells"].index(0)
    for move in solvers.solve_tiles(view)[:12]:
        way = {1: "left", -1: "right", 5: "up", -5: "down"}[move["slide"] - blank]
        visitor.press(ARROWS[way])
        blank = move["slide"]
    visitor.press("u", "Control+z")
    visitor.button("Undo").click()
    expect(visitor("#toast")).to_be_empty()
    visitor.press("u")
    expect(visitor("#toast")).to_have_text("Nothing to undo.")
    expect(visitor.stat("Moves")).to_have_text("9")
    assert visitor.stored_play()["turn"] == 15


def test_numbers_can_be_switched_off_and_the_picture_peeked_at(visitor):
    visitor.open("/play/tiles")
    visitor.page.get_by_label("Numbers").uncheck()
    visitor.page.reload()
    expect(visitor(".piece b")).to_have_count(8)
    expect(visitor(".piece b").first).to_be_hidden()
    visitor.button("Peek").click()
    visitor.wait_for("getComputedStyle(document.querySelector('.tray'), '::after').opacity === '1'")


def test_pipelines_is_won_by_mouse_and_water_reaches_the_end(visitor):
    view = visitor.open("/play/pipes").stored_play()["view"]
    visitor.turn_pipes([{"rotate": view["start"]}, {"rotate": view["end"]}])
    visitor.turn_pipes(solvers.solve_pipes(view))
    expect(visitor("[data-part=score]")).to_have_text("10,000")
    assert visitor(".cell.wet").count() >= solvers.distance(view["start"], view["end"], 5) + 1


def test_pipelines_is_won_by_keyboard_alone(visitor):
    view = visitor.open("/play/pipes").stored_play()["view"]
    visitor.press("ArrowUp")
    cursor = view["start"]
    for move in solvers.solve_pipes(view):
        rows, columns = move["rotate"] // 5 - cursor // 5, move["rotate"] % 5 - cursor % 5
        visitor.press(*["ArrowDown" if rows > 0 else "ArrowUp"] * abs(rows))
        visitor.press(*["ArrowRight" if columns > 0 else "ArrowLeft"] * abs(columns), "Space")
        cursor = move["rotate"]
    expect(visitor.button("Play again")).to_be_focused()
    assert visitor.stored_play()["score"] == 10_000


def test_a_4096_game_is_played_to_its_end_and_the_page_agrees_with_the_server(visitor):
    visitor.open("/play/4096?mode=full-board")
    while visitor(".tray").get_attribute("data-status") == "playing":
        visitor.press(ARROWS[solvers.careless_4096_move({"cells": visitor.shown_4096()})["slide"]])
        visitor.page.wait_for_timeout(45)
    play = visitor.stored_play()
    assert (play["status"], play["ranked"], play["view"]["cells"]) == (
        "lost",
        True,
        visitor.shown_4096(),
    )
    expect(visitor("[data-part=score]")).to_have_text(str(play["score"]))


def test_4096_is_redrawn_only_if_the_servers_board_is_not_the_predicted_one(visit):
    def end_on_another_board(route):
        play = route.fetch().json()
        route.fulfill(json=play | {"status": "lost", "view": play["view"] | {"cells": [8] * 16}})

    def slide():
        visitor.press(ARROWS[solvers.careless_4096_move(visitor.stored_play()["view"])["slide"]])

    visitor = visit(host="127.0.0.1").open("/play/4096")
    slide()
    assert visitor.stored_play()["turn"] == 1
    assert visitor(".piece.new").count() == 1  # A redraw would have cut its animation short.
    visitor.page.route("**/moves", end_on_another_board)
    slide()
    expect(visitor("#result")).to_be_visible()
    assert visitor.shown_4096() == [8] * 16


def test_a_swipe_slides_and_does_not_scroll(visit):
    visitor = visit(size=PHONE, has_touch=True, is_mobile=True).open("/play/4096")
    session = visitor.context.new_cdp_session(visitor.page)
    for steps in ([150, 200, 260, 330], [330, 260, 200, 150]):
        for index, y in enumerate(steps):
            kind = "touchMove" if index else "touchStart"
            session.send(
                "Input.dispatchTouchEvent", {"type": kind, "touchPoints": [{"x": 180, "y": y}]}
            )
        session.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    assert visitor.stored_play()["turn"] == 2
    assert visitor.page.evaluate("scrollY") == 0


@pytest.mark.parametrize("mode", ["classic", "full-board"])
def test_starting_again_in_mid_game_asks_nothing_and_ends_nothing(visitor, mode):
    visitor.open("/play/4096").press("ArrowRight")
    first = visitor.stored_play()
    if mode == "classic":
        visitor.choose("New Game")
    else:
        visitor.choose_mode("Full board")
    expect(visitor("#toast")).to_have_text("Your last game is kept under Load Game.")
    assert (visitor.stored_play()["turn"], visitor.stored_play()["mode"]) == (0, mode)
    assert visitor.api.get("/games/4096/unfinished").ok()["plays"] == [first]


@pytest.mark.slow
def test_quick_taps_on_neighbouring_arrow_buttons_both_count(visit):
    visitor = visit(size=PHONE).open("/play/4096")
    visitor.button("Menu").click()
    visitor.page.get_by_label("Arrow buttons").check()
    visitor.press("Escape")
    # A phone counts quick taps near each other as one double click.
    for count, way in enumerate(("up", "down", "up"), start=1):
        visitor(f"[data-slide={way}]").hover()
        visitor.page.mouse.down(click_count=count)
        visitor.page.mouse.up(click_count=count)
    ways = [move["slide"] for move in visitor.api.stored_moves(visitor.stored_play())]
    assert ways[-2:] == ["down", "up"]
