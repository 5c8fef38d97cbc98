"""A page notices that somebody has logged in or out in another tab."""

import json

import pytest
import requests
from playwright.sync_api import expect

from tests.support import chromium, solvers
from tests.support.clients import PASSWORD

NAME = ".top nav bdi"


def switch_to(visitor, server, name):
    """Logs out and in as a new account, as another tab would."""
    server.client().sign_up(name)
    visitor.api.post("/logout")
    visitor.api.log_in(name).ok()


def stop_polling(visitor):
    """Leaves a page only the way of noticing that the test is about."""
    visitor.context.add_init_script("window.setInterval = () => 0")


@pytest.mark.slow
@pytest.mark.parametrize("path", ["/profile", "/play/simon"])
@pytest.mark.parametrize("event", ["focus", "pageshow", "visibilitychange"])
def test_a_tab_that_comes_back_shows_the_new_player(visitor, server, name, path, event):
    visitor.api.sign_up(name)
    visitor.open(path)
    switch_to(visitor, server, f"{name}b")
    if event == "visibilitychange":
        visitor.set_hidden(False)
    else:
        visitor.come_back(event)
    expect(visitor(NAME)).to_have_text(f"{name}b")
    expect(visitor("#toast")).to_have_text(f"You are now logged in as {name}b.")


def test_a_winning_move_in_a_stale_tab_waits_for_its_own_player(visitor, server, name):
    stop_polling(visitor)
    visitor.api.sign_up(name)
    play = visitor.open("/play/pipes").stored_play()
    *moves, last = solvers.solve_pipes(play["view"])
    visitor.turn_pipes(moves)
    visitor.stored_play()
    switch_to(visitor, server, f"{name}b")
    visitor.turn_pipes([last])
    expect(visitor(NAME)).to_have_text(f"{name}b")
    expect(visitor.stat("Moves")).to_have_text("0")
    expect(visitor("[data-part=standing]")).to_be_empty()
    assert (visitor.kept_moves(), visitor.api.board("pipes")["me"]) == ([[last]], None)

    visitor.open("/profile").button("Log out").click()
    visitor.open(f"/login?next=/play/pipes?play={play['id']}").fill_in(name, "Log in")
    expect(visitor("#result")).to_contain_text("Personal best!")
    assert visitor.api.board("pipes")["me"]["score"] == 10_000


@pytest.mark.slow
@pytest.mark.parametrize("button", ["New Game", "Save", "Load Game"])
def test_a_stale_tabs_buttons_do_nothing_for_the_next_person(visitor, server, name, button):
    stop_polling(visitor)
    visitor.api.sign_up(name)
    visitor.open("/play/4096").slide_4096(1)
    visitor.stored_play()
    switch_to(visitor, server, f"{name}b")
    own = visitor.api.slide(visitor.api.deal("4096"), 5)
    visitor.button(button).click()
    expect(visitor(NAME)).to_have_text(f"{name}b")
    visitor.settle()
    assert visitor.api.get("/plays").ok()["plays"] == [visitor.stored_play()] == [own]


@pytest.mark.slow
def test_keys_after_a_log_out_add_to_the_kept_moves_and_logging_in_goes_on(visitor, name):
    stop_polling(visitor)
    visitor.api.sign_up(name)
    play, checks = visitor.open("/play/4096").stored_play(), []
    visitor.page.route("**/me", lambda route: checks.append(route), times=1)
    visitor.api.post("/logout")
    made = visitor.slide_4096(3)
    cells = visitor.shown_4096()
    visitor.wait_for("document.querySelector('#toast p')")
    checks[0].continue_()
    expect(visitor("#toast")).to_contain_text("You were logged out.")
    assert visitor.kept_moves() == [made]
    visitor.link("Log in to go on").click()
    visitor.fill_in(name, "Log in")
    expect(visitor(NAME)).to_have_text(name)
    visitor.settle()
    assert (visitor.shown_4096(), visitor.stored_play()["id"]) == (cells, play["id"])
    assert visitor.api.stored_moves(play) == made


@pytest.mark.slow
@pytest.mark.parametrize("claim", ["Yes, bring them along", "No, leave them here"])
def test_a_guests_tab_goes_on_under_the_account_only_with_a_claim(visitor, server, name, claim):
    server.client().sign_up(name)
    visitor.open("/play/4096").slide_4096(2)
    play, tab = visitor.stored_play(), visitor.new_tab()
    expect(tab.open("/login")(".claim")).to_contain_text("1 game of 4096")
    tab.page.get_by_label(claim).check()
    tab.fill_in(name, "Log in")
    expect(tab(NAME)).to_have_text(name)
    visitor.come_back()
    expect(visitor(NAME)).to_have_text(name)
    visitor.settle()
    visitor.slide_4096(1)
    after = visitor.stored_play()
    assert (after["id"] == play["id"], after["turn"]) == (
        (True, 3) if "Yes" in claim else (False, 1)
    )


