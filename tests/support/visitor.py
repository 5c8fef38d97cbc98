"""Drives a browser as a player would."""

import copy
import re
from urllib.parse import parse_qs, urlsplit

from playwright.sync_api import expect

from tests.support import solvers
from tests.support.chromium import LAN_HOST
from tests.support.clients import PASSWORD, HttpClient

PHONE, SIDEWAYS, DESKTOP = (360, 640), (640, 360), (1440, 900)
TIMEOUT_MS = 30_000
ARROWS = {"up": "ArrowUp", "left": "ArrowLeft", "down": "ArrowDown", "right": "ArrowRight"}
SLIDES = ("down", "right", "left", "up")

NOTHING_KEPT = "!Object.keys(localStorage).some((key) => key.includes('outbox'))"
SHOWN_4096 = """(tray) => {
  const cells = Array(16).fill(0);
  for (const { style, dataset } of tray.querySelectorAll(".piece:not(.spent)")) {
    cells[4 * style.getPropertyValue("--y") + Number(style.getPropertyValue("--x"))] = Number(dataset.value);
  }
  return cells;
}"""

# Records each light in the page, since polling from outside could miss a brief one.
WATCH_LIGHTS = """
Object.assign(window, { lights: [], signals: [], lampsShown: [] });
new MutationObserver((changes) => {
  const all = (selector) => [...document.querySelectorAll(selector)];
  for (const { target, attributeName, oldValue } of changes) {
    if (attributeName === "data-signal") signals.push(target.dataset.signal);
    if (target.matches(".lamp")) lampsShown.push(all(".lamp").map((lamp) => Number(lamp.matches(".lit"))).join(""));
    if (target.matches(".pad.lit") && !oldValue.includes("lit")) lights.push(all(".pad").indexOf(target));
  }
}).observe(document, { subtree: true, attributeFilter: ["class", "data-signal"], attributeOldValue: true });
"""

# The key names the player, who may not exist yet.
KNOW_HOLDS = """{
  const { getItem } = Storage.prototype;
  Storage.prototype.getItem = function (key) {
    return key.includes(":hold-lesson:") ? "true" : getItem.call(this, key);
  };
}"""

expect.set_options(timeout=TIMEOUT_MS)


