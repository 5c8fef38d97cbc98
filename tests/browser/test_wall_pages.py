"""A wall's own page and its phones, as people come and go and its key changes."""

import re
import time
from concurrent.futures import ThreadPoolExecutor

import psutil
import pytest
from playwright.sync_api import expect

from app.walls.queue import ABSENT_AFTER_MS
from tests.bridge.rig import lit_wall
from tests.support.duel import other_than
from tests.support.duel_pages import (
    GO,
    WASD,
    answer,
    join_link,
    join_wall,
    lose_lives,
    new_phones,
    open_wall,
    plays_of,
    press_leave,
    scan,
    sequence_at_go,
    slip,
)
from tests.support.mats import DEVICES, Mat
from tests.support.visitor import ARROWS

pytestmark = pytest.mark.slow

BETWEEN_ROUNDS = re.compile("Get ready|Watch")
# No full screen, and neither sound nor a wake lock before a click.
AS_AN_IPHONE = """
let isTouched = false;
addEventListener("click", () => { isTouched = true; }, true);
Object.defineProperty(document, "fullscreenEnabled", { value: undefined });
Object.defineProperty(AudioContext.prototype, "state", { get: () => isTouched ? "running" : "suspended" });
navigator.wakeLock = { request: async () => isTouched ? { released: false } : Promise.reject() };
"""


@pytest.fixture
def screen(visit):
    return visit()


@pytest.fixture
def link(screen, server, name):
    screen.context.add_init_script(DEVICES)
    return open_wall(screen, server, name)


@pytest.fixture
def settled(server):
    """Waits out the time after a start in which the server counts every phone as present."""
    started = max(map(psutil.Process.create_time, server.worker_processes()))
    time.sleep(max(0, started + ABSENT_AFTER_MS / 1000 + 2 - time.time()))


def expect_fresh_match(*phones):
    for phone in phones:
        expect(phone.stat("Lives")).to_have_text("3 : 3")
    assert len({plays_of(phone)[0]["id"] for phone in phones}) == 1


def test_a_winner_who_leaves_in_the_result_pause_is_not_seated_again(visit, link):
    loser, winner, waiting = phones = new_phones(visit, 3)
    join_wall(phones, link)
    lose_lives(loser, winner)
    answer(winner)
    expect(winner("#status")).to_have_text("You win!")
    press_leave(winner)
    expect_fresh_match(waiting, loser)
    assert len(plays_of(winner)) == 1
    expect(winner("#status")).to_have_text("Thanks for playing.")
    expect(winner("#stats")).to_be_empty()
    winner.button("Join again").click()
    expect(winner("#status")).to_have_text("You are next.")


def test_a_win_is_told_on_the_screen_and_both_phones_and_the_loser_keeps_it(visit, link, screen):
    loser, winner, waiting = new_phones(visit, 3)
    expect(scan(loser, link, "<i>Ann")("#call")).to_contain_text("Your turn!")
    expect(scan(winner, link, "<I>ann")("#nickname-error")).to_contain_text("has that name")
    expect(scan(winner, link, "Bo")("#occasion")).to_have_text("You play on the right")
    scan(waiting, link, "Cy")
    expect(screen(".plate b")).to_have_text(["<i>Ann", "Bo"])
    expect(screen("#next li bdi")).to_have_text(["Cy"])
    lose_lives(loser, winner)
    answer(winner)
    expect(screen("#winner h2")).to_have_text("Bo wins!")
    expect(screen("#best li")).to_have_text(["Bo3 steps"])
    expect(winner("#outcome h2")).to_have_text("You win!")
    expect(waiting("#call")).to_be_visible()
    expect(loser("#place b")).to_have_text("1")
    expect(loser("#outcome h2")).to_have_text("Bo wins!", use_inner_text=True)
    expect(loser("#outcome")).to_be_visible()
    expect(winner("#outcome")).to_be_hidden()


def test_the_operator_sees_the_bridge_and_skips_and_blacks_out_from_the_panel(
    visit, server, name, link, screen, tmp_path
):
    phone = scan(visit(), link, "Ann")
    expect(screen("#bridge")).to_have_text("No bridge")
    key = screen.page.evaluate("(key) => JSON.parse(localStorage[key])", f"afterglow:wall:{name}")
    with lit_wall(tmp_path, server.url, name, "--key", key) as board:
        expect(screen("#bridge")).to_have_text("Bridge connected")
        screen.button("Controls").click()
        screen.button("Skip: Ann").click()
        screen.button("Skip").click()
        expect(phone("#status")).to_contain_text("Your place went to others")
        lit = len(board.frames)
        screen.page.get_by_role("switch", name="Black out").click()
        board.wait_for("00 00 00", since=lit)
        expect(screen("#status")).to_contain_text("taking a break")
    expect(screen("#bridge")).to_have_text("No bridge")


