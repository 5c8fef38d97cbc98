"""Games that are not the site's own work in its frame."""

import re
import shutil
import subprocess

import pytest
from playwright.sync_api import expect

from tests.support.addons import CODE_BLOCK, install, solve_curfew
from tests.support.rooms import Contest
from tests.support.server import ROOT, Server, wait_until
from tests.support.visitor import Visitor

pytestmark = pytest.mark.slow

TUTORIALS = [ROOT / f"tests/releases/{release}/adding-a-game.md" for release in ("1.0", "1.1")]
# Predictions that a test may give the dice game, which has none of its own.
GUESSES_SEVEN = (
    "({ view }) => ({ view: { dice: [...view.dice, 7], rolls: view.rolls + 1 } })"  # No die has 7.
)
KNOWS_DISCARDS = """({ view }, move) => {
  if (move.roll) return {};
  const dice = view.dice.slice(0, -1);
  return view.dice.length ? { view: { ...view, dice }, score: dice.reduce((a, b) => a + b, 0) } : null;
}"""
PRESSED = "(lamps) => lamps.map((lamp) => lamp.ariaPressed)"
WATCH_DICE = """() => {
  window.drawn = [];
  new MutationObserver((changes) => {
    for (const { addedNodes } of changes) drawn.push(addedNodes[0]?.data ?? "");
  }).observe(document.querySelector(".dice"), { childList: true });
}"""


@pytest.fixture(scope="module")
def dice_server(tmp_path_factory):
    server = Server(tmp_path_factory.mktemp("dice"), workers=1)
    install(server, ROOT / "tests/games/dice")
    with server:
        yield server
        assert "Traceback" not in server.log, server.log


@pytest.fixture
def visitor(browser, dice_server):
    visitor = Visitor(browser, dice_server, host="127.0.0.1")
    yield visitor
    visitor.context.close()
    assert visitor.errors == []


def open_dice(visitor, predict=None):
    if predict:
        visitor.context.add_init_script(f"window.predictDice = {predict}")
    visitor.open("/play/dice").page.evaluate(WATCH_DICE)


def click_at_once(visitor, *ids):
    """Clicks buttons in one task, so that no answer comes between, and returns the board then."""
    return visitor.page.evaluate(
        """(ids) => {
          for (const id of ids) document.getElementById(id).click();
          return document.querySelector(".dice").textContent;
        }""",
        ids,
    )


def text_of(dice):
    return " ".join(map(str, dice))


def expect_win(visitor):
    expect(visitor("#result")).to_be_visible()
    play = visitor.stored_play()
    assert (play["status"], len(play["view"]["dice"])) == ("won", 5)
    expect(visitor(".dice")).to_have_text(text_of(play["view"]["dice"]))
    expect(visitor.stat("Score")).to_have_text(str(play["score"]))
    expect(visitor("[data-part=score]")).to_have_text(str(play["score"]))
    expect(visitor("#result")).to_contain_text("would rank")
    expect(visitor("#toast")).to_be_empty()
    return play


def test_a_game_with_no_predict_is_played_to_its_result_and_replayed(visitor):
    open_dice(visitor)
    for count in range(1, 6):
        visitor.button("Roll").click()
        expect(visitor.stat("Rolls")).to_have_text(str(count))
        expect(visitor(".dice")).to_have_text(text_of(visitor.stored_play()["view"]["dice"]))
    play = expect_win(visitor)
    expect(visitor.button("Beat this")).to_be_visible()
    visitor.link("Replay").click()
    expect(visitor("#place")).to_have_text("0 / 5")
    visitor.press("End")
    expect(visitor(".dice")).to_have_text(text_of(play["view"]["dice"]))


def test_quick_moves_are_each_drawn_and_those_after_the_end_are_dropped(visitor):
    open_dice(visitor)
    assert click_at_once(visitor, *["roll"] * 8) == ""
    dice = expect_win(visitor)["view"]["dice"]
    assert visitor.page.evaluate("drawn") == [text_of(dice[:count]) for count in range(1, 6)]


def test_a_forbidden_move_among_quick_ones_is_explained_and_the_rest_count(visitor):
    open_dice(visitor)
    click_at_once(visitor, "roll", "discard", "discard", "roll", "roll")
    expect(visitor("#toast")).to_have_text("There is no die to discard.")
    play = visitor.stored_play()
    assert (play["turn"], len(play["view"]["dice"])) == (4, 2)
    expect(visitor(".dice")).to_have_text(text_of(play["view"]["dice"]))


def test_a_game_may_predict_only_some_of_its_moves(visitor):
    open_dice(visitor, KNOWS_DISCARDS)
    assert click_at_once(visitor, "roll", "roll", "roll", "discard") == ""
    dice = visitor.stored_play()["view"]["dice"]
    assert len(dice) == 2
    expect(visitor(".dice")).to_have_text(text_of(dice))
    assert click_at_once(visitor, "discard") == text_of(dice[:1])


def test_a_wrong_prediction_is_redrawn_and_an_unforeseen_end_opens_the_result(visitor):
    open_dice(visitor, GUESSES_SEVEN)
    assert click_at_once(visitor, "roll") == "7"
    expect(visitor(".dice")).to_have_text(text_of(visitor.stored_play()["view"]["dice"]))
    assert click_at_once(visitor, *["roll"] * 7).endswith(text_of([7] * 7))
    expect_win(visitor)