class Visitor:
    def __init__(self, browser, server, size=SIDEWAYS, host=LAN_HOST, **options):
        self.origin = f"http://{host}:{server.port}"
        viewport = {"width": size[0], "height": size[1]}
        self.context = browser.new_context(
            **{"base_url": self.origin, "viewport": viewport, "service_workers": "block"} | options
        )
        self.context.set_default_timeout(TIMEOUT_MS)
        self.context.add_init_script(WATCH_LIGHTS)
        self.errors = []
        self.context.on("weberror", lambda error: self.errors.append(error.error.stack))
        self.context.on("console", self._record_console_error)
        self.page = self.context.new_page()
        self.api = _SameCookie(server.url, self)

    def _record_console_error(self, message):
        if message.type == "error" and "Failed to load resource" not in message.text:
            self.errors.append(message.text)

    def open(self, path):
        self.page.goto(path)
        self.settle()
        return self

    def knowing_holds(self):
        """Makes this a player who has had KeyBeats' lesson on holding a note."""
        self.context.add_init_script(KNOW_HOLDS)
        return self

    def new_tab(self):
        """Returns a visitor for another tab of the same browser."""
        tab = copy.copy(self)
        tab.page = self.context.new_page()
        return tab

    def open_play(self, play):
        return self.open(f"/play/{play['game']}?play={play['id']}")

    def settle(self):
        expect(self.page.locator("[aria-busy=true]")).to_have_count(0)

    def __call__(self, selector):
        return self.page.locator(selector)

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True)

    def choose(self, name):
        """Clicks one of the buttons that a small screen keeps behind Menu."""
        if self.button("Menu").is_visible() and not self.button(name).is_visible():
            self.button("Menu").click()
        self.button(name).click()

    def choose_mode(self, name):
        self("#mode").click()
        self("#modes").get_by_text(name, exact=True).click()

    def link(self, name):
        return self.page.get_by_role("link", name=name, exact=True)

    def press(self, *keys):
        for key in keys:
            self.page.keyboard.press(key)

    def stat(self, label):
        return (
            self("#stats > div").filter(has=self.page.get_by_text(label, exact=True)).locator("dd")
        )

    def wait_for(self, condition, argument=None):
        """Polls a script until it is truthy. Playwright's wait needs `eval`, which the CSP bans."""
        for _ in range(TIMEOUT_MS // 20):
            if result := self.page.evaluate(condition, argument):
                return result
            self.page.wait_for_timeout(20)
        raise AssertionError(f"Gave up waiting for {condition}")

    def in_phase(self, phase):
        self(f"[data-phase={phase}]").wait_for()

    @property
    def play_id(self):
        return parse_qs(urlsplit(self.page.evaluate("location.href")).query)["play"][0]

    def stored_play(self):
        """Returns the server's play, once the page has nothing left to send."""
        self.wait_for(NOTHING_KEPT)
        return self.api.read({"id": self.play_id})

    def kept_moves(self):
        """Returns the lists of moves that wait in the browser's storage."""
        return self.page.evaluate("""() => Object.keys(localStorage)
          .filter((key) => key.includes("outbox"))
          .map((key) => JSON.parse(localStorage[key]).moves)""")

    def shown_4096(self, within=".stage"):
        """Returns the cells of a board of 4096, as they are drawn."""
        return self(f"{within} .tray").first.evaluate(SHOWN_4096)

    def slide_4096(self, count, avoid=None):
        """Makes moves by key, the first of them not toward `avoid`, and returns them."""
        made = []
        for _ in range(count):
            cells = self.shown_4096()
            ways = [way for way in SLIDES if solvers.slid(cells, way) != cells]
            way = next(way for way in ways if made or way != avoid)
            self.press(ARROWS[way])
            made.append({"slide": way})
            self.page.wait_for_timeout(45)  # Any faster, and the play would be unranked.
        return made

    def announced_pads(self):
        """Returns the round's pads, as they were announced to screen readers."""
        self.in_phase("listening")
        names = self(".pad").evaluate_all("(pads) => pads.map((pad) => pad.dataset.name)")
        return [
            names.index(said.split()[0]) for said in self("#announcer").text_content().split(", ")
        ]

    def take_lights(self):
        return self.page.evaluate("lights.splice(0)")

    def set_hidden(self, hidden):
        self.page.evaluate(
            """(hidden) => {
              Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
              document.dispatchEvent(new Event("visibilitychange"));
            }""",
            hidden,
        )

    def come_back(self, event="focus"):
        """Fires the event with which a tab comes back into use. Playwright's tabs never leave."""
        self.page.evaluate(
            "(type) => dispatchEvent(new PageTransitionEvent(type, { persisted: true }))", event
        )

    def fill_in(self, username, button, password=PASSWORD):
        self.page.get_by_label("Username").fill(username)
        self.page.get_by_label(re.compile("password", re.IGNORECASE)).fill(password)
        if self(".claim:not(:has(:checked))").count():
            self.page.get_by_label("Yes, bring them along").check()
        self.button(button).click()

    def slide_tiles(self, moves, tap=False):
        size = round(self(".tray .piece").count() ** 0.5)
        box = self(".tray").bounding_box()
        click = self.page.touchscreen.tap if tap else self.page.mouse.click
        for move in moves:
            row, column = divmod(move["slide"], size)
            click(
                box["x"] + box["width"] * (column + 0.5) / size,
                box["y"] + box["height"] * (row + 0.5) / size,
            )
            self.page.wait_for_timeout(45)  # Any faster, and the play would be unranked.

    def turn_pipes(self, moves):
        for move in moves:
            self(".cell").nth(move["rotate"]).click()
            self.page.wait_for_timeout(45)


class _SameCookie(HttpClient):
    """An API client with the browser's cookie."""

    def __init__(self, url, visitor):
        super().__init__(url)
        self._visitor = visitor

    def send(self, method, path, **options):
        context = self._visitor.context
        cookies = {each["name"]: each["value"] for each in context.cookies()}
        self.web.cookies.clear()
        answer = super().send(method, path, cookies=cookies, **options)
        if token := self.web.cookies.get("afterglow"):
            context.add_cookies(
                [{"name": "afterglow", "value": token, "url": self._visitor.origin}]
            )
        return answer
