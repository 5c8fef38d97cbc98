"""A game that goes on, after an undo, an outage or on another device, is still the same game."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser import test_simon as simon
from tests.support import solvers
from tests.support.rooms import Contest
from tests.support.visitor import DESKTOP, PHONE

pytestmark = pytest.mark.slow


@pytest.fixture
def devices(visit, name):
    laptop, phone = visit(size=DESKTOP), visit(size=PHONE)
    laptop.api.sign_up(name)
    phone.api.log_in(name).ok()
    return laptop, phone


@pytest.mark.parametrize("unsent", [0, 6])
def test_an_undo_on_one_device_lets_the_other_choose_its_own_board(devices, unsent):
    laptop, phone = devices
    play = laptop.api.slide(laptop.api.deal("4096", practice=True), 10)
    laptop.open_play(play)
    phone.open_play(play).context.set_offline(True)
    phone.slide_4096(unsent)
    board = phone.shown_4096()
    laptop.press("u")
    laptop.wait_for("(id) => !location.href.includes(id)", play["id"])
    laptop.slide_4096(2)
    other = laptop.stored_play()
    phone.context.set_offline(False)
    expect(phone("#conflict")).to_be_visible()
    assert phone.shown_4096("#conflict [data-part=other]") == other["view"]["cells"]
    phone.button("Keep mine").click()
    phone.wait_for("(id) => !location.href.includes(id)", play["id"])
    assert phone.stored_play()["view"]["cells"] == phone.shown_4096() == board
    assert laptop.api.read(other) == other


def test_simon_asks_before_play_or_power_replaces_a_game(visitor):
    simon.at_round(visitor, 3)
    series, play_id = simon.watch(visitor), visitor.play_id
    visitor.button("Play").focus()
    visitor.press("Space")
    expect(visitor("#replace")).to_be_visible()
    visitor.press("Enter")
    visitor.button("Power").click()
    visitor.button("Play").click()
    visitor.button("Go on with it").click()
    assert (simon.watch(visitor), visitor.play_id) == (series, play_id)
    visitor.button("Strict").click()
    visitor.button("Start a new one").click()
    expect(visitor("#toast")).to_contain_text("kept under Load Game")
    assert visitor.stored_play()["mode"] == "strict"


def test_classic_simon_waits_for_play_after_an_outage(visitor):
    simon.at_round(visitor, 2, mode="classic")
    play_id = visitor.play_id
    visitor.context.set_offline(True)
    simon.repeat(visitor, 1)
    expect(visitor("#status")).to_contain_text("Waiting for the next round")
    visitor.button("Play").click()
    visitor.context.set_offline(False)
    expect(visitor("#status")).to_have_text("The next round is here. Press Play to go on.")
    visitor.button("Play").click()
    assert (len(simon.watch(visitor)), visitor.play_id) == (3, play_id)


def test_the_card_the_strip_and_the_board_have_the_same_figures(devices, name):
    laptop, _ = devices
    play = laptop.api.deal("tiles")
    moves = solvers.solve_tiles(play["view"])
    laptop.open_play(play).slide_tiles(moves[:1])
    laptop.press("u")
    laptop.slide_tiles(moves)
    time = f"0:{laptop.stored_play()['elapsed_ms'] // 1000:02}"
    expect(laptop("#result")).to_contain_text(f"22 moves (24 with undos) in {time}.")
    expect(laptop.stat("Time")).to_have_text(time)
    laptop.link("Leaderboard").last.click()
    expect(
        laptop(
            "tr",
        ).filter(has_text=name)
    ).to_contain_text(re.compile(rf"24 moves \(with undos\)\W+{time}\."))

    laptop.open_play(laptop.api.score_in_simon(2))
    expect(laptop.stat("Mistakes")).to_have_text("0")
    expect(laptop("#result [data-part=detail]")).to_have_text("A strict game.")


def test_simon_in_a_room_says_what_counts_after_a_repeat_too_many(visit):
    phone = visit(size=PHONE)
    contest = Contest(visit().api, lambda: phone.api, mode="standard")
    contest.join("Ada")
    contest.do("start")
    phone.open(f"/play/simon?room={contest.code}")
    simon.repeat(phone, 2)
    phone.api.move(phone.stored_play(), *[{"again": True}] * 4)
    phone.page.reload()
    expect(phone("#occasion")).to_have_text("Practice: the room counts 2")


def test_a_built_in_picture_resumes_on_a_second_device(devices):
    laptop, phone = devices
    first_id = laptop.open("/play/tiles").play_id
    laptop.button("Picture").click()
    laptop.button("A coral reef").click()
    laptop.button("Play this picture").click()
    laptop.wait_for("(id) => !location.href.includes(id)", first_id)
    tray = phone.open_play(laptop.stored_play())(".stage .tray")
    expect(tray).to_have_attribute("style", re.compile(r"reef\.svg"))


def test_take_the_challenge_goes_on_with_a_try_that_is_under_way(visit):
    sender, friend = visit(), visit()
    link = f"/beat/tiles/{sender.api.solve(sender.api.deal('tiles'))['id']}"
    tries = []
    for _ in range(2):
        friend.open(link).link("Take the challenge").click()
        friend.wait_for("location.search.includes('play=')")
        friend.slide_tiles(solvers.solve_tiles(friend.stored_play()["view"])[:1])
        tries.append(friend.stored_play())
    assert (tries[1]["id"], tries[1]["turn"]) == (tries[0]["id"], 2)


def test_a_late_miss_is_not_drawn_as_done(visitor):
    play = visitor.api.deal("keybeats", mode="rhythm")
    play = visitor.api.move(
        play, {"press": play["view"]["sequence"][0], "at_ms": 0, "held_ms": 200}
    )
    first, second = ("sdfjkl"[pad] for pad in play["view"]["sequence"])
    visitor.open_play(play)("#listen").click()
    visitor.in_phase("listening")
    visitor.press(first)
    visitor.page.wait_for_timeout(1200)  # The second note is due within 800 ms.
    visitor.press(second)
    assert visitor(".grade").text_content() == "miss, late"
    assert visitor(".notes .done").count() == 1
