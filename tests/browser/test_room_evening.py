"""An evening of three games with teams, and a kept class with its passes."""

import pytest
from playwright.sync_api import expect

from tests.browser.test_rooms import PROJECTOR, join, open_attempt, solve
from tests.support import solvers
from tests.support.rooms import Contest
from tests.support.server import ShiftedServer
from tests.support.visitor import PHONE

pytestmark = pytest.mark.slow


def end_round(host):
    host.button("End now").click()
    host.button("End the round").click()


def test_an_evening_of_three_games_with_teams(visit):
    host = visit(size=PROJECTOR).open("/rooms/new")
    host.page.get_by_label("Sliding Tiles", exact=True).check()
    host(".more summary").click()
    host("#title").fill("<i>Friday</i>")
    host("#team-count").select_option("2")
    for choice in ("pipes small", "4096 classic"):
        host.button("Add a round").click()
        host("#lineup [data-part=choice]").last.select_option(choice)
    expect(host("#points")).to_be_checked()
    host.button("Open the room").click()
    code = host(".room-code").text_content()
    ada, bo = (join(visit(size=PHONE), code, name) for name in ("Ada", "Bo"))
    expect(bo("#contest")).to_contain_text("You play for Blue Whales.")
    expect(host(".screen-title")).to_contain_text("<i>Friday</i>")
    host.button("Teams").click()
    host.page.get_by_label("Name of team 2").fill("Sharks")
    host.button("Save").click()
    expect(bo("#contest")).to_contain_text("You play for Sharks.")

    host.button("Start").click()
    play = open_attempt(ada)
    host.button("Pause").click()
    expect(ada("#contest h2")).to_have_text("Paused")
    host.button("Go on").click()
    expect(ada("#contest")).to_be_hidden()
    assert solve(ada) == play["id"]
    expect(host("#standings bdi")).to_have_text(["Ada"])
    expect(host("#together")).to_have_text("Together: 1 puzzle solved")
    host.page.get_by_label("Show everybody").check()
    expect(host("#standings bdi")).to_have_text(["Ada", "Bo"])
    end_round(host)
    expect(ada("#contest")).to_contain_text("1st in this round earns 100 points.")

    host.button("Next round").click()
    expect(bo("#contest")).to_contain_text("It is Pipelines.")
    expect(host("h1")).to_have_text("Pipelines")
    host.button("Start").click()
    bo.turn_pipes(solvers.solve_pipes(open_attempt(bo)["view"]))
    expect(bo("#contest-bar b")).to_have_text("1st of 2")
    end_round(host)

    host.button("Next round").click()
    expect(host("h1")).to_have_text("4096")
    host.button("Start").click()
    expect(bo("h1")).to_have_text("4096")
    open_attempt(bo)
    bo.slide_4096(8)
    bo.stored_play()
    end_round(host)
    expect(host("#view-title")).to_have_text("Round 3")
    expect(host("#view-title")).to_have_text("Points after round 3")
    expect(host("#standings li[data-rank='2']")).to_contain_text("Ada↓1")
    host.button("Podium").click()
    expect(host("#podium li")).to_have_text(["1 Sharks200", "2 Red Foxes100"])
    expect(ada("#contest")).to_contain_text("Your team, Red Foxes, is 2nd of 2.")


def test_a_pause_costs_no_step_and_no_repeat_in_simon(visit, server):
    contest = Contest(server.client(), server.client)
    ada = join(visit(size=PHONE), contest.code, "Ada")
    contest.do("start")
    (pad,) = ada.announced_pads()
    contest.change(paused=True).ok()
    expect(ada("#contest h2")).to_have_text("Paused")
    contest.change(paused=False).ok()
    expect(ada("#contest")).to_be_hidden()
    ada.in_phase("listening")
    ada(".pad").nth(pad).click()
    assert (ada.stored_play()["score"], ada.stored_play()["turn"]) == (1, 1)


def test_a_kept_class_gets_passes_warms_up_and_outlasts_an_outage(visit, tmp_path):
    with ShiftedServer(tmp_path, workers=1) as site:
        host = visit(site, size=PROJECTOR)
        contest = Contest(host.api.sign_up("Teacher"), site.client, "tiles", "easy", keep=True)
        host.open(contest.path).button("More").click()
        host.link("Class and passes").click()
        host("#nicknames").fill("1. Ada\n2. Bo\n")
        host.button("Add them").click()
        host.link("Print the passes").click()
        expect(host(".passes h2")).to_have_text(["Ada", "Bo"])
        host.page.emulate_media(media="print")
        expect(host(".top")).to_be_hidden()
        host.page.emulate_media(media="screen")
        passes = contest.passes()

        computer = visit(site, size=PHONE)
        computer.page.goto(f"/join?{passes['Ada']['url'].partition('?')[2]}")
        expect(computer("#contest-bar bdi")).to_have_text("Ada")
        host.open(contest.path).button("Warm-up").click()
        solve(computer)
        expect(host("#standings bdi")).to_have_text(["Ada"])
        end_round(host)
        host.button("Now for real").click()
        expect(computer("#contest-bar [data-part=score]")).to_have_text("0")

        laptop = visit(site).open(f"/join?code={contest.code}")
        laptop(".more summary").click()
        laptop.page.get_by_label("Pass", exact=True).fill(passes["Bo"]["pass"].lower())
        laptop.press("Enter")
        expect(laptop("#contest-bar bdi")).to_have_text("Bo")
        contest.do("start")
        play = open_attempt(laptop)
        site.skip_hours(0.5)
        assert solve(laptop) == play["id"]
        expect(laptop("#contest-bar b")).to_have_text("1st of 2")
        assert contest.read()["given_back_ms"] > 1_800_000
        term = host.open(f"{contest.path}/class")("tbody tr").last
        expect(term.locator(".total")).to_be_hidden()
        host.page.get_by_label("Show scores").check()
        expect(term.locator(".total")).to_be_visible()
        expect(term.locator("th, td")).to_have_text(["Bo", "10,000", "10,000", "New pass"])
