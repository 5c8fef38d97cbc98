"""The frame on a phone, the puzzles' gestures and pictures, and endings."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.test_saves import choose_file, photo, picture_of
from tests.support import playing, solvers
from tests.support.server import Server
from tests.support.visitor import DESKTOP, PHONE

pytestmark = pytest.mark.slow

SMALL = (320, 568)
RECORD_PHONE = """
Object.assign(window, { buzzes: [], shared: [] });
navigator.vibrate = (pattern) => buzzes.push(pattern);
navigator.share = async (message) => shared.push(message);
"""


@pytest.fixture
def phone(visit):
    visitor = visit(size=SMALL, has_touch=True)
    visitor.context.add_init_script(RECORD_PHONE)
    return visitor


def centre(locator):
    box = locator.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def swipe(visitor, start, across, down):
    session = visitor.context.new_cdp_session(visitor.page)
    for kind, share in (("touchStart", 0), ("touchMove", 0.5), ("touchMove", 1)):
        point = {"x": start[0] + share * across, "y": start[1] + share * down}
        session.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [point]})
    session.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})


def test_a_phone_has_few_controls_in_view_and_the_rest_one_tap_away(phone):
    for game in ("simon", "keybeats", "tiles", "pipes", "4096"):
        controls = phone.open(f"/play/{game}")(".controls :is(button, input):visible")
        assert controls.count() <= 5
        expect(phone.button("Menu")).to_be_in_viewport(ratio=1)
    expect(phone("kbd:visible")).to_have_count(0)
    phone.press("Shift")
    expect(phone("kbd").first).to_be_visible()
    phone.button("Classic").tap()
    phone.button("Full board").tap()
    expect(phone("#status")).to_have_text("Never let the board fill up.")
    expect(phone("#modes")).to_be_hidden()


def test_a_swipe_beside_the_board_counts_ends_the_cue_and_vibrates_until_switched_off(phone):
    play = phone.open("/play/4096").stored_play()
    expect(phone(".first-move")).to_have_count(1)
    phone("h1").tap()
    for across, down in ((60, 0), (-60, 0), (0, -60)):
        swipe(phone, centre(phone("#status")), across, down)
    assert phone.stored_play()["turn"] >= 2
    assert phone.page.evaluate("[scrollY, buzzes.length > 0]") == [0, True]
    phone.button("Menu").tap()
    phone.page.get_by_label("Vibration").uncheck()
    phone.open_play(play).slide_4096(2)
    assert phone.page.evaluate("buzzes") == []
    expect(phone(".first-move")).to_have_count(0)


def test_a_drag_pushes_a_row_as_its_single_slides(phone):
    cells = phone.open("/play/tiles?mode=hard").stored_play()["view"]["cells"]
    blank = cells.index(0)
    step = 1 if blank % 5 < 3 else -1
    slid = [blank + step, blank + 2 * step]
    swipe(phone, centre(phone(f'[data-tile="{cells[slid[-1]]}"]')), -40 * step, 0)
    assert phone.api.stored_moves(phone.stored_play()) == [{"slide": cell} for cell in slid]
    phone.button("Undo").tap()
    assert phone.stored_play()["view"]["cells"] == cells


def test_a_pipe_turns_back_and_is_settled_and_the_flag_is_dry(visitor):
    view = visitor.open("/play/pipes?mode=large").stored_play()["view"]
    cell = next(each for each in range(81) if each not in (view["start"], view["end"]))
    pipe = visitor(".cell").nth(cell)
    expect(visitor(".cell.end.wet")).to_have_count(0)
    pipe.click(button="right")
    expect(pipe.locator("svg")).to_have_css("rotate", "-90deg")
    pipe.click(modifiers=["Shift"])
    pipe.press("Shift+Space")
    expect(pipe.locator("svg")).to_have_css("rotate", "-270deg")
    pipe.hover()
    visitor.page.mouse.down()
    expect(pipe).to_have_attribute("aria-label", re.compile("settled"))
    visitor.page.mouse.up()
    visitor.open_play(visitor.stored_play())
    pipe.click()
    assert visitor.api.stored_moves(visitor.stored_play()) == [{"rotate": cell}] * 9
    pipe.press("m")
    pipe.press("Space")
    expect(visitor.stat("Moves")).to_have_text("10")
    pipe.click(button="right")
    visitor.button("Undo").click()
    expect(visitor.stat("Moves")).to_have_text("10")


def test_settled_pipes_stay_settled_when_a_hint_leads_into_practice(visitor):
    visitor.open("/play/pipes")(".cell:not(.start, .end)").first.press("m")
    visitor.button("Hint").click()
    visitor.button("Show a hint").click()
    visitor(".hint-mark").wait_for()
    expect(visitor(".cell.settled")).to_have_count(1)


def test_a_best_is_celebrated_below_the_board_shared_and_then_shown_beside_the_score(phone):
    moves = solvers.solve_tiles(phone.open("/play/tiles").stored_play()["view"])
    expect(phone.stat("Best")).to_have_text("\N{EN DASH}")
    phone.slide_tiles(moves, tap=True)
    phone(".sparks").wait_for(state="attached")
    expect(phone.page.get_by_role("img", name="3 of 3 stars")).to_be_visible()
    expect(phone("#result")).to_contain_text(f"22 moves in {phone.stat('Time').text_content()}.")
    board, card = phone(".tray").bounding_box(), phone("#result").bounding_box()
    assert 0 < board["y"] < board["y"] + board["height"] <= card["y"]
    phone.button("Beat this").tap()
    assert phone.page.evaluate("shared")[0]["url"].endswith(f"/beat/tiles/{phone.play_id}")
    expect(phone.open("/play/tiles").stat("Best")).to_have_text("10,000")


def test_a_phone_on_its_side_shows_the_whole_card_and_the_whole_replay(visit):
    phone = visit(size=(667, 320), has_touch=True)
    play = playing.tiles(phone.api)
    expect(phone.open_play(play)("#result")).to_contain_text("Personal best")
    expect(phone.link("Replay")).to_be_in_viewport(ratio=1)
    phone.open(f"/replay/tiles/{play['id']}")
    for part in (phone(".tray"), phone.link("Beat this")):
        expect(part).to_be_in_viewport(ratio=1)


def test_a_challenges_own_page_shares_it_since_an_app_has_no_address_bar(phone):
    path = f"/beat/pipes/{playing.pipes(phone.api)['id']}"
    phone.open(path).button("Share").tap()
    assert phone.page.evaluate("shared")[0]["url"].endswith(path)


def test_an_abandoned_game_offers_no_challenge(visitor):
    play = visitor.api.leave(visitor.api.deal("pipes"))
    expect(visitor.open_play(play)("#result")).to_contain_text("Left unsolved")
    expect(visitor.button("Beat this")).to_be_hidden()
    expect(visitor.open(f"/replay/pipes/{play['id']}").link("Beat this")).to_be_hidden()


def test_4096_has_undo_in_practice_alone_and_leaves_no_game_behind(visit):
    visitor = visit(size=DESKTOP)
    visitor.open("/play/4096").press("u")
    expect(visitor("#toast")).to_have_text("Only a practice game has undo.")
    visitor.button("Practice").click()
    expect(visitor.button("Undo")).to_be_visible()
    made, first_id = visitor.slide_4096(2), visitor.play_id
    cells = visitor.shown_4096()
    visitor.slide_4096(2)
    visitor.press("u", "u")
    assert visitor.shown_4096() == cells
    made += visitor.slide_4096(1)
    visitor.wait_for("(id) => !location.href.includes(id)", first_id)
    play = visitor.stored_play()
    assert visitor.api.stored_moves(play) == made
    assert visitor.shown_4096() == play["view"]["cells"]
    visitor.wait_for(
        "async (id) => !(await (await fetch('/api/v1/plays')).text()).includes(id)", first_id
    )


def test_cancel_keeps_the_old_picture_and_a_typed_url_is_not_ignored(visitor):
    def deal(button):
        before = visitor.play_id
        visitor.button(button).click()
        visitor.wait_for("(id) => !location.href.includes(id)", before)

    visitor.open("/play/tiles").button("Picture").click()
    visitor.button("A coral reef").click()
    deal("Play this picture")
    choose_file(visitor, photo())
    expect(visitor("#chooser img")).to_have_attribute("alt", "Your picture")
    visitor.page.get_by_label("A picture’s URL").fill("my holiday")
    visitor.button("Play this picture").click()
    expect(visitor("#toast")).to_contain_text("not a URL")
    visitor.button("Cancel").click()
    deal("New Game")
    assert "reef.svg" in picture_of(visitor)


def test_play_this_picture_fetches_a_typed_url(visit, tmp_path, docs_url):
    with Server(tmp_path, workers=1, picture_url_allow="127.0.0.1/32") as site:
        visitor = visit(site).open("/play/tiles")
        visitor.choose("Picture")
        visitor.page.get_by_label("A picture’s URL").fill(f"{docs_url}/home.png")
        visitor.button("Play this picture").click()
        visitor.wait_for("document.querySelector('.stage .tray').style.cssText.includes('/api/')")
        assert visitor.stored_play()["picture"]["url"] in picture_of(visitor)


def test_a_photo_is_fetched_again_and_kept_by_a_second_devices_new_game(visit, name):
    laptop, second = visit(), visit(size=PHONE, host="127.0.0.1")
    laptop.api.sign_up(name)
    choose_file(laptop.open("/play/tiles"), photo())
    laptop.button("Play this picture").click()
    laptop.wait_for("document.querySelector('.stage .tray').style.cssText.includes('/api/')")
    play = laptop.stored_play()
    second.api.log_in(name).ok()
    second.context.route("**/pictures/*", lambda route: route.abort())
    expect(second.open_play(play)(".no-picture")).to_have_count(1)
    second.context.unroute("**/pictures/*")
    expect(second(".no-picture")).to_have_count(0)
    second.button("Menu").click()
    second.button("New Game").click()
    second.wait_for("(id) => !location.href.includes(id)", play["id"])
    assert second.stored_play()["picture"] == play["picture"]


def test_the_games_stay_in_view_beside_a_long_list_on_the_home_page(visit):
    visitor = visit(size=DESKTOP)
    for game in ("simon", "keybeats"):
        visitor.api.repeat_rounds(visitor.api.deal(game), 1)
    challenge = playing.game4096(visitor.api)
    visitor.api.slide(visitor.api.deal("4096"), 3)
    playing.game4096(visit().api, rival=challenge["id"])
    expect(visitor.open("/")(".building")).to_be_in_viewport(ratio=0.99)
