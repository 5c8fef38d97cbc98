"""Each fault costs one log line, and the wall comes back by itself with the current frame."""

import termios

import pytest

from tests.bridge.rig import wait_for


def test_a_port_that_is_missing_at_the_start_is_waited_for(relay, site, board):
    board.unplug()
    bridge = relay()
    site.send((0, "01 00 00"), (20, "02 00 00"))
    bridge.wait_for_log("Following")
    bridge.wait_for_log("it is not there")
    board.plug_in()
    board.wait_for("02 00 00")
    assert len(bridge.logged("Cannot open")) == 1


def test_a_port_that_is_pulled_comes_back_with_no_backlog(relay, site, board):
    bridge = relay()
    site.send((0, "01 00 00"))
    board.wait_for("01 00 00")
    board.unplug()
    seen = len(board.frames)
    site.send((0, "02 00 00"), (30, "03 00 00"), (60, "04 00 00"))
    bridge.wait_for_log("Lost port")
    board.plug_in()
    board.wait_for("04 00 00")
    assert board.changes(seen) == ["04 00 00"]
    assert len(bridge.logged("Lost port") + bridge.logged("Cannot open")) == 1


def test_a_write_that_blocks_drops_frames_until_the_line_clears(relay, site, board):
    bridge = relay()
    site.send((0, "01 00 00"))
    seen = board.wait_for("01 00 00")
    termios.tcflow(board.line, termios.TCOOFF)
    site.send((0, "02 00 00"), (30, "03 00 00"), (60, "04 00 00"))
    bridge.wait_for_log("blocks. Dropping")
    termios.tcflow(board.line, termios.TCOON)
    board.wait_for("04 00 00")
    assert board.changes(seen) == ["01 00 00", "04 00 00"]
    assert len(bridge.logged("blocks. Dropping")) == 1


def test_a_blocked_port_does_not_hold_up_the_exit(relay, board):
    termios.tcflow(board.line, termios.TCOOFF)
    bridge = relay()
    bridge.wait_for_log("blocks. Dropping")
    assert bridge.stop() == 0


def test_a_server_that_restarts_darkens_the_wall_and_its_old_frames_are_forgotten(
    relay, site, board
):
    bridge = relay()
    site.send((0, "01 00 00"), (60_000, "02 00 00"))
    seen = board.wait_for("01 00 00")
    working, site.answer = site.answer, lambda _: (502, {})
    site.hang_up()
    board.wait_for("00 00 00", since=seen)
    wait_for(lambda: len(site.requests) >= 3)
    site.answer = working
    site.send((0, "03 00 00"), age_ms=5000)
    board.wait_for("03 00 00")
    assert board.changes(seen) == ["01 00 00", "00 00 00", "03 00 00"]
    assert len(bridge.logged("No frames")) == 1


def test_a_server_that_goes_silent_darkens_the_wall(relay, site, board):
    bridge = relay("--silence", "1")
    site.send((0, "01 00 00"))
    board.wait_for("00 00 00", since=board.wait_for("01 00 00"))
    wait_for(lambda: len(site.requests) >= 2)
    assert len(bridge.logged("silent for 1 s")) == 1


def test_a_key_that_was_replaced_still_lets_the_bridge_watch(relay, site, board):
    working = site.answer
    site.answer = lambda headers: (403, {}) if "Authorization" in headers else working(headers)
    bridge = relay("--key", "stale")
    site.send((0, "01 00 00"))
    board.wait_for("01 00 00")
    assert len(bridge.logged("The key is not that of wall yard")) == 1


@pytest.mark.parametrize(
    ("status", "headers", "words"),
    [
        (404, {}, "no wall named yard"),
        (401, {}, "give the wall's --key"),
        (503, {}, "--key"),
        (308, {"Location": "https://arcade.test/"}, "redirects to 'https://arcade.test/'"),
        (200, {"Content-Type": "text/html"}, "no event stream"),
    ],
)
def test_a_refusal_is_explained_once(relay, site, status, headers, words):
    site.answer = lambda _: (status, headers)
    bridge = relay()
    wait_for(lambda: len(site.requests) >= 3)
    assert len(bridge.logged(words)) == 1
