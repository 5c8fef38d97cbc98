"""A phone picks one of a wall's games, and is its controller for a turn."""

import re

import pytest
from playwright.sync_api import expect

from tests.support import solvers
from tests.support.visitor import PHONE

pytestmark = pytest.mark.slow


class Wall:
    def __init__(self, server, name):
        self.path, self.key = f"/walls/{name}", server.add_wall(name)
        self._server, self._headers = server, {"Authorization": f"Bearer {self.key}"}
        self.change(games=["simon", "keybeats", "blinks", "pipes", "4096"])

    def change(self, **changes):
        path = f"{self.path}/controls"
        self._server.client().send("PATCH", path, json=changes, headers=self._headers).ok()

    @property
    def play_id(self):
        return self._server.client().get(self.path, headers=self._headers).ok()["play"]

    def arrive(self, game):
        other = self._server.client()
        other.post(f"{self.path}/queue", {"code": self.key, "game": game}).ok()
        return other

    def scan(self, phone, title):
        pick(phone.open(f"{self.path}/join/{self.key}"), title)


def pick(phone, title):
    phone.page.get_by_role("radio", name=re.compile(f"^{title}( For two)?$")).check()
    phone.button("Play").click()


def wait_for_turn(phone):
    expect(phone("#turn p")).to_have_text("Your turn")
    phone.settle()


@pytest.fixture
def wall(server, name):
    return Wall(server, name)


def test_new_games_stay_on_the_wall_and_another_pick_keeps_the_last(visit, wall):
    phone = visit(size=PHONE)
    wall.scan(phone, "4096")
    wait_for_turn(phone)
    phone.choose_mode("Full board")
    expect(phone("#mode")).to_have_text("Full board")
    phone.slide_4096(2)
    kept = phone.stored_play()
    assert wall.play_id == kept["id"]
    phone.button("Games").click()
    pick(phone, "Simon")
    phone.in_phase("listening")
    assert wall.play_id == phone.play_id
    phone.button("Games").click()
    pick(phone, "4096")
    wait_for_turn(phone)
    assert (wall.play_id, phone.shown_4096()) == (kept["id"], kept["view"]["cells"])
    wall.change(blacked_out=True)
    expect(phone("#turn-over")).to_contain_text("Your game is kept.")
    wall.change(blacked_out=False)
    expect(phone("#turn-over")).to_be_hidden()
    wall.change(hours={"opens": "22:00", "closes": "22:01"})
    expect(phone("#turn-over h2")).to_have_text("This wall is closed. It opens at 22:00.")


def test_after_a_finished_game_the_next_in_line_plays_and_play_again_queues(visit, wall):
    phone = visit(size=PHONE)
    wall.scan(phone, "Pipelines")
    wait_for_turn(phone)
    phone.turn_pipes(solvers.solve_pipes(phone.stored_play()["view"]))
    wall.arrive("4096")
    expect(phone("#turn p")).to_have_text("Your turn is over")
    phone.button("Play again").click()
    phone.button("Back to the wall").click()
    expect(phone("#place b")).to_have_text("1")
    expect(phone("#status")).to_contain_text("is playing 4096.")


def test_a_song_is_part_of_the_turn_and_can_be_finished_on_the_phone(visit, wall):
    phone = visit(size=PHONE).knowing_holds()
    wall.scan(phone, "KeyBeats")
    wait_for_turn(phone)
    phone.choose_mode("Song")
    phone("#cover [data-part=start]").click()
    expect(phone("#pause")).to_be_enabled()
    assert (song_id := wall.play_id) == phone.play_id
    wall.change(blacked_out=True)
    expect(phone("#turn-over")).to_contain_text("cannot go on in another turn")
    phone.button("Go on with this phone").click()
    phone.button("Go on").click()
    expect(phone("#pause")).to_be_enabled()
    assert (phone.play_id, "turn" in phone.page.url) == (song_id, False)


def test_the_duel_has_its_own_controller_and_a_way_back(visit, wall):
    phone = visit(size=PHONE)
    wall.scan(phone, "Simon Blinks")
    expect(phone(".own-side")).to_be_visible()
    phone.button("Games").click()
    pick(phone, "4096")
    wait_for_turn(phone)
    assert wall.play_id == phone.play_id
