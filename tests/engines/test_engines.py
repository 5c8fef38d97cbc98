"""Plays each game to an end in WebKit and in Firefox, by keys."""

import json
import time

import pytest

from tests.support import engines, solvers
from tests.support.duel import other_than
from tests.support.engines import UNTIL_LISTENING
from tests.support.server import Server, wait_until
from tests.support.visitor import ARROWS, NOTHING_KEPT

pytestmark = [
    pytest.mark.slow,
    # Selenium warns of a call that it makes itself.
    pytest.mark.filterwarnings("ignore:setting remote_server_addr"),
]

WASD = {"up": "w", "left": "a", "down": "s", "right": "d"}


class Page:
    def __init__(self, engine, server):
        self.engine, self.server = engine, server
        self.evaluate, self.id = engine.evaluate, None

    def open(self, path):
        self.engine.open(self.server.url + path)
        self.wait_for("!document.querySelector('[aria-busy=true]')")

    def wait_for(self, expression):
        return wait_until(lambda: self.evaluate(expression), 60, expression)

    def press(self, *keys):
        for key in keys:
            self.engine.press(key)
            time.sleep(0.045)  # Any faster, and the play would be unranked.

    def fetch(self, path, body=None):
        options = {"headers": {"Content-Type": "application/json"}}
        if body:
            options |= {"method": "POST", "body": json.dumps(body)}
        return self.evaluate(
            f"fetch('/api/v1{path}', {json.dumps(options)}).then((got) => got.json())"
        )

    def start(self, game, **fields):
        """Deals a play, opens it, and returns its view."""
        self.open("/")
        play = self.fetch("/plays", {"game": game, **fields})
        self.id = play["id"]
        self.open(f"/play/{game}?play={self.id}")
        return play["view"]

    def stored_play(self):
        self.wait_for(NOTHING_KEPT)
        return self.fetch(f"/plays/{self.id}")

    def ending(self):
        """Returns the server's play, once the result card shows."""
        self.wait_for("document.querySelector('#result').open")
        return self.stored_play()

    def count_drawn(self, selector):
        """Counts the elements that have a size, which they lack if their styles were dropped."""
        boxes = f"[...document.querySelectorAll('.stage {selector}')].map((each) => each.getBoundingClientRect())"
        return self.evaluate(f"{boxes}.filter((box) => box.width > 20 && box.height > 20).length")


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("site"), workers=1) as running:
        yield running
        assert "Traceback" not in running.log, running.log


@pytest.fixture(scope="module", params=["webkit", "firefox"])
def page(request, server, tmp_path_factory):
    with getattr(engines, request.param)(tmp_path_factory.mktemp(request.param)) as engine:
        yield Page(engine, server)


# Simon restarts a strict game by itself, but not the day's.
@pytest.mark.parametrize(
    ("game", "fields", "keys", "score"),
    [("simon", {"daily": True}, "qwas", 1), ("keybeats", {"mode": "single"}, "sdfjkl", 10)],
)
def test_a_memory_game_takes_a_right_round_and_ends_on_a_wrong_pad(page, game, fields, keys, score):
    page.start(game, **fields)
    assert page.count_drawn(".pad") == len(keys)
    for slip in (0, 1):
        page.wait_for(UNTIL_LISTENING)
        page.press(keys[(page.stored_play()["view"]["sequence"][0] + slip) % len(keys)])
    play = page.ending()
    assert (play["status"], play["score"]) == ("lost", score)


def slide_home(page, view):
    gap, size = view["cells"].index(0), view["size"]
    ways = {1: "left", -1: "right", size: "up", -size: "down"}
    for move in solvers.solve_tiles(view):
        page.press(ARROWS[ways[move["slide"] - gap]])
        gap = move["slide"]


def test_sliding_tiles_is_solved(page):
    view = page.start("tiles", mode="easy")
    assert page.count_drawn(".piece") >= 8
    slide_home(page, view)
    assert page.ending()["status"] == "won"


def test_pipelines_is_solved(page):
    view = page.start("pipes")
    assert page.count_drawn(".cell") == view["size"] ** 2
    for move in solvers.solve_pipes(view):
        page.evaluate(f"document.querySelectorAll('.stage .cell')[{move['rotate']}].focus()")
        page.press("Enter")
    assert page.ending()["status"] == "won"


def test_4096_fills_its_board(page):
    page.start("4096", mode="full-board")
    while not page.evaluate("document.querySelector('#result').open"):
        page.press(*ARROWS.values())
    assert page.ending()["status"] == "lost"
    assert page.count_drawn(".piece:not(.spent)") == 16


def test_simon_blinks_is_won_by_the_player_who_makes_no_mistake(page):
    page.start("blinks")
    is_go = "/Go!|Hurry!/.test(document.querySelector('#status').textContent)"
    for _ in range(3):
        page.wait_for(is_go)
        sequence = page.stored_play()["view"]["sequence"]
        page.press(ARROWS[other_than(sequence[0])], *(WASD[way] for way in sequence))
        page.wait_for(f"!{is_go}")
    assert page.ending()["winner"] == 1


def test_a_game_opens_with_the_server_gone_and_is_stored_afterwards(page, server):
    page.open("/")
    spares = "Object.keys(localStorage).filter((key) => key.includes(':deals:'))"
    page.wait_for(f"{spares}.length === 5")
    server.kill()
    try:
        page.open("/play/tiles?mode=easy")
        page.id = page.evaluate("new URLSearchParams(location.search).get('play')")
        deals = page.evaluate(f"{spares}.flatMap((key) => JSON.parse(localStorage[key]).deals)")
        slide_home(
            page, next(each["play"]["view"] for each in deals if each["play"]["id"] == page.id)
        )
    finally:
        server.start()
    play = page.ending()
    assert (play["status"], play["ranked"]) == ("won", False)
