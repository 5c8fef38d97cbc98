"""The tutorial's game, installed by pip into an untouched site, and add-ons that are broken."""

import re
import shutil
from urllib.parse import urldefrag, urljoin

import pytest
from playwright.sync_api import expect

from tests.support.addons import CURFEW, install, solve_curfew
from tests.support.mats import plug_in_gamepad
from tests.support.rooms import Contest
from tests.support.server import Server, wait_until
from tests.support.visitor import NOTHING_KEPT, PHONE, Visitor

pytestmark = pytest.mark.slow

BUILT_IN = 6
LIT = "(lamps) => lamps.map((lamp) => lamp.ariaPressed === 'true')"
HAS_SPARE = "Object.keys(localStorage).some((key) => /deals.*curfew|curfew.*deals/.test(key))"


@pytest.fixture
def site(tmp_path):
    server = Server(tmp_path, workers=1)
    install(server, CURFEW)
    with server:
        yield server
        assert "Traceback" not in server.log, server.log


@pytest.fixture
def visitor(browser, site):
    visitor = Visitor(browser, site, PHONE, "127.0.0.1", service_workers="allow")
    visitor.api.sign_up("Ada")
    yield visitor
    visitor.context.close()
    assert visitor.errors == []


def solve_on_page(visitor):
    expect(visitor.stat("Moves")).to_have_text("0")
    for cell in solve_curfew(visitor(".stage .street button").evaluate_all(LIT)):
        visitor.button(f"Lamp {cell + 1}").click()


def solve(client, play):
    return client.move(play, *({"flip": cell} for cell in solve_curfew(play["view"]["lamps"])))


def test_a_gamepad_plays_it_with_no_script_of_its_own(visitor):
    gamepad = plug_in_gamepad(visitor, "/play/curfew")
    before = visitor.stored_play()["view"]["lamps"]
    gamepad.step("a", "right", "stick-down", "a")
    play = visitor.stored_play()
    flipped = [at for at, lit in enumerate(play["view"]["lamps"]) if lit != before[at]]
    assert flipped == [1, 3, 4, 5, 7]
    visitor.api.leave(play)


def test_it_is_played_ranked_replayed_and_hinted(visitor):
    visitor.open("/")(".building").get_by_role("link", name="Curfew").click()
    solve_on_page(visitor)
    expect(visitor("#result")).to_contain_text("You rank 1 of 1")
    expect(visitor("#best-solution")).to_be_visible()
    visitor.button("Try this deal again").click()
    expect(visitor.stat("Moves")).to_have_text("0")
    for cell in solve_curfew(visitor.stored_play()["view"]["lamps"]):
        visitor("#hint").click()
        expect(visitor.page.get_by_text(f"Hint: switch lamp {cell + 1}.").first).to_be_visible()
        visitor.button(f"Lamp {cell + 1}").click()
    expect(visitor("#result")).to_contain_text("Good night")
    visitor.open("/leaderboard?game=curfew").link("Replay of Ada").click()
    expect(visitor("#place")).to_have_text("0 / 4")
    visitor.press("End")
    expect(visitor(".street [aria-pressed=false]")).to_have_count(9)


def test_it_has_a_daily_challenge(visitor, site):
    others = site.client().deal("curfew", daily=True)
    visitor.open("/")("a[href*='curfew?daily']").click()
    expect(visitor.stat("Moves")).to_have_text("0")
    assert visitor.stored_play()["view"] == others["view"]
    solve_on_page(visitor)
    expect(visitor("#result")).to_contain_text("Good night")
    assert visitor.stored_play()["ranked"]
    assert visitor.api.board("curfew", f"daily={others['daily']}")["me"]["score"] == 100


def test_a_room_adds_its_puzzles_up(visitor, site):
    assert "Curfew" in visitor.open("/rooms/new")("main").text_content()
    contest = Contest(site.client(), site.client, "curfew", None)
    contest.try_join(visitor.api, "Ada").ok(201)
    contest.do("start")
    visitor.open(f"/play/curfew?room={contest.code}")
    for _ in range(2):
        expect(visitor.stat("Moves")).to_have_text("0")
        solved = visitor.play_id
        solve_on_page(visitor)
        wait_until(lambda solved=solved: visitor.play_id != solved)
    contest.do("end")
    visitor.open(f"{contest.path}?screen")
    expect(visitor("#podium b")).to_have_text("200")


def test_it_is_played_with_no_server_and_stored_later(visitor, site):
    visitor.open("/").wait_for(HAS_SPARE)
    site.kill()
    visitor.open("/")("main").get_by_role("link", name="Curfew").click()
    expect(visitor("#occasion")).to_contain_text("Practice")
    solve_on_page(visitor)
    expect(visitor("#result")).to_contain_text("Good night")
    site.start()
    visitor.open("/").wait_for(NOTHING_KEPT)
    (stored,) = visitor.api.get("/plays").ok()["plays"]
    assert (stored["game"], stored["status"], stored["score"]) == ("curfew", "won", 100)


