"""Whole contests, with a host and phones, over plain HTTP."""

import re

import pytest
from playwright.sync_api import expect

from tests.support import solvers
from tests.support.rooms import Contest
from tests.support.server import ShiftedServer
from tests.support.visitor import PHONE
from tests.support.workbooks import read_workbook

pytestmark = pytest.mark.slow
PROJECTOR = (1920, 1080)


def join(phone, code, nickname):
    phone.open(f"/join?code={code}")
    phone("#nickname").fill(nickname)
    phone.button("Join").click()
    expect(phone("#contest-bar bdi")).to_have_text(nickname)
    return phone


def open_attempt(phone, after=None):
    phone.wait_for(
        "(old) => ![null, old].includes(new URLSearchParams(location.search).get('play'))", after
    )
    return phone.stored_play()


def solve(phone, after=None):
    play = open_attempt(phone, after)
    phone.slide_tiles(solvers.solve_tiles(play["view"]))
    return play["id"]


def test_a_class_goes_from_the_home_page_to_the_spreadsheet(visit):
    host = visit(size=PROJECTOR).open("/")
    host.link("Host a contest").click()
    host.page.get_by_label("Sliding Tiles").check()
    host.button("Open the room").dblclick()
    code = host(".room-code").text_content()

    typist = visit(size=PHONE).open("/")
    typist.link("Join with a code").click()
    typist("#code").fill(code.lower())
    typist.press("Enter")
    typist("#nickname").fill("sh1t")
    typist.press("Enter")
    expect(typist("#problem")).not_to_be_empty()
    typist.button("Pick one for me").click()
    expect(typist("#nickname")).to_have_value(re.compile(r"\w+ \w+"))
    generated = typist("#nickname").input_value()
    typist.button("Join").click()
    ada = join(visit(size=PHONE), code, "<b>Ada</b>")
    rude = join(visit(size=PHONE), code, "Mr Smelly")
    expect(host("#names bdi")).to_have_text([generated, "<b>Ada</b>", "Mr Smelly"])

    host("#names li").last.click()
    host.button("Remove for good").click()
    host.button("Yes, remove").click()
    expect(rude("main")).to_contain_text("The host has removed you")
    host.button("Done").click()
    host.button("Start").click()
    expect(ada("#contest h2")).to_have_text("Get ready")

    first = solve(ada)
    second = solve(ada, after=first)
    open_attempt(ada, after=second)
    solve(typist)
    expect(host("#standings li[data-rank='1']")).to_contain_text("<b>Ada</b>2 solved")
    expect(host(".stage")).to_be_hidden()
    typist.page.reload()
    expect(typist("#contest-bar b")).to_have_text("2nd of 2")

    host.button("End now").click()
    host.button("End the round").click()
    expect(ada("#contest h2")).to_have_text("You win!")
    expect(host("#podium bdi")).to_have_text(["<b>Ada</b>", generated])
    expect(host(".stage .piece").first).to_be_visible()
    host.link("Report").click()
    with host.page.expect_download() as download:
        host.link("Download the workbook").click()
    rows = read_workbook(download.value.path().read_bytes())["Totals"]
    assert [row[:2] for row in rows[1:]] == [[1, "<b>Ada</b>"], [2, generated]]
    host.link("Big screen").click()

    ada.link("Results").click()
    expect(ada("#podium li")).to_have_count(2)
    host.button("Another round").click()
    expect(ada("#contest h2")).to_have_text("Round 2 is next, <b>Ada</b>")
    host.button("More").click()
    host.button("Delete room").click()
    host.button("Delete for good").click()
    expect(ada("main")).to_contain_text("There is no room with that code")


