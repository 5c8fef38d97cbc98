"""The installed site, with its server killed. Only at 127.0.0.1 is there a service worker."""

import io
import re
import shutil

import pytest
from PIL import Image
from playwright.sync_api import expect

from tests.browser.test_everyone import AXE, RUN_AXE
from tests.support import playing, solvers
from tests.support.engines import UNTIL_LISTENING
from tests.support.javascript import FILES
from tests.support.server import ROOT, Server
from tests.support.visitor import ARROWS, NOTHING_KEPT, PHONE

pytestmark = pytest.mark.slow

SPARES = """Object.keys(localStorage).filter((key) => key.includes(":deals:"))
  .map((key) => JSON.parse(localStorage[key]).deals.map((deal) => deal.play))"""
EVERYTHING_STORED = """async () => {
  // Sliding Tiles notes the id of the last chosen picture, which only its owner can load.
  const values = Object.entries(localStorage).filter(([key]) => !key.endsWith("tiles:picture"));
  const texts = [values, await (await fetch("/service-worker.js")).text()];
  for (const name of await caches.keys()) {
    const cache = await caches.open(name);
    for (const key of await cache.keys()) texts.push(key.url, await (await cache.match(key)).text());
  }
  return texts.join();
}"""


@pytest.fixture
def site(tmp_path):
    with Server(tmp_path, workers=1) as running:
        yield running
        assert "Traceback" not in running.log, running.log


@pytest.fixture
def install(visit):
    def visit_once(site, path="/"):
        visitor = visit(site, size=PHONE, host="127.0.0.1", service_workers="allow").open(path)
        visitor.wait_for(f"{SPARES}.length === 5")
        return visitor

    return visit_once


def dealt_view(visitor):
    plays = [play for deals in visitor.page.evaluate(SPARES) for play in deals]
    return next(play["view"] for play in plays if play["id"] == visitor.play_id)


def click(visitor, selector):
    """Presses a button wherever the layout has put it."""
    visitor(selector).first.dispatch_event("click")


def axe_faults(visitor):
    visitor.page.evaluate(AXE.read_text())
    return visitor.page.evaluate(RUN_AXE)


def answer_round(visitor, slip=0):
    visitor.wait_for(UNTIL_LISTENING)
    names = visitor(".stage .pad").evaluate_all("(pads) => pads.map((pad) => pad.ariaLabel)")
    is_simon = len(names) == 4
    said = visitor("#announcer").text_content()
    pads = (
        visitor.announced_pads() if is_simon else [names.index(each) for each in said.split(", ")]
    )
    keys = "qwas" if is_simon else "sdfjkl"
    visitor.press(*(keys[(pad + slip) % len(keys)] for pad in pads))
    return pads


def finish(visitor, game):
    if game == "tiles":
        visitor.slide_tiles(solvers.solve_tiles(dealt_view(visitor)))
    elif game == "pipes":
        visitor.turn_pipes(solvers.solve_pipes(dealt_view(visitor)))
    elif game == "4096":
        while not visitor("#result").is_visible():
            visitor.press(*ARROWS.values())
    else:
        answer_round(visitor)
        answer_round(visitor, slip=1)
    expect(visitor("#result")).to_be_visible()


def test_after_one_visit_every_solo_game_plays_with_no_server_and_is_stored_later(install, site):
    visitor, played = install(site, "/leaderboard"), {}
    assert visitor.api.get("/plays").ok()["plays"] == []
    site.kill()
    visitor.open("/")
    expect(visitor("main li a")).to_have_count(5)
    modes = {
        "simon": "strict",
        "keybeats": "single",
        "tiles": "easy",
        "pipes": "medium",
        "4096": "full-board",
    }
    for game, mode in modes.items():
        visitor.open(f"/play/{game}?mode={mode}")
        if game == "simon":
            click(visitor, "#strict")
        for again in (False, True):
            if again:
                click(visitor, "#result [data-new-game]")
                expect(visitor("#result")).to_be_hidden()
            expect(visitor("#occasion")).to_contain_text("Practice")
            play_id = visitor.play_id
            finish(visitor, game)
            played[play_id] = visitor("#result [data-part=score]").text_content()
    expect(visitor("#connection")).to_have_text("Offline")

    site.start()
    visitor.open("/").wait_for(NOTHING_KEPT)
    stored = visitor.api.get("/plays").ok()["plays"]
    assert len(played) == 10
    assert {play["id"]: f"{play['score']:,}" for play in stored} == played
    assert not any(play["ranked"] or play["status"] == "playing" for play in stored)
    visitor.wait_for(
        f"(ids) => !{SPARES}.flat().some((play) => ids.includes(play.id))", list(played)
    )
    site.command("verify")