def test_a_page_says_what_its_browser_withholds_until_it_is_touched(visit, link, name):
    page = visit()
    page.context.add_init_script(AS_AN_IPHONE)
    page.open(f"/walls/{name}")
    expect(page("#full-screen")).to_be_hidden()
    page("#silent").click()
    expect(page("#silent")).to_be_hidden()
    for _ in range(2):
        expect(scan(visit(), link)("#occasion")).to_contain_text("You play")
    expect(scan(page, link)("#advice")).to_contain_text("Your screen stays on")
    expect(scan(visit(), link)("#advice")).to_contain_text("If your phone locks")


def test_a_beaten_phone_that_leaves_has_lost_and_the_next_gets_a_fresh_match(visit, link):
    loser, winner, waiting = phones = new_phones(visit, 3)
    join_wall(phones, link)
    lose_lives(loser, winner)
    press_leave(loser)
    expect(winner("#status")).to_have_text("You win!")
    expect_fresh_match(waiting, winner)


def test_leave_counts_although_the_request_to_join_is_still_on_its_way(visit, link, name):
    (phone,), held = new_phones(visit, 1), []
    phone.api.sign_up(name)
    phone.page.route("**/queue", lambda route: held.append(route), times=1)
    press_leave(scan(phone, link))
    phone.page.wait_for_timeout(300)
    with phone.page.expect_response(lambda reply: reply.request.method == "DELETE"):
        held[0].continue_()
    assert [play["status"] for play in plays_of(phone)] == ["over"]
    expect(phone("#status")).to_have_text("Thanks for playing.")


def test_the_walls_page_and_a_phone_follow_each_other_into_fresh_matches(visit, link, screen):
    first, second = new_phones(visit, 2)
    screen.press("w")
    expect(screen(".plate")).to_have_text(["Left mat Ready", "Player 2 Free seat"])
    slip(scan(first, link))
    expect(screen.stat("Lives")).to_have_text("3 : 2")
    press_leave(first)
    expect(screen(".plate").last).to_contain_text("Free seat")
    expect_fresh_match(scan(second, link, "Bo"), screen)
    slip(second)
    expect(screen.stat("Lives")).to_have_text("3 : 2")
    screen.api.send("DELETE", f"/plays/{plays_of(screen)[0]['id']}/seats/1").ok()
    expect(screen("#status")).to_contain_text("One seat is free")
    second.button("Play the house").click()
    expect_fresh_match(second)
    slip(second)
    expect(second.stat("Lives")).to_contain_text(": 2")
    screen.press("w")
    expect_fresh_match(screen, second)
    expect(second(".plate b")).to_have_text(["Left mat", "Bo"])


def test_a_step_on_a_side_that_a_phone_took_over_costs_the_other_player_nothing(
    visit, link, screen
):
    (phone,), mat = new_phones(visit, 1), Mat(screen.page, 0, "standard", "Gamepad")
    screen.press("w")
    expect(screen(".plate").first).to_have_text("Left mat Ready")
    screen.press("ArrowUp")
    expect(screen(".plate b")).to_have_text(["Left mat", "Right mat"])
    expect(scan(phone, link)("#place b")).to_have_text("1")
    lose_lives(screen, screen, WASD, ARROWS)
    answer(screen, ARROWS)
    expect(phone("#occasion")).to_have_text("You play on the left")
    wrong = other_than(sequence_at_go(screen)[0])
    screen.press(WASD[wrong])
    mat.step(wrong)
    answer(screen, ARROWS)
    expect(screen(".plate").last).to_have_text("Right mat Right!")
    assert plays_of(screen)[0]["view"]["lives"] == [3, 3]


def test_a_single_mat_plays_the_far_seat_if_a_phone_has_its_own(visit, link, screen):
    (phone,), mat = new_phones(visit, 1), Mat(screen.page, 0, "standard", "Gamepad")
    scan(phone, link)
    expect(screen("#status")).to_contain_text("One seat is free")
    mat.step("up")
    sequence = sequence_at_go(screen)
    screen.press(ARROWS[other_than(sequence[0])])
    mat.step(*sequence)
    expect(screen(".plate").last).to_have_text("Right mat Right!")


def test_a_hidden_phone_is_passed_over_and_keeps_its_place(settled, visit, link):
    leaving, staying, hidden, last = phones = new_phones(visit, 4)
    join_wall(phones, link)
    hidden.set_hidden(True)
    expect(last("#place b")).to_have_text("1", timeout=10_000)
    press_leave(leaving)
    expect(last("#occasion")).to_have_text("You play on the left")
    expect(scan(leaving, link)("#place b")).to_have_text("1")
    hidden.set_hidden(False)
    expect(leaving("#place b")).to_have_text("2")
    expect(hidden("#status")).to_have_text("You are next.")
    expect(staying("#occasion")).to_have_text("You play on the right")


