import time

import pytest
from playwright.sync_api import expect

from tests.support.visitor import PHONE

KEYS = "QWAS"


def start(visitor, button="Play"):
    visitor.open("/play/simon")
    visitor.button(button).click()


def watch(visitor):
    series = visitor.announced_pads()
    assert visitor(".counter").text_content() == str(len(series))
    return series


def repeat(visitor, rounds):
    for _ in range(rounds):
        visitor.press(*(KEYS[pad] for pad in watch(visitor)))


def slip(visitor):
    visitor.press(KEYS[(watch(visitor)[0] + 1) % 4])


def at_round(visitor, length, **fields):
    play = visitor.api.deal("simon", **fields)
    for _ in range(length - 1):
        play = visitor.api.move(play, *({"press": pad} for pad in play["view"]["sequence"]))
    visitor.open_play(play)


def lose_and_hold_the_restart(visitor):
    """A strict game does not restart in a hidden tab."""
    slip(visitor)
    visitor.set_hidden(True)


@pytest.mark.slow
def test_twenty_steps_win(visitor):
    start(visitor)
    series = []
    for length in range(1, 21):
        shown = watch(visitor)
        assert (len(shown), shown[:-1]) == (length, series)
        series = shown
        visitor.press(*(KEYS[pad] for pad in shown))
    expect(visitor("#result")).to_contain_text("You win!")
    expect(visitor.button("Play again")).to_be_focused()
    play = visitor.stored_play()
    assert (play["status"], play["score"], play["ranked"]) == ("won", 20, True)


def test_a_guest_loses_a_strict_game_signs_up_and_is_on_the_leaderboard(visitor, name):
    start(visitor, "Strict")
    expect(visitor(".toy")).to_have_attribute("data-playing", "strict")
    repeat(visitor, 2)
    lose_and_hold_the_restart(visitor)
    assert "wrong" in visitor.page.evaluate("signals")
    expect(visitor("[data-part=score]")).to_have_text("2")
    visitor.link("Sign up").click()
    visitor.fill_in(name, "Sign up")
    visitor.link("Continue").click()
    expect(visitor("tr.own th")).to_contain_text(name)
    expect(visitor("tr.own .score")).to_have_accessible_name("2 0 mistakes")


@pytest.mark.slow
def test_a_lost_strict_game_restarts_by_itself_and_leaves_sign_up(visitor):
    start(visitor, "Strict")
    repeat(visitor, 1)
    first = visitor.play_id
    lose_and_hold_the_restart(visitor)
    expect(visitor("#result")).to_be_visible()
    visitor.set_hidden(False)
    assert len(watch(visitor)) == 1
    expect(visitor("#result")).to_be_hidden()
    assert visitor.play_id != first
    assert visitor.api.read({"id": first})["status"] == "lost"
    expect(visitor.link("Sign up")).to_be_visible()
    visitor.link("1 step").click()
    expect(visitor("#result")).to_have_attribute("data-play", first)


@pytest.mark.slow
def test_without_the_browsers_help_the_layout_is_learnt_from_a_key(visitor):
    expect(visitor.open("/play/simon")(".pad kbd")).to_have_text(list("QWAS"))
    visitor.page.evaluate("dispatchEvent(new KeyboardEvent('keydown', {code: 'KeyQ', key: 'a'}))")
    expect(visitor(".pad kbd")).to_have_text(list("AZQS"))
    expect(visitor.open("/play/simon")(".pad kbd")).to_have_text(list("AZQS"))
    visitor.press("q")
    expect(visitor(".pad kbd")).to_have_text(list("QWAS"))


def test_a_wrong_pad_in_standard_shows_the_same_series_again(visit):
    visitor = visit(size=PHONE, has_touch=True)
    at_round(visitor, 2)
    series = watch(visitor)
    assert visitor.take_lights() == series
    visitor(".pad").nth((series[0] + 1) % 4).tap()
    expect(visitor.stat("Mistakes")).to_have_text("1")
    assert watch(visitor) == series
    visitor(".pad").nth(series[0]).tap()
    visitor(".pad").nth(series[1]).click()
    expect(visitor(".counter")).to_have_text("3")


def test_classic_ends_after_three_idle_seconds(visitor):
    visitor.open("/play/simon").choose_mode("Classic")
    expect(visitor("#status")).to_contain_text("Too slow")
    play = visitor.stored_play()
    assert (play["mode"], play["status"]) == ("classic", "lost")


