"""A members' site with single sign-on, as a teacher and a pupil with no account meet it."""

import pytest
from playwright.sync_api import expect

from tests.support import solvers
from tests.support.provider import run_provider
from tests.support.rooms import Contest
from tests.support.server import Server
from tests.support.visitor import PHONE

pytestmark = pytest.mark.slow


def test_a_teacher_logs_in_at_the_provider_and_a_pupil_plays_by_code(visit, tmp_path):
    with (
        run_provider() as provider,
        Server(tmp_path, 1, access="members", **provider.settings) as site,
    ):
        provider.describe("t1", preferred_username="Robin")
        teacher = visit(site)
        # The provider's own page asks other sites for its styles.
        teacher.context.route("https://**", lambda route: route.abort())
        teacher.open("/leaderboard").page.get_by_label("Keep me logged in").check()
        teacher.link("Continue with Elm School").click()
        teacher("input[name=sub]").fill("t1")
        teacher.button("Authorize").click()
        expect(teacher("#username")).to_have_value("Robin")
        expect(teacher("#keep")).to_be_checked()
        teacher.button("Continue").dblclick()
        teacher.page.wait_for_url("**/leaderboard")
        [cookie] = [each for each in teacher.context.cookies() if each["name"] == "afterglow"]
        assert cookie["expires"] > 0

        contest = Contest(teacher.api, site.client, "tiles", None)
        pupil, screen, refused = visit(site, size=PHONE), visit(site), []
        for each in (pupil, screen):
            each.page.on(
                "response", lambda answer: answer.status == 401 and refused.append(answer.url)
            )
        screen.open(f"/rooms/{contest.code}?screen")
        pupil.open("/").link("Join a room").click()
        pupil("#code").fill(contest.code)
        pupil.press("Enter")
        pupil("#nickname").fill("Otter")
        pupil.button("Join").click()
        expect(pupil("#contest-bar bdi")).to_have_text("Otter")
        contest.do("start")
        pupil.wait_for("() => new URLSearchParams(location.search).has('play')")
        pupil.slide_tiles(solvers.solve_tiles(pupil.stored_play()["view"]))
        expect(screen("#standings li[data-rank='1']")).to_contain_text("Otter")
        contest.do("end")
        expect(screen("#winning-play")).to_be_visible(timeout=20_000)
        assert refused == []
        expect(pupil.open("/play/tiles")("h1")).to_have_text("Log in")


def test_a_walls_pages_say_why_they_are_shut_out(visit, tmp_path):
    with Server(tmp_path, 1, access="members") as site:
        key, screen = site.add_wall("hall"), visit(site)
        screen.page.goto("/walls/hall")
        expect(screen("#status")).to_contain_text("This wall is for members")
        expect(screen("#next")).to_be_hidden()
        screen.page.goto("/walls/hall#key=wrong")
        expect(screen("#toast")).to_contain_text("That is not this wall’s key.")
        screen.page.goto(f"/walls/hall#key={key}")
        expect(screen("#invitation")).to_be_visible()
        expect(screen("#next")).to_be_visible()
        phone = visit(site, size=PHONE).open(f"/walls/hall/join/{key}")
        site.command("wall", "rekey", "hall")
        expect(screen("#status")).to_contain_text("This wall has a new key.")
        expect(screen("#invitation")).to_be_hidden()
        phone.button("Play").click()
        expect(phone("#status")).to_contain_text("This code has expired.")