def test_a_phone_keeps_its_place_through_a_slow_log_in(visit, server, name):
    key, (first, second) = server.add_wall(name), new_phones(visit, 2)
    holder = server.client().sign_up(name)
    simon = holder.deal("simon", wall=key)  # While it is on the wall, nobody is seated.
    link = f"/walls/{name}/join/{key}"
    expect(scan(first, link)("#place b")).to_have_text("1")
    expect(scan(second, link)("#place b")).to_have_text("2")
    first.link("Log in").click()
    first.page.wait_for_timeout(ABSENT_AFTER_MS + 5000)
    holder.move(simon, {"again": True})
    expect(second("#place b")).to_have_text("1")
    first.fill_in(name, "Log in")
    expect(first.link(name)).to_be_visible()
    expect(first("#place b")).to_have_text("1")
    expect(second("#place b")).to_have_text("2")


def test_a_replaced_key_takes_the_code_away_and_its_new_link_needs_no_reload(
    visit, server, name, link, screen
):
    key = server.command("wall", "rekey", name).stdout.splitlines()[-1]
    expect(screen("#status")).to_contain_text("This wall has a new key.")
    expect(screen("#invitation")).to_be_hidden()
    expect(screen("[data-set-up-mats]")).to_be_hidden()
    screen.page.evaluate("lampsShown.length = 0; window.isSamePage = true")
    screen.wait_for("lampsShown.length")

    screen.page.goto(f"/walls/{name}#key={key}")
    expect(screen("#invitation")).to_be_visible()
    assert screen.page.evaluate("window.isSamePage")
    assert key not in screen.page.url
    screen.page.goto(f"/walls/{name}#key=a-guess")
    expect(screen("#toast")).to_have_text("That is not this wall’s key.")
    expect(scan(visit(), join_link(screen))("#occasion")).to_have_text("You play on the left")
    screen.page.reload()
    expect(screen("#status")).to_contain_text("One seat is free")


def test_every_page_of_a_removed_wall_says_so(visit, server, name, link, screen):
    phone, watcher = scan(visit(), link), visit().open(f"/walls/{name}")
    expect(phone("#occasion")).to_contain_text("You play")
    server.command("wall", "remove", name)
    for each in (screen, phone, watcher):
        expect(each("#status")).to_have_text("This wall was removed.")
        expect(each(".lamp.lit")).to_have_count(0)
    expect(screen("#invitation")).to_be_hidden()
    expect(phone(".controls button:visible")).to_have_count(0)


def test_a_phone_offers_to_join_only_while_that_can_work(visit, server, name):
    key, (phone,) = server.add_wall(name), new_phones(visit, 1)
    operator, headers = server.client(), {"Authorization": f"Bearer {key}"}
    phone.open(f"/walls/{name}/join/stale")
    expect(phone("#status")).to_contain_text("This code has expired.")
    expect(phone("#nickname-form")).to_be_hidden()

    def set_hours(hours):
        path = f"/walls/{name}/controls"
        operator.send("PATCH", path, json={"hours": hours}, headers=headers).ok()

    expect(scan(phone, f"/walls/{name}/join/{key}")("#occasion")).to_contain_text("You play")
    set_hours({"opens": "23:58", "closes": "23:59"})
    expect(phone("#status")).to_contain_text("The wall opens at 23:58.")
    expect(phone("#leave")).to_be_hidden()
    expect(phone("#nickname-form")).to_be_hidden()
    set_hours(None)
    expect(phone.button("Join again")).to_be_visible()
    expect(phone("#status")).not_to_contain_text("23:58")


def test_a_match_is_told_truly_through_a_reload_an_outage_and_a_leaver(visit, link, screen):
    stayer, leaver = new_phones(visit, 2)
    for phone, nickname in ((stayer, "Ann"), (leaver, "Bo")):
        expect(scan(phone, link, nickname)("#occasion")).to_contain_text("You play")
    answer(leaver)
    stayer.page.reload()
    expect(stayer("#occasion")).to_contain_text("You play")
    assert stayer("#call").is_hidden()
    answer(stayer)
    expect(stayer.stat("Steps")).to_have_text("4")
    sequence_at_go(stayer)
    stayer.context.set_offline(True)
    expect(stayer("#status")).to_have_text("Waiting for the connection…")
    stayer.context.set_offline(False)
    press_leave(leaver)
    expect(stayer("#status")).to_have_text("The other player left. Waiting for a new one.")
    leaver.page.reload()
    expect(leaver.button("Play")).to_be_visible()
    screen.button("Controls").click()
    screen.button("Remove name: Bo").click()
    screen.button("Remove").click()
    expect(screen("#best li bdi")).to_have_text(["Ann"])


