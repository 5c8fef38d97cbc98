import re

import pytest
from playwright.sync_api import expect

from tests.support import playing, solvers
from tests.support.server import ShiftedServer
from tests.support.visitor import ARROWS

pytestmark = pytest.mark.slow

# What each board shows, leaving out lights that are still fading.
BOARD = {
    "simon": "document.querySelector('.counter').textContent",
    "keybeats": "document.querySelector('.notes').innerHTML",
    "blinks": "[...document.querySelectorAll('.plate')].map((plate) => plate.textContent)",
    "tiles": "[...document.querySelectorAll('.piece')].map((tile) => tile.ariaLabel)",
    "pipes": "[...document.querySelectorAll('.cell')].map((cell) => cell.ariaLabel)",
    "4096": "document.querySelector('.tray').ariaLabel",
}


def simon(visitor):
    visitor.open_play(visitor.api.deal("simon", mode="classic"))
    visitor.in_phase("listening")
    visitor.press("QWAS"[visitor.announced_pads()[0]])


def keybeats(visitor):
    visitor.open("/play/keybeats?mode=single").press("Enter")
    for error in (0, 1):
        visitor.in_phase("listening")
        visitor.press("SDFJKL"[(visitor.stored_play()["view"]["sequence"][0] + error) % 6])


def blinks(visitor):
    visitor.open("/play/blinks").button("Two on this screen").click()
    for lives in (2, 1, 0):
        expect(visitor("#status")).to_have_text("Go!")
        sequence = visitor.stored_play()["view"]["sequence"]
        visitor.press("w" if sequence[0] != "up" else "s", *(ARROWS[way] for way in sequence))
        expect(visitor.stat("Lives")).to_have_text(f"{lives} : 3")
        expect(visitor("#status")).not_to_have_text(re.compile("Go|Waiting"))


def tiles(visitor):
    visitor.slide_tiles(solvers.solve_tiles(visitor.open("/play/tiles").stored_play()["view"]))


def pipes(visitor):
    moves = solvers.solve_pipes(visitor.open("/play/pipes").stored_play()["view"])
    visitor.turn_pipes(moves[:1])
    visitor.button("Undo").click()
    visitor.turn_pipes(moves)


def game4096(visitor):
    visitor.open("/play/4096?mode=full-board")
    while (play := visitor.stored_play())["status"] == "playing":
        visitor.press(ARROWS[solvers.careless_4096_move(play["view"])["slide"]])
        visitor.page.wait_for_timeout(40)


PLAYERS = dict(zip(BOARD, (simon, keybeats, blinks, tiles, pipes, game4096), strict=True))


def seen(visitor, game):
    """Returns the board and its figures, without those that only its player's page has."""
    figures = visitor("#stats dd:not([data-stat=Time], [data-stat=Best])").all_text_contents()
    return visitor.page.evaluate(BOARD[game]), figures


@pytest.mark.parametrize("game", BOARD)
def test_a_replay_reaches_the_same_board_and_score_for_anybody(visit, game):
    player, friend = visit(), visit()
    PLAYERS[game](player)
    link = player.link("Replay").get_attribute("href")
    final = seen(player, game)
    player.stored_play()
    assert seen(friend.open(link), game) != final
    friend.button("16×").click()
    friend("#toggle").click()
    expect(friend("#place")).to_have_text(re.compile(r"^(\d+) / \1$"))
    assert seen(friend, game) == final


def test_a_leaderboard_row_opens_a_replay_that_keys_control(visitor, server, name):
    playing.tiles(server.client().sign_up(name))
    visitor.open("/leaderboard?game=tiles").link(f"Replay of {name}").click()
    expect(visitor("#place")).to_have_text("0 / 22")
    for keys, moves in ((["ArrowRight"] * 3, 3), (["ArrowLeft"], 2), (["End"], 22), (["Home"], 0)):
        visitor.press(*keys)
        expect(visitor.stat("Moves")).to_have_text(str(moves))
    visitor("#scrubber").fill("20")
    visitor.press("ArrowUp", "Space")
    expect(visitor.button("2×")).to_have_attribute("aria-pressed", "true")
    expect(visitor.stat("Moves")).to_have_text("22")


def test_beat_this_deals_a_friend_the_same_game_and_shows_both_results(visit, name):
    player, friend = visit(), visit()
    play = player.api.sign_up(name).deal("pipes")
    moves = solvers.solve_pipes(play["view"])
    play = player.api.move(play, *moves[:1] * 4, *moves)
    player.open_play(play).button("Beat this").click()
    friend.open(player("#result textarea").input_value())
    expect(friend("meta[property='og:title']")).to_have_attribute(
        "content", f"Beat {play['score']:,} points in Pipelines"
    )
    friend.link("Take the challenge").click()
    expect(friend("#occasion")).to_have_text(f"Beat {name}: {play['score']:,}")
    friend.turn_pipes(moves)
    expect(friend("[data-part=versus] dd")).to_have_text(["10,000", f"{play['score']:,}"])
    expect(friend("#result")).to_contain_text("Practice: no rank")