def test_a_ranked_game_survives_a_reload_and_goes_on_as_practice_when_it_must(install, site):
    visitor = install(site, "/play/4096")
    visitor.slide_4096(3)
    ranked = visitor.stored_play()
    site.kill()
    visitor.slide_4096(30)
    board = visitor.shown_4096()
    assert visitor.open("/play/4096").shown_4096() == board
    click(visitor, "[data-new-game]")
    expect(visitor("#occasion")).to_contain_text("Practice")
    click(visitor, "#load")
    visitor("#unfinished [data-part=open]").click()
    assert (visitor.play_id, visitor.shown_4096()) == (ranked["id"], board)
    visitor.slide_4096(34)
    board = visitor.shown_4096()
    expect(visitor.button("Go on as practice")).to_be_enabled()
    assert axe_faults(visitor) == []
    visitor.button("Wait").click()
    visitor.button("Go on offline…").click()
    visitor.button("Go on as practice").click()
    assert visitor.shown_4096() == board
    visitor.slide_4096(5)
    board = visitor.shown_4096()
    assert visitor.open("/play/4096").shown_4096() == board

    site.start()
    practice, ended = visitor.stored_play(), visitor.api.read(ranked)
    assert (practice["view"]["cells"], practice["ranked"]) == (board, False)
    assert practice["view"]["moves"] == 72
    assert practice["elapsed_ms"] > 72 * 45
    assert (ended["turn"], ended["status"], ended["ranked"]) == (67, "over", True)
    site.command("verify")


def test_a_memory_game_goes_on_as_practice_or_waits_and_keeps_its_rank(install, site):
    simon = install(site)
    keybeats = simon.new_tab()
    simon.open_play(simon.api.deal("simon", mode="standard"))
    keybeats.open_play(simon.api.deal("keybeats", mode="lives"))
    site.kill()
    first = answer_round(simon)
    simon.button("Go on as practice").click()
    second = answer_round(simon)
    answer_round(keybeats)
    expect(keybeats("#offline-offer")).to_be_visible()

    site.start()
    expect(keybeats("#offline-offer")).to_have_count(0)
    waited, practice = keybeats.stored_play(), simon.stored_play()
    assert (waited["ranked"], waited["view"]["level"]) == (True, 2)
    assert (second[:1], practice["view"]["sequence"][:2], practice["score"]) == (first, second, 2)


def test_the_next_person_gets_no_name_picture_or_game_of_the_last(install, site):
    visitor = install(site)
    visitor.api.sign_up("Marguerite")
    photo = io.BytesIO()
    Image.new("RGB", (400, 400), "teal").save(photo, "PNG")
    picture = visitor.api.send("POST", "/pictures", files={"file": photo.getvalue()}).ok(201)
    own = visitor.api.deal("tiles", mode="easy", picture=picture["id"])
    visitor.open("/profile").open_play(own).slide_tiles(solvers.solve_tiles(own["view"])[:2])
    visitor.stored_play()
    stored = visitor.page.evaluate(EVERYTHING_STORED)
    assert own["id"] in stored
    assert "Marguerite" not in stored
    assert picture["id"] not in stored

    site.kill()
    visitor.open("/play/4096").slide_4096(2)
    unsent = {"id": visitor.play_id}
    visitor.page.goto("about:blank")
    visitor.context.clear_cookies()
    site.start()
    visitor.open("/play/pipes")
    site.kill()
    assert axe_faults(visitor.open("/profile")) == []
    expect(visitor("main")).to_contain_text("You are offline")
    for game, last_id in (("tiles", own["id"]), ("4096", unsent["id"])):
        assert visitor.open(f"/play/{game}?play={last_id}").play_id != last_id

    site.start()
    visitor.open("/login").fill_in("Marguerite", "Log in")
    visitor.link("Marguerite").wait_for()
    visitor.wait_for(NOTHING_KEPT)
    assert visitor.api.read(unsent)["turn"] == 2