def test_simon_asks_before_it_ends_a_match_and_the_phones_are_told(visit, link, screen, name):
    ann, bo, cy = phones = new_phones(visit, 3)
    operator = screen.new_tab().open(f"/play/simon?wall={name}")
    join_wall(phones, link)
    answer(ann)
    match = plays_of(ann)[0]
    operator.button("Play").click()
    operator.button("Cancel").click()
    expect(operator("#toast")).to_contain_text("A match is on the wall.")
    assert ann.api.read(match)["status"] == "playing"
    operator.button("Play").click()
    operator.button("End the match").click()
    expect(operator("#occasion")).to_have_text("On the wall")
    for phone, place in ((ann, "1"), (bo, "2")):
        expect(phone("#outcome h2")).to_have_text("The operator stopped your match")
        expect(phone("#place b")).to_have_text(place)
    expect(cy("#status")).to_have_text("Simon is on the wall. The queue keeps its order.")
    expect(cy("#outcome")).to_be_hidden()
    bo.page.reload()
    expect(bo("#outcome")).to_contain_text("You get your seat back afterwards.")
    operator.api.leave({"id": operator.play_id})
    expect_fresh_match(ann, bo)
    expect(bo("#outcome")).to_be_hidden()


def test_a_black_out_and_a_pause_keep_the_pair_and_the_streak(visit, link, screen):
    ann, bo, cy = phones = new_phones(visit, 3)
    for phone, nickname in zip(phones, ("Ann", "Bo", "Cy"), strict=True):
        expect(scan(phone, link, nickname)("#leave")).to_be_visible()
        expect(screen("main")).to_contain_text(nickname)
    screen.button("Controls").click()
    black_out, pause = (
        screen.page.get_by_role("switch", name=each) for each in ("Black out", "Pause")
    )
    screen("#max-streak").fill("2")
    screen.button("Save").click()
    black_out.click()
    expect(ann("#outcome h2")).to_have_text("The operator stopped your match")
    expect(ann("#status")).to_contain_text("taking a break")
    black_out.click()
    expect_fresh_match(ann, bo)
    pause.click()
    lose_lives(ann, bo)
    answer(bo)
    expect(bo("#place b")).to_have_text("1")
    pause.click()
    expect_fresh_match(bo, cy)
    lose_lives(cy, bo)
    answer(bo)
    expect(bo("#outcome strong")).to_have_text("2 wins in a row")
    expect_fresh_match(ann, cy)


def test_a_trailing_player_who_locks_the_phone_loses_to_the_leader(settled, visit, link, screen):
    leader, locked, waiting = phones = new_phones(visit, 3)
    join_wall(phones, link)
    slip(locked)
    expect(locked.stat("Lives")).to_have_text("3 : 2")
    locked.set_hidden(True)
    for _ in range(3):
        expect(leader("#status")).to_have_text(re.compile("Go!|Hurry!|You win!"))
        if leader("#status").text_content() != "You win!":
            answer(leader)
            expect(leader("#status")).not_to_have_text(GO)
    expect(leader("#outcome h2")).to_have_text("You win!")
    expect(screen("#winner h2")).to_contain_text("wins!")
    expect_fresh_match(leader, waiting)
    locked.set_hidden(False)
    expect(locked("#place b")).to_have_text("1")
    expect(locked("#outcome")).to_contain_text("You were away")


def test_a_new_poster_lets_the_match_end_and_tells_the_queue(visit, server, name, link, screen):
    poster = server.command("wall", "poster", name).stdout.split("/")[-1].strip()
    loser, winner, waiting = phones = new_phones(visit, 3)
    join_wall(phones, f"/walls/{name}/join/{poster}")
    with ThreadPoolExecutor(1) as pool:
        replaced = pool.submit(server.command, "wall", "poster", name, "--new")
        while not replaced.done():
            for phone in (loser, winner):
                answer(phone)
            expect(loser("#status")).to_have_text(BETWEEN_ROUNDS)
    expect(waiting("#status")).to_contain_text("The wall’s poster has changed.")
    expect(waiting("#nickname-form")).to_be_hidden()
    for phone in (loser, winner):
        expect(phone("#occasion")).to_contain_text("You play")
    slip(loser)
    answer(winner)
    expect(loser("#status")).to_have_text(BETWEEN_ROUNDS)
    press_leave(loser)
    expect(winner("#outcome h2")).to_have_text("You win!")
    expect(winner("#status")).to_contain_text("The wall’s poster has changed.")
    expect(screen("main")).to_have_attribute("data-scene", "idle")