def test_the_daily_run_is_played_from_home_led_on_and_copied_without_spoilers(visit):
    visitor = visit(host="127.0.0.1", permissions=["clipboard-read", "clipboard-write"]).open("/")
    visitor(".today").get_by_role("link", name="Pipelines").click()
    expect(visitor("#occasion")).to_have_text("Daily challenge")
    play = visitor.stored_play()
    visitor.turn_pipes(solvers.solve_pipes(play["view"]))
    expect(visitor("#result")).to_contain_text("Goal met: Solve a Medium or Large board at par!")
    expect(visitor.link("1 of 5, next: Simon")).to_be_focused()
    visitor.button("Copy result").click()
    assert visitor.page.evaluate("navigator.clipboard.readText()").splitlines() == [
        f"Afterglow daily, {play['daily']}",
        "Pipelines: 10,000 points 🟨🟨🟨",
        "Streak: 1 day",
        f"{visitor.origin}/daily?day={play['daily']}",
    ]
    visitor.link("1 of 5, next: Simon").press("Space")
    expect(visitor("h1")).to_have_text("Simon")
    expect(visitor("#occasion")).to_have_text("Daily challenge")
    expect(visitor.open("/")(".done")).to_contain_text("10,000")
    visitor.open("/daily?day=2026-03-04").link("Practise Sliding Tiles").click()
    expect(visitor("#occasion")).to_have_text("Practice: the daily of 4 Mar")
    assert visitor.stored_play()["built_in_picture"] is None


def test_a_small_first_score_gets_a_goal_to_aim_for_and_no_rank_or_glow(visitor):
    play = visitor.api.repeat_rounds(visitor.api.deal("keybeats", mode="single"), 1)
    standing = visitor.open_play(visitor.api.slip(play))("[data-part=standing]")
    expect(standing).to_have_text("Next goal: Score 100 in Lives, Single or Rhythm.")
    expect(visitor("[data-part=goals] span")).to_have_text(["100", "1,000"])
    expect(visitor("#result.best")).to_have_count(0)


def test_a_daily_can_be_beaten_once_its_day_is_over_by_the_servers_clock(visit, tmp_path):
    with ShiftedServer(tmp_path, workers=1) as site:
        visitor = visit(site)
        play = playing.pipes(visitor.api, daily=True)
        unfinished = visitor.api.deal("tiles", daily=True)
        assert play["daily"] != visitor.page.evaluate("new Date().toISOString().slice(0, 10)")
        expect(visitor.open_play(play)("#result")).to_contain_text("Goal met")
        expect(visitor.button("Copy result")).to_be_visible()
        expect(visitor.button("Beat this")).to_be_hidden()
        site.skip_hours(24)
        expect(visitor.open_play(play)("#result")).to_contain_text("Goal met")
        expect(visitor.button("Beat this")).to_be_hidden()
        expect(visitor.link("Today’s challenges")).to_be_focused()
        site.skip_hours(1)
        expect(visitor.open_play(play).button("Beat this")).to_be_visible()
        expect(visitor.open_play(unfinished)("#occasion")).to_have_text("Too late for a rank")
        visitor.slide_tiles(solvers.solve_tiles(unfinished["view"]))
        expect(visitor("#result")).to_contain_text("No rank after the day’s challenge closed.")


def test_play_again_on_a_daily_is_practice_on_the_same_deal(visitor):
    opening = visitor.api.deal("pipes", daily=True)
    daily = visitor.api.solve(opening)
    visitor.open_play(daily)
    seen_ids = {daily["id"]}
    for _ in range(2):
        visitor.button("Play again").click()
        expect(visitor.stat("Moves")).to_have_text("0")
        expect(visitor("#occasion")).to_contain_text("Practice: the daily of")
        assert visitor.stored_play()["view"] == opening["view"]
        seen_ids.add(visitor.play_id)
        visitor.turn_pipes(solvers.solve_pipes(opening["view"]))
        expect(visitor("[data-part=standing]")).to_have_text("Practice: no rank.")
        expect(visitor.button("Beat this")).to_be_hidden()
    assert (len(seen_ids), visitor.api.read(daily)) == (3, daily)
    visitor.button("Close").click()
    visitor.button("New Game").click()
    expect(visitor("#occasion")).to_be_empty()


@pytest.mark.parametrize("kind", ["replay", "beat"])
def test_an_unknown_link_leads_on_to_the_game(visitor, kind):
    visitor.open(f"/{kind}/pipes/unknown").link("Play Pipelines").click()
    expect(visitor(".cell")).to_have_count(25)