def test_a_locked_phone_a_restart_and_a_dead_phone_cost_no_score(visit, tmp_path):
    with ShiftedServer(tmp_path) as site:
        contest = Contest(site.client(), site.client, "4096", "classic")
        contest.do("start")
        phone = join(visit(site, size=PHONE), contest.code, "Ada")
        open_attempt(phone)
        phone.slide_4096(8)
        phone.set_hidden(True)
        site.stop()
        phone.set_hidden(False)
        phone.slide_4096(4)
        site.start()
        play = phone.stored_play()
        assert play["turn"] == 12
        expect(phone("#contest-bar [data-part=score]")).to_have_text(str(play["score"]))

        phone.member_id = contest.read()["standings"][0]["id"]
        contest.change_member(phone, movable=True).ok()
        laptop = join(visit(site), contest.code, "Ada")
        assert open_attempt(laptop)["id"] == play["id"]
        expect(phone("#nickname")).to_be_visible()


@pytest.mark.parametrize(("game", "mode"), [("simon", "strict"), ("keybeats", "single")])
def test_a_lost_memory_game_is_followed_by_the_next_deal_with_no_dialog(visit, server, game, mode):
    contest = Contest(server.client(), server.client, game, mode)
    phone = join(visit(size=PHONE), contest.code, "Ada")
    contest.do("start")
    play = open_attempt(phone)
    phone.in_phase("listening")
    phone(".pad").nth((play["view"]["sequence"][0] + 1) % 4).click()
    open_attempt(phone, after=play["id"])
    expect(phone("dialog[open]")).to_have_count(0)
    assert contest.standings("attempts") == [(2,)]


def test_forty_players_fit_a_projector_without_scrolling(visit, server):
    host = visit(size=PROJECTOR)
    contest = Contest(host.api, server.client, show_everybody=True)
    members = [contest.join(f"A rather long name no {number}") for number in range(40)]
    contest.do("start")
    for member in members[:2]:
        contest.score(member, 1)
    host.open(contest.path)
    expect(host("#standings li")).to_have_count(40)
    for row in host("#standings li").all():
        expect(row).to_be_in_viewport(ratio=0.99)
    assert host.page.evaluate("document.documentElement.scrollHeight") == 1080
    expect(host("#standings li[data-rank='1'] small")).to_contain_text("0 mistakes, after")
    is_cut = "(name) => name.scrollWidth > name.clientWidth"
    assert not host("#standings li[data-rank='1'] .name").evaluate(is_cut)


def double_click_slowly(host, selector):
    """Makes the second click once the button has gone."""
    host(selector).hover()
    for count in (1, 2):
        host.page.mouse.down(click_count=count)
        host.page.mouse.up(click_count=count)
        expect(host(selector)).to_be_hidden()


def test_a_double_click_or_an_old_question_does_nothing_to_what_follows(visit, server):
    host = visit(size=PROJECTOR)
    contest = Contest(host.api, server.client)
    host.open(contest.path)
    # Simon's board is on this page too, for the replay, and has a Play button of its own.
    expect(host.button("Start")).to_be_visible()
    double_click_slowly(host, "#start-round")
    host.button("End now").click()
    expect(host("#end-question")).to_be_visible()
    assert contest.do("end")["extra_seconds"] == 0
    expect(host("#end-question")).to_be_hidden()
    double_click_slowly(host, "#next-round")
    host.page.get_by_label("Lock joining").check()
    expect(host("#headcount")).to_contain_text("locked")
    assert contest.read()["starts_in_ms"] is None


@pytest.mark.parametrize(
    ("game", "mode", "absent"),
    [
        ("simon", "standard", "#power, #strict, #end, [data-stat=Best]"),
        ("keybeats", "single", ".how a, #contest details a"),
        ("tiles", "easy", "#hint, #choose-picture, #chooser"),
        ("4096", "classic", "#hint, #new-practice"),
    ],
)
def test_a_game_in_a_room_offers_the_next_deal_and_no_other_game(visit, server, game, mode, absent):
    contest = Contest(server.client(), server.client, game, mode)
    pupil = join(visit(size=PROJECTOR), contest.code, "Ada")
    shown = pupil(absent).locator("visible=true")
    pupil("#contest summary").click()
    expect(shown).to_have_count(0)
    contest.do("start")
    play = open_attempt(pupil)
    pupil.page.evaluate("""() => {
      const clipboardData = new DataTransfer();
      clipboardData.items.add(new File(["x"], "me.png", { type: "image/png" }));
      dispatchEvent(new ClipboardEvent("paste", { clipboardData }));
    }""")
    expect(shown).to_have_count(0)
    pupil.choose("Next deal")
    pupil("#give-up-attempt [data-part=confirm]").click()
    open_attempt(pupil, after=play["id"])
    assert contest.standings("attempts") == [(2,)]