def test_under_a_path_an_upgrade_arrives_with_the_next_load_and_mixes_no_files(install, tmp_path):
    root = tmp_path / "release"
    for folder in ("app", "migrations"):
        shutil.copytree(ROOT / folder, root / folder)
    shutil.copy(ROOT / "gunicorn.conf.py", root)
    site = Server(tmp_path, workers=1, root=root)
    site.environment["AFTERGLOW_PUBLIC_URL"] = f"{site.url}/arcade"
    with site:
        old = install(site, "/arcade/play/4096")
        old.slide_4096(1)
        site.kill()
        for name in ("games/4096/main.js", "frame/load-dialog.js"):
            with (root / FILES[name].relative_to(ROOT)).open("a") as script:
                script.write(f'(globalThis.upgraded ??= []).push("{name}");\n')
        site.start()

        new = old.new_tab().open("/arcade/play/4096")
        assert new.page.evaluate("upgraded") == ["games/4096/main.js"]
        new.wait_for("""async () => {
          const { installing, waiting, active } = await navigator.serviceWorker.ready;
          return (await caches.keys()).length === 2 && !installing && !waiting && active.state === "activated";
        }""")
        click(old, "#load")
        expect(old("#unfinished")).to_be_visible()
        assert old.page.evaluate("globalThis.upgraded") is None
    click(new.open("/arcade/play/4096"), "#load")
    expect(new("#unfinished")).to_be_visible()
    assert len(new.page.evaluate("upgraded")) == 2
    expect(new.open("/arcade/play/tiles")("#occasion")).to_contain_text("Practice")


def test_over_plain_http_nothing_is_installed_or_fetched_ahead(visit):
    visitor, asked = visit(service_workers="allow"), []
    visitor.context.on("request", lambda request: asked.append(request.url))
    visitor.open("/play/4096").slide_4096(2)
    visitor.page.wait_for_timeout(2000)
    assert visitor.stored_play()["ranked"]
    assert not [url for url in asked if re.search("offline|service-worker", url)]
    assert "offline" not in visitor.page.evaluate("Object.keys(localStorage).join()")


def test_a_browser_that_drops_nested_styles_is_told_that_it_is_too_old(visitor):
    expect(visitor.open("/")("#old-browser")).to_be_hidden()
    visitor.page.evaluate("""() => {
      for (const rule of [...document.styleSheets].flatMap((sheet) => [...sheet.cssRules])) {
        while (rule.selectorText && rule.cssRules.length) rule.deleteRule(0);
      }
    }""")
    expect(visitor("#old-browser")).to_be_in_viewport()


def test_offline_an_account_keeps_its_best_can_give_up_and_is_not_told_to_log_in(install, site):
    visitor = install(site)
    visitor.api.sign_up("Marguerite")
    best = playing.game4096(visitor.api)["score"]
    ranked = visitor.api.slide(visitor.api.deal("4096", mode="full-board"), 6)
    expect(visitor.open_play(ranked).stat("Best")).to_have_text(f"{best:,}")
    visitor.wait_for(
        "(id) => Object.keys(localStorage).some((key) => key.endsWith(`:play:${id}`) && key.includes('offline'))",
        ranked["id"],
    )
    site.kill()
    expect(visitor.open_play(ranked).stat("Best")).to_have_text(f"{best:,}")
    click(visitor, "#load")
    expect(visitor("#unfinished")).to_be_visible()
    expect(visitor.link("Log in")).to_be_hidden()
    visitor("[data-part=give-up]").click()
    visitor.button("Give it up").click()
    expect(visitor("#result")).to_contain_text("Left unfinished")
    expect(visitor.link("Sign up")).to_be_hidden()
    visitor.open("/play/4096?mode=classic").slide_4096(3)
    visitor.page.goto("about:blank")

    site.start()
    expect(visitor.open("/")("[data-live=unfinished] li")).to_have_text([re.compile("Practice")])
    assert visitor.api.read(ranked)["status"] == "over"


def test_offline_a_deal_in_another_mode_says_so(install, site):
    visitor = install(site)
    site.kill()
    visitor.open("/play/pipes?mode=small")
    while not visitor("#toast").text_content().startswith("No offline games are left in that mode"):
        assert dealt_view(visitor)["size"] == 5
        play_id = visitor.play_id
        visitor.turn_pipes(solvers.solve_pipes(dealt_view(visitor))[:1])
        click(visitor, "#menu-items [data-new-game]")
        visitor.wait_for("(id) => !location.href.includes(id)", play_id)
    assert dealt_view(visitor)["size"] != 5


def test_a_photo_returns_with_the_network(install, site):
    visitor, photo = install(site), io.BytesIO()
    Image.new("RGB", (400, 400), "teal").save(photo, "PNG")
    picture = visitor.api.send("POST", "/pictures", files={"file": photo.getvalue()}).ok(201)
    play = visitor.api.deal("tiles", picture=picture["id"])
    visitor.open_play(play).slide_tiles(solvers.solve_tiles(play["view"])[:2])
    visitor.stored_play()
    site.kill()
    tray = visitor.open_play(play)(".stage .tray")
    expect(tray).to_have_attribute("style", re.compile(r"harbour\.svg"))
    site.start()
    expect(tray).to_have_attribute("style", re.compile(picture["id"]))
