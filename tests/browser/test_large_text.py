"""On a small phone nothing covers anything else, whatever the size of the browser's text."""

import pytest
from playwright.sync_api import expect

from tests.support import playing
from tests.support.games import GAMES
from tests.support.visitor import DESKTOP, PHONE, SIDEWAYS

pytestmark = pytest.mark.slow

FIND_FAULTS = """() => {
  const parts = [...document.querySelectorAll(".top a, .top button, .controls .button, .stats div, .window, #toast p")]
    .filter((part) => part.checkVisibility({ visibilityProperty: true }) && !part.closest(".play:has(#toast p) .controls, .play:has(.result[open]) .strip"));
  const boxOf = (part) => {
    const text = document.createRange();
    text.selectNodeContents(part);
    const [a, b] = [part.getBoundingClientRect(), part.querySelector("bdi") ? part.getBoundingClientRect() : text.getBoundingClientRect()];
    return [Math.min(a.left, b.left), Math.max(a.right, b.right), a.top, a.bottom];
  };
  const overlap = (a, b) => a[0] < b[1] - 1 && b[0] < a[1] - 1 && a[2] < b[3] - 1 && b[2] < a[3] - 1;
  const faults = parts.flatMap((one, at) => parts.slice(at + 1)
    .filter((other) => overlap(boxOf(one), boxOf(other)))
    .map((other) => `${one.textContent} covers ${other.textContent}`));
  const { scrollWidth, clientWidth } = document.documentElement;
  return scrollWidth > clientWidth ? [...faults, `it is ${scrollWidth} px wide`] : faults;
}"""


@pytest.mark.parametrize("has_account", [False, True])
@pytest.mark.parametrize("text_px", [16, 32])
def test_no_page_overlaps_or_scrolls_sideways(visit, name, text_px, has_account):
    phone = visit(size=PHONE, has_touch=True)
    if has_account:
        phone.api.sign_up(f"Wilhelmina_{name}")
    play = playing.tiles(phone.api)
    phone.api.slide(phone.api.deal("4096", practice=True), 3)
    paths = [
        "/",
        "/leaderboard",
        "/login",
        "/signup",
        "/profile",
        "/join",
        "/rooms/new",
        "/keybeats",
        "/account",
    ]
    paths += [f"/{page}/tiles/{play['id']}" for page in ("replay", "beat")]
    paths += [*(f"/play/{game}" for game in GAMES), f"/play/tiles?play={play['id']}"]
    faults = {}
    for path in paths:
        phone.open(path).page.evaluate(f"document.documentElement.style.fontSize = '{text_px}px'")
        faults[path] = phone.page.evaluate(FIND_FAULTS)
        if text_px == 16:
            assert phone(".top").bounding_box()["height"] == 48, path
    assert phone.page.evaluate("getComputedStyle(document.body).fontSize") == f"{text_px}px"
    assert [f"{path}: {fault}" for path in faults for fault in faults[path]] == []


@pytest.mark.parametrize("size", [PHONE, SIDEWAYS, DESKTOP])
def test_a_toast_leaves_the_score_in_view(visit, size):
    visitor = visit(size=size).open("/play/4096")
    visitor.press("u")
    expect(visitor("#toast p")).to_be_in_viewport(ratio=1)
    assert visitor.page.evaluate(FIND_FAULTS) == []


@pytest.mark.parametrize("text_px", [16, 32])
def test_load_game_leaves_a_games_name_on_one_line(visit, text_px):
    phone = visit(size=PHONE)
    phone.api.slide(phone.api.deal("4096"), 1)
    phone.open("/play/4096").page.evaluate(
        f"document.documentElement.style.fontSize = '{text_px}px'"
    )
    phone.choose("Load Game")
    assert phone("#unfinished [data-part=mode]").bounding_box()["height"] < 2 * text_px
