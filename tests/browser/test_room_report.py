"""After a room's bell: the host's report, and a member's second look."""

import pytest
from playwright.sync_api import expect

from tests.browser.report_scenes import play_a_lesson
from tests.support import solvers
from tests.support.visitor import PHONE

pytestmark = pytest.mark.slow


def test_a_host_teaches_from_the_report_while_a_pupil_practises(visit, server):
    host = visit(size=(1920, 1080)).open("/")
    contest = play_a_lesson(host.api, server)
    contest.finish_round()
    host.open(contest.path).link("Step through it").click()
    expect(host("#status")).to_have_text("Ada")
    host.link("Report").click()
    expect(host(".attempt.near").first).to_contain_text("1 move short")
    expect(host("main")).not_to_contain_text("Bo")
    host("#named").check()
    rows = host("tbody tr")
    expect(rows).to_contain_text(["Ada✓", "Bo1 move short", "CyNo move", "DeeDid not play", "Mei✓"])
    rows.nth(1).get_by_role("link").click()
    expect(host("#status")).to_have_text("Bo")
    host.link("Solution").click()
    expect(host("#status")).to_contain_text("none fewer will do")
    host.press("ArrowRight")
    expect(host("#place")).to_contain_text("1 / ")

    phone = visit(size=PHONE)
    phone.page.goto(f"/join?code={contest.code}&pass={contest.passes()['Bo']['pass']}")
    phone.link("See the solution").click()
    expect(phone("#status")).to_contain_text("none fewer will do")
    phone.button("Try it as practice").click()
    expect(phone("#occasion")).to_contain_text("Practice")
    phone.page.reload()
    phone.settle()
    phone.turn_pipes(solvers.solve_pipes(phone.stored_play()["view"]))
    expect(phone("#result")).to_be_visible()
    contest.do("rounds", {"round": 2})
    expect(phone.link("Back for round 2")).to_be_visible()
    contest.do("start?countdown=30")
    expect(phone("#contest h2")).to_have_text("Get ready")
