import re

import pytest
from playwright.sync_api import expect

from tests.bridge.rig import lit_wall
from tests.support.duel import other_than
from tests.support.duel_pages import WASD, press_leave, scan, sequence_at_go, showing_of, tap
from tests.support.server import Server
from tests.support.visitor import ARROWS, PHONE


@pytest.mark.slow
def test_a_whole_duel_in_two_browsers_lights_a_wall_through_the_real_bridge(
    visit, server, name, tmp_path
):
    key = server.add_wall(name)
    with lit_wall(tmp_path, server.url, name, "--key", key) as board:
        host, phone = visit(), visit(size=PHONE, has_touch=True)
        phone.context.add_init_script("window.buzzes = 0; navigator.vibrate = () => ++buzzes;")
        host.open_play(host.api.deal("blinks", wall=key, wait=True))
        board.wait_for("18 18 18")
        expect(host("#invitation")).to_have_attribute("data-url", re.compile("invite="))
        phone.open(host("#invitation").get_attribute("data-url"))

        phone.button("Nickname").click()
        phone("#nickname").fill("Bo")
        phone.button("Save").click()

        first = sequence_at_go(host)
        host.press(*(WASD[way] for way in first))
        tap(phone, sequence_at_go(phone))
        expect(host.stat("Steps")).to_have_text("4")
        assert showing_of(first) in " | ".join(board.changes())

        for lives, lamps in ((2, "08 18 18"), (1, "08 08 18"), (0, "08 08 08")):
            sequence = sequence_at_go(host)
            host.press(ARROWS[other_than(sequence[0])])
            tap(phone, sequence_at_go(phone))
            expect(phone.stat("Lives")).to_have_text(f"{lives} : 3")
            board.wait_for(lamps)
        expect(phone("#result")).to_contain_text("You win!")
        expect(host("#result")).to_contain_text("Bo wins!")
        expect(phone("[data-part=beat]")).to_have_attribute("hidden", "")
        assert phone.page.evaluate("buzzes") == 3 + 3 * 4
        board.wait_for("0D 0A 0D")
        expect(host.stat("Lives")).to_have_text("3 : 3")
        expect(phone.stat("Lives")).to_have_text("3 : 3")
        expect(phone(".tally")).to_have_text("Wins 0 : 1")


def test_two_share_a_keyboard_and_a_step_before_the_blink_is_ignored(visitor):
    visitor.open("/play/blinks").button("Two on this screen").click()
    expect(visitor("#status")).to_have_text(re.compile("Get ready|Watch"))
    visitor.press("w", "ArrowDown")
    assert visitor.page.evaluate("lampsShown.includes('00011000'.repeat(3))")
    sequence = sequence_at_go(visitor)
    visitor.press(*(key for way in sequence for key in (WASD[way], ARROWS[way])))
    expect(visitor.stat("Steps")).to_have_text("4")
    assert visitor.stored_play()["view"]["turns"] == [3, 3]


@pytest.mark.slow
def test_a_player_left_alone_is_offered_the_house_plainly_labelled(visit):
    visitor = visit(host="127.0.0.1")
    visitor.open("/play/blinks").button("Invite a friend").click()
    expect(visitor(".warning")).to_contain_text("AFTERGLOW_PUBLIC_URL")
    expect(visitor("#offer-house")).to_be_hidden()
    visitor("#offer-house").click()
    assert visitor.stored_play()["view"]["now_ms"] >= 15_000
    expect(visitor(".plate b")).to_have_text(["You", "The house"])


@pytest.mark.slow
def test_a_walls_page_shows_a_code_by_which_phones_play_and_queue(visit, server, name):
    screen, first, second, third = visit(), *(visit(size=PHONE, has_touch=True) for _ in range(3))
    screen.open(f"/walls/{name}#key={(key := server.add_wall(name))}")
    expect(screen("#invitation")).to_be_visible()
    assert key not in screen.page.url
    link = screen("#invitation").get_attribute("data-url")
    expect(scan(first, link)("#occasion")).to_have_text("You play on the left")
    expect(scan(second, link)("#occasion")).to_have_text("You play on the right")
    expect(scan(third, link)("#place b")).to_have_text("1")
    expect(screen("#next")).to_contain_text("1 in the queue")
    press_leave(first)
    expect(third("#occasion")).to_have_text("You play on the left")
    tap(third, sequence_at_go(third))
    expect(second(".plate").first).to_contain_text("Right!")


@pytest.mark.slow
def test_steps_at_a_walls_page_take_its_seats_but_only_with_the_key(visit, server, name):
    key, stranger, screen = server.add_wall(name), visit(), visit()
    stranger.open(f"/walls/{name}#key=a-guess")
    expect(stranger("#status")).to_contain_text("watching")
    expect(stranger("#invitation")).to_be_hidden()
    expect(screen.open(f"/walls/{name}#key={key}")("#status")).to_contain_text("step on a mat")
    screen.press("ArrowUp")
    expect(screen(".plate")).to_have_text(["Player 1 Free seat", "Right mat Ready"])
    stranger.wait_for("lampsShown.at(-1) === '00011000'.repeat(3)")
    screen.press("w")
    screen.press(*(WASD[way] for way in sequence_at_go(screen)))
    expect(screen(".plate").first).to_contain_text("Right!")


@pytest.mark.slow
def test_keybeats_goes_on_a_wall_from_the_walls_page(visit, server, name):
    screen, watcher = visit(), visit()
    screen.open(f"/walls/{name}#key={server.add_wall(name)}")
    watcher.open(f"/walls/{name}")
    screen.button("Controls").click()
    screen.link("KeyBeats").click()
    expect(screen("#occasion")).to_have_text("On the wall")
    (pad,) = screen.announced_pads()
    column = "".join(str(int(index == (0, 1, 2, 5, 6, 7)[pad])) for index in range(8))
    screen.press("SDFJKL"[pad])
    watcher.wait_for("(picture) => lampsShown.includes(picture)", column * 3)


@pytest.mark.slow
def test_a_match_outlasts_a_pulled_port_and_a_restart_of_the_server(visit, tmp_path):
    with Server(tmp_path / "site", workers=1) as site:
        key, visitor = site.add_wall("hall"), visit(site)
        with lit_wall(tmp_path, site.url, "hall") as board:
            visitor.open_play(visitor.api.deal("blinks", wall=key))
            board.wait_for("FF FF FF")
            board.unplug()
            board.plug_in().wait_for("18 18 18", since=len(board.frames))
            before_outage = len(board.frames)
            site.stop()
            expect(visitor("#connection")).to_have_text("Reconnecting…")
            dark = board.wait_for("00 00 00", since=before_outage)
            visitor.page.wait_for_timeout(8000)  # Both players' time runs out while it is down.
            site.start()
            board.wait_for("FF FF FF", since=dark)
            sequence = sequence_at_go(visitor)
            visitor.press(*(key for way in sequence for key in (WASD[way], ARROWS[way])))
            expect(visitor.stat("Steps")).to_have_text("4")
            expect(visitor.stat("Lives")).to_have_text("3 : 3")
