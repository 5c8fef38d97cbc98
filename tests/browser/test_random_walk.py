"""Two devices do things at random. Every move ends up stored, or given up by choice."""

import itertools
import random
import re
import time
from contextlib import suppress
from typing import NamedTuple

import pytest
from playwright.sync_api import Error, expect

from tests.support.visitor import ARROWS, SHOWN_4096

STEPS = 90
# All in one task, so that the page cannot change boards meanwhile.
SLIDE = f"""(key) => {{
  const cells = () => ({SHOWN_4096})(document.querySelector(".stage .tray"));
  const before = cells();
  dispatchEvent(new KeyboardEvent("keydown", {{ key }}));
  return [new URLSearchParams(location.search).get("play"), before, cells()];
}}"""
PRESS_NEW_GAME = (
    "document.querySelector(':modal') || document.querySelector('[data-new-game]').click()"
)


class Slide(NamedTuple):
    play: str
    before: tuple
    after: tuple


class Device:
    def __init__(self, visitor, name, chance):
        self.visitor, self.name, self.chance = visitor, name, chance
        self.is_online = self.is_logged_in = True
        self.is_open = False
        self.made, self.given_up = [], []
        self.fork_sources = {}
        visitor.api.log_in(name).ok()
        visitor.context.on("requestfinished", self._note_fork)

    def _note_fork(self, request):
        if request.url.endswith("/plays") and (fork := request.post_data_json.get("fork")):
            self.fork_sources[request.response().json()["id"]] = fork["play"]

    def move(self):
        for _ in range(self.chance.randint(1, 4)):
            key = self.chance.choice(list(ARROWS.values()))
            with suppress(Error):  # The page may be closed, or be reloading for a new player.
                play, before, after = self.visitor.page.evaluate(SLIDE, key)
                if before != after:
                    self.made.append(Slide(play, tuple(before), tuple(after)))

    def toggle_network(self):
        self.is_online = not self.is_online
        self.visitor.context.set_offline(not self.is_online)
        if self.is_online and not self.is_open:
            self.reload()

    def reload(self):
        """Offline, a reload closes the page. Online, it may be of the game's plain address."""
        keeps_address = self.chance.random() < 0.4 and self.is_open
        self._open(self.visitor.page.url if keeps_address else "/play/4096")

    def _open(self, path):
        self.is_open = self.is_online
        self.visitor.page.goto("about:blank")
        if self.is_open:
            self.visitor.open(path)

    def new_game(self):
        if self.is_open:
            self.visitor.page.evaluate(PRESS_NEW_GAME)

    def log_in_or_out(self):
        """Does that as another tab would, and moves on before this one has noticed."""
        if not (self.is_online and self.is_open):
            return
        self.visitor.settle()
        if self.is_logged_in:
            self.visitor.api.post("/logout").ok(204)
        else:
            self.visitor.api.log_in(self.name).ok()
        self.is_logged_in = not self.is_logged_in
        self.move()
        with suppress(Error):
            self.visitor.come_back()
        expect(self.visitor("body[data-username]")).to_have_count(int(self.is_logged_in))
        self.visitor.page.wait_for_load_state()
        self.visitor.settle()

    def answer_question(self):
        visitor = self.visitor
        if not (self.is_online and visitor("#conflict").is_visible()):
            return
        cells = tuple(visitor.shown_4096("[data-part=mine]"))
        count = int(re.search(r"give up the (\d+)", visitor("#conflict").text_content())[1])
        picture = visitor("#conflict .preview").first.element_handle()
        choice = self.chance.choice(["Keep mine", "Keep the other"])
        visitor.button(choice).click()
        picture.wait_for_element_state("hidden")
        visitor.settle()
        for _ in range(count if choice == "Keep the other" else 0):
            self.given_up.append(next(each for each in self.made[::-1] if each.after == cells))
            cells = self.given_up[-1].before

    def finish(self):
        """Comes back as the account, and answers questions until no move is kept."""
        if not self.is_online:
            self.toggle_network()
        if not self.is_logged_in:
            self.log_in_or_out()
        deadline = time.monotonic() + 60
        while self.visitor.kept_moves():
            assert time.monotonic() < deadline, self.visitor.kept_moves()
            self._open("/play/4096")
            while self.visitor("#conflict").is_visible():
                self.answer_question()


def stored_slides(api):
    for play in api.get("/plays?per_page=100").ok()["plays"]:
        replay = api.get(f"/plays/{play['id']}/replay").ok()
        views = [replay["opening"], *(step["changes"] for step in replay["moves"])]
        boards = [tuple(view["cells"]) for view in views if "cells" in view]
        yield from (Slide(play["id"], *pair) for pair in itertools.pairwise(boards))


@pytest.mark.slow
@pytest.mark.parametrize("seed", [1, 3])
def test_every_move_ends_up_stored_or_given_up_by_choice(visit, server, name, seed):
    api = server.client().sign_up(name)
    api.slide(api.deal("4096"), 6)
    devices = [Device(visit(host="127.0.0.1"), name, random.Random(f"{seed} {n}")) for n in (1, 2)]
    weights = {"move": 10, "toggle_network": 4, "reload": 3, "new_game": 1, "log_in_or_out": 1}
    chance = random.Random(seed)
    for device in devices:
        device.reload()
    for action in chance.choices(list(weights), list(weights.values()), k=STEPS):
        device = chance.choice(devices)
        device.answer_question()
        getattr(device, action)()
    for device in devices:
        device.finish()

    sources = {fork: source for each in devices for fork, source in each.fork_sources.items()}

    def by_deal(slide):
        return by_deal(slide._replace(play=sources[slide.play])) if slide.play in sources else slide

    made = {by_deal(slide) for each in devices for slide in each.made}
    given_up = {by_deal(slide) for each in devices for slide in each.given_up}
    stored = set(map(by_deal, stored_slides(api)))
    assert made - given_up - stored == set()
    assert len(made & stored) > 20