def test_the_next_pupil_at_a_computer_needs_no_address(visit, server):
    contest = Contest(server.client(), server.client)
    computer = join(visit(), contest.code, "Ada")
    computer.link("Somebody else\u2019s turn?").click()
    computer.button("That is not me").dblclick()
    computer.button("Cancel").click()
    computer.page.reload()
    computer.button("That is not me").click()
    computer.button("Yes, switch").click()
    computer("#nickname").fill("Bo")
    computer.press("Enter")
    expect(computer("#contest h2")).to_contain_text("Bo")


def test_signing_up_in_another_window_keeps_the_game_going(visit, server, name):
    contest = Contest(server.client(), server.client, "tiles", "easy")
    contest.do("start")
    pupil = join(visit(), contest.code, "Ada")
    play = open_attempt(pupil)
    with pupil.page.expect_event("load"):
        tab = pupil.new_tab().open("/signup")
        tab.page.get_by_label("Yes, bring them along").check()
        tab.fill_in(name, "Sign up")
    expect(pupil("#contest-bar bdi")).to_have_text("Ada")
    assert open_attempt(pupil)["id"] == play["id"]


def test_a_reload_during_a_restart_waits_for_the_contest_and_offers_no_practice(visit, tmp_path):
    with ShiftedServer(tmp_path) as site:
        contest = Contest(site.client(), site.client, "4096", "classic")
        contest.do("start")
        phone = visit(site, host="127.0.0.1", service_workers="allow").open("/play/4096")
        phone.slide_4096(2)
        phone.wait_for("navigator.serviceWorker.controller !== null")
        play = open_attempt(join(phone, contest.code, "Ada"))
        site.stop()
        phone.page.reload()
        expect(phone("#contest-waits")).to_be_visible()
        expect(phone("main a:visible")).to_have_count(0)
        site.start()
        expect(phone("#contest-bar bdi")).to_have_text("Ada")
        assert open_attempt(phone)["id"] == play["id"]


@pytest.mark.parametrize("size", [PHONE, PROJECTOR])
def test_removing_a_member_asks_first_and_no_button_moves(visit, server, size):
    host = visit(size=size)
    contest = Contest(host.api, server.client)
    contest.join("Ada")
    host.open(contest.path)("#names li").click()
    bar = host.button("Remove for good")
    where = host.wait_for("document.getAnimations().length === 0") and bar.bounding_box()
    host.button("Move to another device").dblclick()
    expect(host("#member [role=status]")).to_contain_text("On the other device")
    assert bar.bounding_box() == where
    for label in ("Remove for good", "Remove, may return"):
        host.button(label).dblclick()
        expect(host("dialog[open] [data-part=subject]")).to_have_text("Ada")
        host.button("Cancel").click()
    assert contest.standings("nickname") == [("Ada",)]


def test_a_member_who_was_away_is_told_their_new_nickname(visit, server):
    contest = Contest(server.client(), server.client)
    phone = join(visit(size=PHONE), contest.code, "Ada")
    phone.member_id = contest.read()["standings"][0]["id"]
    phone.open("/")
    contest.change_member(phone, nickname="Otter").ok()
    phone.open(f"/play/simon?room={contest.code}")
    expect(phone("#contest #toast")).to_have_text("The host has renamed you Otter.")