@pytest.mark.slow
def test_starting_afresh_takes_the_last_guests_game_off_an_open_tab(visitor):
    visitor.open("/play/4096").slide_4096(2)
    play, tab = visitor.stored_play(), visitor.new_tab()
    tab.open("/").link("Not you? Start afresh").click()
    tab.button("Start afresh").click()
    expect(tab("h1")).to_have_text("The lights are on")
    visitor.come_back()
    expect(visitor("#toast")).to_contain_text("afresh")
    visitor.settle()
    assert visitor.play_id != play["id"]


@pytest.mark.slow
@pytest.mark.parametrize("control", ["Log out", "Export everything"])
def test_log_out_and_export_in_a_stale_tab_leave_the_next_person_alone(
    visitor, server, name, control
):
    downloads = []
    visitor.api.sign_up(name)
    visitor.open("/account").page.on("download", lambda each: downloads.append(each))
    switch_to(visitor, server, f"{name}b")
    visitor.page.get_by_text(control, exact=True).click()
    expect(visitor(".flash")).to_contain_text("somebody else logged in")
    expect(visitor(NAME)).to_have_text(f"{name}b")
    assert downloads == []


@pytest.mark.slow
def test_a_double_click_sends_a_form_once_and_does_not_skip_the_recovery_code(visitor, name):
    posts = []
    visitor.page.on("request", lambda each: each.method == "POST" and posts.append(each.url))
    visitor.open("/signup").page.get_by_label("Username").fill(name)
    visitor.page.get_by_label("Password").fill(PASSWORD)
    visitor.button("Sign up").evaluate(
        "(button) => { button.click(); setTimeout(() => button.click(), 15); }"
    )
    code = visitor(".recovery-code").text_content()
    visitor.page.reload()
    visitor.link("Continue").dispatch_event("click", {"detail": 2})
    visitor.page.wait_for_timeout(300)
    assert (len(posts), visitor(".recovery-code").text_content()) == (1, code)
    visitor.link("Continue").click()
    expect(visitor("h1")).to_contain_text("Welcome back")


@pytest.mark.slow
def test_a_first_deal_whose_answer_is_lost_makes_one_guest_and_one_play(visitor):
    lost = []

    def lose_answer(route):
        # Sent from outside the browser, so that the answer's cookie is lost with it.
        sent = route.request
        headers = sent.all_headers() | {"host": sent.url.split("/")[2]}
        lost.append(
            requests.post(f"{visitor.api.url}/api/v1/plays", sent.post_data, headers=headers)
        )
        route.abort()

    visitor.page.route("**/api/v1/plays", lose_answer, times=1)
    visitor.open("/play/4096").slide_4096(1)
    assert visitor.stored_play()["id"] == lost[0].json()["id"]


@pytest.mark.slow
def test_a_page_says_when_cookies_are_blocked(browser, server, visitor, tmp_path):
    expect(visitor.open("/")("#no-cookies")).to_be_hidden()
    (tmp_path / "Default").mkdir()
    blocked = {"profile": {"default_content_setting_values": {"cookies": 2}}}
    (tmp_path / "Default/Preferences").write_text(json.dumps(blocked))
    with browser.browser_type.launch_persistent_context(
        tmp_path, executable_path=chromium.system_chromium(), args=chromium.FLAGS
    ) as context:
        page = context.new_page()
        for path in ("/", "/play/4096", "/login", "/join"):
            page.goto(server.url + path)
            expect(page.locator("#no-cookies")).to_be_visible()


@pytest.mark.slow
def test_a_daily_that_turns_to_practice_says_so_on_the_game_that_the_log_in_leads_to(
    visitor, server, name
):
    account = server.client().sign_up(name)
    account.slide(account.deal("4096", daily=True), 1)
    visitor.open("/play/4096?daily=1").slide_4096(2)
    visitor.stored_play()
    visitor("#log-in").click()
    visitor.fill_in(name, "Log in")
    expect(visitor("#toast")).to_contain_text("your game as a guest is now practice")
    expect(visitor("#occasion")).to_contain_text("Practice: the daily of")
    expect(visitor.open("/")(".flash")).to_have_count(0)