def test_pads_take_no_input_while_off_ready_showing_or_ended(visitor):
    def mash():
        """All in one task, so that the phase cannot change meanwhile."""
        return visitor.page.evaluate("""() => {
          const litBefore = document.querySelectorAll(".lit").length;
          for (const code of ["KeyQ", "KeyW", "KeyA", "KeyS"]) dispatchEvent(new KeyboardEvent("keydown", { code }));
          for (const pad of document.querySelectorAll(".pad")) pad.dispatchEvent(new PointerEvent("pointerdown"));
          return [document.querySelector(".toy").dataset.phase, document.querySelectorAll(".lit").length - litBefore];
        }""")

    visitor.open("/play/simon")
    assert mash() == ["off", 0]
    visitor.button("Power").click()
    expect(visitor(".counter")).to_have_text("0")
    assert mash() == ["ready", 0]
    at_round(visitor, 12, mode="strict")
    assert mash() == ["showing", 0]
    play = visitor.stored_play()
    assert (play["view"]["position"], play["view"]["mistakes"]) == (0, 0)
    visitor.open_play(visitor.api.slip(play))
    assert mash() == ["ended", 0]


def test_a_held_key_is_one_press_and_the_next_round_waits_for_it(visitor):
    start(visitor)
    (pad,) = watch(visitor)
    visitor.take_lights()
    visitor.press(f"Control+{KEYS[pad]}", f"Alt+{KEYS[pad]}")
    for _ in range(4):
        visitor.page.keyboard.down(KEYS[pad])
    visitor.page.wait_for_timeout(1500)
    assert visitor.stored_play()["turn"] == 1
    assert visitor.take_lights() == [pad]
    expect(visitor(".counter")).to_have_text("1")
    visitor.page.keyboard.up(KEYS[pad])
    assert len(watch(visitor)) == 2


def test_browser_shortcuts_are_left_alone(visitor):
    visitor.open("/play/simon")
    goes_through = """(ctrlKey) => dispatchEvent(new KeyboardEvent("keydown", { code: "KeyS", ctrlKey, cancelable: true }))"""
    assert [visitor.page.evaluate(goes_through, held) for held in (True, False)] == [True, False]


@pytest.mark.parametrize("button", ["Power", "Play"])
def test_nothing_of_an_old_game_lights_after_power_off_or_a_restart(visitor, button):
    at_round(visitor, 12)
    visitor.wait_for("lights.length")
    still_lit = visitor.page.evaluate(
        """async (id) => {
          while (!document.querySelector(".pad.lit")) await new Promise((done) => setTimeout(done, 5));
          document.getElementById(id).click();
          if (id === "start") document.querySelector("#replace [data-part=new]").click();
          lights.length = 0;
          return document.querySelectorAll(".pad.lit").length;
        }""",
        "power" if button == "Power" else "start",
    )
    assert still_lit == 0
    if button == "Power":
        visitor.page.wait_for_timeout(2500)
    new_series = watch(visitor) if button == "Play" else []
    assert len(new_series) == (button == "Play")
    assert visitor.take_lights() == new_series
    assert visitor(".pad.lit").count() == 0
    expect(visitor(".counter")).to_have_text("1" if button == "Play" else "")


@pytest.mark.parametrize("interruption", ["reload", "hidden tab"])
def test_an_interrupted_round_is_shown_again_and_is_no_mistake(visitor, interruption):
    start(visitor, "Strict")
    repeat(visitor, 1)
    series = watch(visitor)
    visitor.press(KEYS[series[0]])
    if interruption == "reload":
        visitor.page.reload()
    else:
        visitor.set_hidden(True)
        visitor.in_phase("paused")
        visitor.set_hidden(False)
    assert watch(visitor) == series
    visitor.press(*(KEYS[pad] for pad in series))
    play = visitor.stored_play()
    assert (play["score"], play["view"]["mistakes"], play["ranked"]) == (2, 0, True)


def interrupt(visitor):
    visitor.in_phase("listening")
    visitor.set_hidden(True)
    visitor.set_hidden(False)


@pytest.mark.slow
def test_the_last_free_repeat_is_announced_and_a_further_one_keeps_the_earned_rank(visitor, name):
    api = visitor.api.sign_up(name)
    visitor.open_play(api.repeat_rounds(api.deal("simon", mode="strict"), 1))
    series = watch(visitor)
    interrupt(visitor)
    interrupt(visitor)
    expect(visitor("#repeat")).to_contain_text("Last free repeat")
    assert visitor.stored_play()["repeats_left"] == 1
    visitor.button("Repeat the round").click()
    visitor.press(KEYS[watch(visitor)[0]])
    visitor.page.reload()
    expect(visitor("#repeat")).to_contain_text("No free repeat left")
    expect(visitor("#repeat")).to_contain_text("completed keep their rank")
    visitor.press("Escape")
    assert visitor.stored_play()["ranked"]
    visitor.button("Play").click()
    visitor.button("Repeat, as practice").click()
    expect(visitor("#occasion")).to_have_text("Practice: no rank")
    assert watch(visitor) == series
    repeat(visitor, 1)
    lose_and_hold_the_restart(visitor)
    expect(visitor("#result")).to_contain_text("What you had scored by then still counts.")
    assert api.board("simon", "mode=strict")["me"]["score"] == 1


