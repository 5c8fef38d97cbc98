"""Other languages, scripts and keyboards, in the browser."""

import re

import pytest
from playwright.sync_api import expect

from tests.support import solvers
from tests.support.rooms import Contest
from tests.support.server import Server
from tests.support.visitor import PHONE

pytestmark = pytest.mark.slow
ARABIC = re.compile("[\u0600-\u06ff]")
# As Chrome does, it puts each text that may be translated into elements of its own.
TRANSLATE_PAGE = """() => {
  const walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT), texts = [];
  while (walker.nextNode()) if (walker.currentNode.parentElement.translate) texts.push(walker.currentNode);
  for (const text of texts.filter(({ data }) => data.trim())) {
    text.replaceWith(Object.assign(document.createElement("font"), { textContent: "xx" }));
  }
}"""


def type_key(visitor, key, code, **more):
    """Presses a key as another layout or an input method reports it."""
    session = visitor.context.new_cdp_session(visitor.page)
    for kind in ("rawKeyDown", "keyUp"):
        session.send("Input.dispatchKeyEvent", {"type": kind, "key": key, "code": code, **more})


def test_each_phone_in_a_room_has_its_own_language_and_a_browser_may_translate(visit, server):
    contest = Contest(server.client(), server.client, "tiles", None)
    phones = {"ليلى": visit(size=PHONE, locale="de"), "Zoë": visit(size=PHONE, locale="ar")}
    for nickname, phone in phones.items():
        phone.open(f"/join?code={contest.code}")("#nickname").fill(nickname)
        phone.press("Enter")
        expect(phone("#contest h2")).to_contain_text(f"\u2068{nickname}\u2069")
    german, arabic = phones.values()
    expect(german("#contest")).to_contain_text("Spiel")
    expect(arabic("#contest h2")).to_contain_text(ARABIC)
    contest.do("start")
    for phone in (german, arabic):
        phone.wait_for("() => new URLSearchParams(location.search).has('play')")
    tile = '.tray [aria-label^="1"]'
    assert german(tile).bounding_box()["x"] == pytest.approx(
        arabic(tile).bounding_box()["x"], abs=8
    )
    for phone, is_mirrored in ((german, False), (arabic, True)):
        name, clock = (
            phone(f"#contest-bar {part}").bounding_box()["x"]
            for part in ("bdi", "[data-part=clock]")
        )
        assert (name > clock) == is_mirrored
    arabic.page.evaluate(TRANSLATE_PAGE)
    expect(arabic("#contest-bar bdi")).to_have_text("Zoë")
    assert "xx" not in arabic(".stage").text_content()
    arabic.slide_tiles(solvers.solve_tiles(arabic.stored_play()["view"]))
    expect(arabic("#contest-bar [data-part=score]")).to_have_text("10,000")


@pytest.mark.parametrize(
    "undo",
    [
        ("\u0433", "KeyU", 0),
        ("ع", "KeyU", 0),
        ("Process", "KeyU", 0),
        ("z", "KeyW", 2),
        ("я", "KeyZ", 2),
    ],
)
def test_undo_works_on_any_layout(visitor, undo):
    view = visitor.open("/play/tiles").stored_play()["view"]
    visitor.slide_tiles(solvers.solve_tiles(view)[:1])
    expect(visitor.stat("Moves")).to_have_text("1")
    key, code, modifiers = undo
    type_key(visitor, key, code, modifiers=modifiers)
    expect(visitor.stat("Moves")).to_have_text("0")


def test_the_enter_that_ends_a_composition_sends_no_form(visitor):
    visitor.open("/join")("#code").fill("CDFHJK")
    visitor.page.evaluate(
        "addEventListener('submit', (event) => { window.sent = (window.sent ?? 0) + 1; event.preventDefault(); })"
    )
    session = visitor.context.new_cdp_session(visitor.page)
    enter = {"type": "keyDown", "key": "Enter", "code": "Enter", "text": "\r"}
    for number, sent in ((229, None), (13, 1)):
        session.send("Input.dispatchKeyEvent", enter | {"windowsVirtualKeyCode": number})
        assert visitor.page.evaluate("window.sent") == sent


def test_the_picker_changes_the_language_and_offline_play_keeps_it(visit, tmp_path):
    is_installed = "async (tag) => (await caches.keys()).some((name) => name.endsWith(tag))"
    with Server(tmp_path, workers=1) as site:
        visitor = visit(site, size=PHONE, host="127.0.0.1", service_workers="allow").open("/")
        visitor.wait_for("() => navigator.serviceWorker.controller !== null")
        visitor(".languages summary").click()
        visitor.button("Français").click()
        expect(visitor.link("Classement")).to_be_visible()
        visitor.wait_for("() => navigator.serviceWorker.controller?.scriptURL.endsWith('=fr')")
        assert visitor.page.evaluate(is_installed, "-fr")
        visitor.wait_for(
            "Object.keys(localStorage).filter((key) => key.includes(':deals:')).length === 5"
        )
    visitor.open("/play/tiles")
    expect(visitor("html")).to_have_attribute("lang", "fr")
    expect(visitor("#stats")).to_contain_text("Coups")