def crawl(client, site):
    """Follows every link from the home page and /admin, and returns each page's answer."""
    answers, waiting = {}, [site.url + path for path in ("/", "/admin", "/account/export")]
    while waiting:
        if (url := waiting.pop()) in answers or not url.startswith(site.url):
            continue
        answers[url] = answer = client.web.get(url)
        for link in re.findall(r'<a [^>]*href="([^"]+)"', answer.text):
            link = urldefrag(urljoin(url, link.replace("&amp;", "&"))).url
            # The calendar and the leaderboards lead to every day, in every combination.
            is_another_day = all(re.search("daily=|day=", each) for each in (url, link))
            if url.count("&") + link.count("&") < 2 and not is_another_day:
                waiting.append(link)
    return answers


def test_the_site_runs_on_without_it_and_its_plays_come_back(visitor, site):
    ada = site.client()
    ada.log_in("Ada").ok()
    site.command("user", "promote", "Ada")
    room = Contest(ada, site.client, "curfew", None)
    member = room.join("Bo")
    room.do("start")
    wait_until(lambda: room.try_deal(member).status == 201)
    solve(member, room.deal(member))
    plays = [solve(ada, ada.deal("curfew", daily=daily)) for daily in (False, True)]
    plays.append(ada.move(ada.deal("curfew"), {"flip": 0}))
    visitor.open_play(plays[-1]).wait_for(HAS_SPARE)
    visitor.open("/leaderboard?game=curfew")

    site.stop()
    shutil.rmtree(site.folder / "packages")
    site.start()
    pages = crawl(ada, site)
    assert {url: each.status_code for url, each in pages.items() if not each.ok} == {}
    assert {f"{site.url}{path}" for path in ("/leaderboard", "/admin/rooms")} <= pages.keys()
    assert "Curfew" not in pages[f"{site.url}/"].text
    exported = pages[f"{site.url}/account/export"].json()["plays"]
    assert {each["id"] for each in exported} == {each["id"] for each in plays}
    for path in ("/play/curfew", f"/replay/curfew/{plays[0]['id']}", f"/join?code={room.code}"):
        assert ada.web.get(site.url + path).status_code == 404
    for path in ("", "/events", "/results.csv", "/members/me/events"):
        assert ada.get(room.path + path).status == member.get(room.path + path).status == 404
    for path in ("/plays", "/daily", "/games", "/me", "/openapi.json"):
        assert "curfew" not in str(ada.get(path).ok())
    for path in ("/", "/leaderboard", "/play/tiles"):
        expect(visitor.open(path)("h1")).to_be_attached()
    assert "Passed over 4 plays of curfew" in site.command("verify").stdout
    site.command("prune")

    site.stop()
    install(site, CURFEW)
    site.start()
    assert [ada.read(each) for each in plays] == plays
    assert ada.board("curfew")["me"]["score"] == 100
    assert room.standings() == [(1, "Bo", 100)]
    expect(visitor.open_play(plays[-1]).stat("Moves")).to_have_text("1")
    assert "Passed over" not in site.command("verify").stdout


# A copy of Curfew for each: the file to change, its old and new text, and what the log must say.
BROKEN = {
    "lacks_a_library": ("rules.py", "from pydantic", "from absent", "No module named 'absent'"),
    "bad_syntax": ("rules.py", "def flipped(", "def flipped((", "SyntaxError"),
    "not_a_game": ("__init__.py", "game = ", "game = 7\nother = ", "must be a Game"),
    "taken_id": ("__init__.py", '"curfew"', '"simon"', "Simon has the id 'simon' already"),
    "bad_id": ("__init__.py", '"curfew"', '"../Curfew"', "must be 1 to 32 small letters"),
    "no_template": ("templates/board.html", None, None, "board.html is missing"),
}


def test_each_broken_addon_is_named_and_the_rest_is_served(tmp_path):
    project = tmp_path / "broken"
    for name, (file, old, new, _) in BROKEN.items():
        changed = shutil.copytree(CURFEW / "curfew", project / name) / file
        if old:
            changed.write_text(changed.read_text().replace(old, new))
        else:
            changed.unlink()
    (project / "pyproject.toml").write_text(
        (CURFEW / "pyproject.toml")
        .read_text()
        .replace("afterglow-curfew", "broken-games")
        .replace('curfew = "curfew"', "\n".join(f'{name} = "{name}"' for name in BROKEN))
        .replace('["curfew"]', str(list(BROKEN)))
    )
    server = Server(tmp_path, workers=1)
    install(server, project, CURFEW)
    with server:
        for name, (*_, cause) in BROKEN.items():
            assert re.search(f"The game {name} .* is left out. .*{cause}", server.log), server.log
        client = server.client()
        assert len(client.get("/games").ok()["games"]) == BUILT_IN + 1
        assert solve(client, client.deal("curfew"))["score"] == 100
        assert client.score_in_simon(1)["score"] == 1
        for path in ("/", "/leaderboard", "/service-worker.js", "/play/curfew", "/play/simon"):
            assert client.web.get(server.url + path).ok
