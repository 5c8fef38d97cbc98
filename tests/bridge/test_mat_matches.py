"""Mats that play on a wall of the real site."""

import time
from itertools import count

import pytest

from hardware_bridge.frames.schedule import clock
from hardware_bridge.mats.inputs import DIRECTIONS
from hardware_bridge.mats.player import MatPlayer, Step
from tests.bridge.rig import wait_for
from tests.support.server import Server

pytestmark = pytest.mark.slow

wall_numbers = count()


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("site"), workers=1) as server:
        yield server


class Wall:
    def __init__(self, server, folder):
        self.name = f"wall{next(wall_numbers)}"
        self.key = server.add_wall(self.name)
        self._server, self._watcher = server, server.client()
        self.mats_file = folder / "mats.json"
        self.start_bridge()

    def start_bridge(self):
        self._mats = MatPlayer(self._server.url, self.name, self.key, self.mats_file)

    def step(self, side, *directions):
        for direction in directions:
            self._mats.play_step(Step(side, direction, clock()))

    def seat_phone(self):
        phone = self._server.client()
        assert phone.post(f"/walls/{self.name}/queue", {"code": self.key}).ok()["play"]
        return phone

    def view(self):
        headers = {"Authorization": f"Bearer {self.key}"}
        play = self._watcher.get(f"/walls/{self.name}", headers=headers).ok()["play"]
        # The play may have left the wall meanwhile.
        return play and self._watcher.get(f"/plays/{play}?invite={self.key}").json.get("view")

    def wait_for_blink(self):
        """Returns the sequence, once steps count."""
        view = wait_for(lambda: (view := self.view()) and view["phase"] == "playing" and view)
        time.sleep(view["opens_in_ms"] / 1000 + 0.3)
        return view["sequence"]


@pytest.fixture
def wall(server, tmp_path):
    return Wall(server, tmp_path)


def test_the_bridge_learns_two_mats_and_they_play_a_round_on_its_lamps(server, wall, start, board):
    flags = ["--server", server.url, "--wall", wall.name, "--key", wall.key, "--mats"]
    bridge = start(
        *flags, "--port", board.path, "--reset-wait", "0", module="tests.bridge.virtual_mats"
    )

    def step(kind, *arrows):
        bridge.process.stdin.write(f"{kind} {' '.join(arrows)}\n".encode())
        bridge.process.stdin.flush()

    bridge.wait_for_log("No mat is plugged in")
    for side, kind in enumerate(["hat", "axes"], start=1):
        step(kind)
        bridge.wait_for_log(f"Player {side}: step on up")
        step(kind, *DIRECTIONS)
        bridge.wait_for_log(f"Player {side} is set up")
    step("axes", "up")
    # On its way to seat 2 the bridge holds both, and that brief match has a blink of its own.
    wait_for(lambda: (view := wall.view()) and view["occupants"] == ["free", "person"])
    step("hat", "up")
    sequence = wall.wait_for_blink()
    step("hat", *sequence)
    step("axes", "up" if sequence[0] != "up" else "down")
    board.wait_for("10 18 18")  # Player 2 has lost a life.
    assert wall.view()["last_tries"] == ["right", "wrong"]
    assert bridge.stop() == 0


def test_a_mat_takes_the_seat_that_a_phone_left_free_and_never_the_phones(wall):
    wall.seat_phone()
    wall.step(1, "up")
    wall.step(1, "up", "down")  # These come before the blink.
    sequence = wall.wait_for_blink()
    wall.step(2, *sequence)
    assert wall.view()["turns"] == [0, 0]
    wall.step(1, *sequence, "up")
    assert (wall.view()["turns"], wall.view()["tries"]) == ([0, 3], ["going", "right"])


def test_mats_do_nothing_while_two_phones_play(wall):
    phone, _ = wall.seat_phone(), wall.seat_phone()
    play = phone.post(f"/walls/{wall.name}/queue", {"code": wall.key}).ok()["play"]
    wall.step(1, "up")
    wall.step(2, "up")
    assert phone.get(f"/plays/{play}").ok()["status"] == "playing"
    assert phone.post(f"/walls/{wall.name}/queue", {"code": wall.key}).ok()["play"] == play


def test_a_lone_player_gets_the_house_and_plays_on_through_a_restart(wall, server):
    wall.step(2, "up", "up")
    view = wall.view()
    assert view["occupants"] == ["free", "person"]
    time.sleep((view["house_offer_at_ms"] - view["now_ms"]) / 1000 + 0.3)
    wall.step(2, "up")
    assert wall.view()["occupants"] == ["house", "person"]
    server.stop()
    server.start()
    wall.step(2, *wall.wait_for_blink())
    assert wall.view()["completed"][1] == 3


def test_a_wrong_key_is_explained_once(server, wall, caplog):
    mats = MatPlayer(server.url, wall.name, "stale", wall.mats_file)
    for _ in range(2):
        mats.play_step(Step(1, "up", clock()))
    assert caplog.messages == ["The mats cannot play: That is not the wall's key."]


@pytest.mark.parametrize("side", [1, 2], ids=["from the opposite side", "from its own side"])
def test_a_bridge_that_restarts_in_mid_match_keeps_its_seat(wall, side):
    wall.seat_phone()
    wall.step(side, "up")
    first, *rest = wall.wait_for_blink()
    wall.step(side, first)
    wall.start_bridge()
    wall.step(3 - side, first)
    wall.step(side, *rest)
    assert (wall.view()["turns"], wall.view()["tries"]) == ([0, 3], ["going", "right"])


def test_a_gamepad_picks_a_game_and_plays_it_with_no_browser(server, wall, start):
    site, headers = server.client(), {"Authorization": f"Bearer {wall.key}"}
    offer = {"games": ["blinks", "4096"]}
    site.send("PATCH", f"/walls/{wall.name}/controls", json=offer, headers=headers).ok()
    flags = ["--server", server.url, "--wall", wall.name, "--key", wall.key, "--mats"]
    bridge = start(*flags, module="tests.bridge.virtual_mats")

    def press(*buttons):
        bridge.process.stdin.write(f"gamepad {' '.join(buttons)}\n".encode())
        bridge.process.stdin.flush()

    bridge.wait_for_log("No mat is plugged in")
    press()
    bridge.wait_for_log("Player 1 plays on")
    press("start", "right", "a", "stick-right", "down")
    wait_for(lambda: (wall.view() or {}).get("moves") == 2, bridge.output)
    press("start", "left", "a")
    wait_for(lambda: (wall.view() or {}).get("phase") == "waiting", bridge.output)
    press("start", "right", "a")
    wait_for(lambda: (wall.view() or {}).get("moves") == 2, bridge.output)


def test_a_mat_joins_a_phones_match_on_a_members_site(tmp_path):
    with Server(tmp_path, workers=1, access="members") as site:
        wall = Wall(site, tmp_path)
        wall.seat_phone()
        wall.step(2, "up")
        assert wall.view()["phase"] != "waiting"