def test_a_predicted_end_that_the_server_denies_is_taken_back(visitor):
    open_dice(visitor, '({ view }) => ({ view, status: "won" })')
    for count in (1, 2):
        visitor.button("Roll").click()
        expect(visitor.stat("Rolls")).to_have_text(str(count))
    expect(visitor("#result")).to_be_hidden()


def test_moves_made_offline_count_up_to_the_end_after_the_tab_is_closed(visitor):
    open_dice(visitor)
    play_id = visitor.play_id
    visitor.context.set_offline(True)
    click_at_once(visitor, *["roll"] * 7)
    visitor.page.close()
    visitor.context.set_offline(False)
    visitor.page = visitor.context.new_page()
    visitor.open(f"/play/dice?play={play_id}")
    expect_win(visitor)


def test_unpredicted_moves_that_lost_a_race_go_on_as_practice(visitor):
    open_dice(visitor)
    visitor.button("Roll").click()
    play = visitor.stored_play()
    visitor.api.move(play, {"discard": True})
    click_at_once(visitor, "roll", "roll")
    expect(visitor("[data-part=mine]")).to_contain_text("and 2 moves more")
    expect(visitor("[data-part=mine] .dice")).to_have_text(text_of(play["view"]["dice"]))
    visitor.button("Keep mine").click()
    expect(visitor.stat("Rolls")).to_have_text("3")
    assert visitor.stored_play()["unranked_reason"] == "practice"


def test_an_added_game_works_in_a_room(visitor, dice_server):
    contest = Contest(dice_server.client(), dice_server.client, "dice", None)
    contest.try_join(visitor.api, "Ada").ok(201)
    contest.do("start")
    visitor.open(f"/play/dice?room={contest.code}")
    expect(visitor.stat("Rolls")).to_have_text("0")
    first = {"id": visitor.play_id}
    click_at_once(visitor, *["roll"] * 5)
    wait_until(lambda: visitor.play_id != first["id"])
    contest.do("end")
    visitor.open(f"{contest.path}?screen")
    expect(visitor("#podium b")).to_have_text(str(visitor.api.read(first)["score"]))
    expect(visitor("#winning-play .dice")).to_have_text(
        text_of(visitor.api.read(first)["view"]["dice"])
    )


def upgrade_site_with_game(root, tutorial):
    """Puts a release's tutorial game where it said, in today's tree, and follows the changelog."""
    for folder in ("app", "migrations"):
        shutil.copytree(ROOT / folder, root / folder)
    for name, content in re.findall(r"\n`(app/[^`]+)`" + CODE_BLOCK, tutorial.read_text(), re.S):
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_text(content)
    step = (ROOT / "CHANGELOG.md").read_text().partition("added to the source tree")[2]
    commands, package = re.findall(CODE_BLOCK, step, re.S)[:2]
    assert package.partition("game = ")[2].strip() in tutorial.read_text()
    subprocess.run(["sh", "-ec", commands], cwd=root, check=True)
    (root / "app/games/curfew/__init__.py").write_text(package)


@pytest.mark.parametrize("tutorial", TUTORIALS, ids=lambda path: path.parent.name)
def test_the_game_from_a_releases_tutorial_runs_after_the_upgrade_step(tmp_path, browser, tutorial):
    upgrade_site_with_game(tmp_path, tutorial)
    with Server(tmp_path, workers=1, root=tmp_path) as server:
        visitor = Visitor(browser, server)
        visitor.api.sign_up("Ada")
        visitor.open("/")(".building").get_by_role("link", name="Curfew").click()
        expect(visitor.stat("Moves")).to_have_text("0")
        expect(visitor(".how")).to_contain_text("Put every lamp out.")
        expect(visitor(".street [aria-pressed=true]").first).to_have_css(
            "background-color", "rgb(255, 184, 77)"
        )
        street = visitor(".street").bounding_box()
        assert street["width"] == street["height"] > 200

        first, *rest = solve_curfew(visitor.stored_play()["view"]["lamps"])
        visitor.context.set_offline(True)
        visitor.button(f"Lamp {first + 1}").click()
        expect(visitor.stat("Moves")).to_have_text("1")
        visitor.context.set_offline(False)
        visitor.button("Save").click()
        expect(visitor("#toast")).to_contain_text("Saved.")
        visitor.page.reload()
        expect(visitor.stat("Moves")).to_have_text("1")
        shown = visitor(".street button").evaluate_all(PRESSED)
        visitor.button("New Game").click()
        expect(visitor.stat("Moves")).to_have_text("0")
        visitor.button("Load Game").click()
        picture = visitor("#unfinished .street")
        expect(picture.locator("[aria-pressed=true]").first).to_have_css(
            "background-color", "rgb(255, 184, 77)"
        )
        assert picture.locator("button").evaluate_all(PRESSED) == shown
        assert 60 < picture.bounding_box()["width"] == picture.bounding_box()["height"] < 100
        visitor.page.get_by_role("button", name="Curfew Moves 1").click()
        for cell in rest:
            visitor.button(f"Lamp {cell + 1}").click()
        expect(visitor("#result")).to_contain_text("Good night")
        expect(visitor("#result")).to_contain_text("You rank 1 of 1")

        visitor.button("Play again").click()
        expect(visitor.stat("Moves")).to_have_text("0")
        visitor.open("/leaderboard?game=curfew").link("Replay of Ada").click()
        expect(visitor("#place")).to_have_text("0 / 4")
        visitor.press("End")
        expect(visitor(".street [aria-pressed=false]")).to_have_count(9)
        visitor.context.close()
        assert visitor.errors == []