@pytest.mark.slow
def test_with_no_free_repeat_left_a_round_can_be_finished_from_memory(visitor):
    play = visitor.api.repeat_rounds(visitor.api.deal("simon"), 1)
    first, second = play["view"]["sequence"]
    visitor.open_play(visitor.api.move(play, *[{"again": True}] * 3, {"press": first}))
    visitor.button("Answer from memory, from step 2").click()
    visitor.press(KEYS[second])
    assert len(watch(visitor)) == 3
    play = visitor.stored_play()
    assert (play["score"], play["ranked"], play["repeats_left"]) == (2, True, 3)


@pytest.mark.slow
@pytest.mark.parametrize(("mode", "cost"), [("standard", 0), ("classic", 1)])
def test_load_game_during_an_answer_costs_a_repeat_only_against_the_clock(visitor, mode, cost):
    visitor.open_play(visitor.api.deal("simon", mode=mode))
    repeat(visitor, 1)
    series = watch(visitor)
    visitor.press(KEYS[series[0]])
    visitor.button("Load Game").click()
    expect(visitor("#unfinished .counter")).to_have_text("2")
    visitor.page.wait_for_timeout(3300 * cost)
    visitor("#unfinished [data-part=open]").click()
    visitor.in_phase("listening")
    play = visitor.stored_play()
    assert (play["repeats_left"], play["view"]["position"]) == (3 - cost, 1 - cost)


@pytest.mark.slow
def test_a_slow_reload_does_not_lose_a_classic_game(visitor):
    def arrive_late(route):
        time.sleep(3.6)
        route.continue_()

    visitor.open_play(visitor.api.deal("simon", mode="classic"))
    repeat(visitor, 1)
    series = watch(visitor)
    visitor.page.route("**/play/simon?*", arrive_late)
    visitor.page.reload()
    assert visitor.api.read({"id": visitor.play_id})["status"] == "playing"
    assert watch(visitor) == series


@pytest.mark.slow
def test_space_after_a_click_on_play_and_a_touch_on_strict_end_no_game(visitor):
    start(visitor)
    repeat(visitor, 1)
    first = visitor.stored_play()
    visitor.press("Space")
    assert (len(watch(visitor)), visitor.play_id) == (2, first["id"])
    visitor.button("Strict").click()
    visitor.button("Start a new one").click()
    expect(visitor(".toy")).to_have_attribute("data-playing", "strict")
    assert visitor.api.read(first) == first


@pytest.mark.slow
def test_an_unfinished_game_waits_for_play_and_a_links_mode_wins(visitor):
    play = visitor.api.repeat_rounds(visitor.api.deal("simon"), 1)
    visitor.open("/play/simon").in_phase("offered")
    assert visitor.stored_play() == play
    visitor.button("Play").click()
    assert watch(visitor) == play["view"]["sequence"]
    visitor.open("/play/simon?mode=strict").button("Power").click()
    visitor.button("Play").click()
    expect(visitor(".toy")).to_have_attribute("data-playing", "strict")


@pytest.mark.slow
def test_a_tab_that_wakes_after_another_device_played_on_asks_nothing(visitor):
    start(visitor)
    watch(visitor)
    visitor.set_hidden(True)
    play = visitor.api.repeat_rounds(visitor.stored_play(), 2)
    visitor.set_hidden(False)
    expect(visitor("#status")).to_contain_text("It went on elsewhere")
    assert visitor.stored_play() == play


def test_it_plays_muted_and_remembers_that(visitor):
    start(visitor)
    visitor.button("Mute").click()
    repeat(visitor, 1)
    visitor.page.reload()
    expect(visitor.button("Mute")).to_have_attribute("aria-pressed", "true")
    assert len(watch(visitor)) == 2


def test_a_round_finished_offline_goes_on_when_the_network_is_back(visitor):
    start(visitor)
    series = watch(visitor)
    visitor.context.set_offline(True)
    visitor.press(KEYS[series[0]])
    expect(visitor("#connection")).to_have_text("Reconnecting…")
    visitor.context.set_offline(False)
    assert watch(visitor)[:1] == series
    expect(visitor("#connection")).to_be_empty()


def test_the_daily_challenge_waits_for_play(visitor):
    visitor.open("/play/simon?daily=1").in_phase("offered")
    visitor.button("Play").click()
    repeat(visitor, 1)
    play = visitor.stored_play()
    assert (play["turn"], play["score"], play["mode"], bool(play["daily"])) == (
        1,
        1,
        "strict",
        True,
    )
