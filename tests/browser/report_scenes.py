"""A room's report, and the pages that it leads to."""

from playwright.sync_api import expect

from tests.support import solvers
from tests.support.rooms import Contest


def play_a_lesson(host, server):
    """Plays a round of Pipelines up to its bell. Bo is a turn short, and Dee never starts."""
    contest = Contest(host, server.client, "pipes", "small", title="Class 4b")
    ada, bo, cy, mei, _ = map(contest.join, ("Ada", "Bo", "Cy", "Mei", "Dee"))
    contest.do("start")
    for member in (ada, ada, mei):
        member.solve(contest.deal(member))
    for member, end in ((bo, -1), (mei, 1)):
        play = contest.deal(member)
        member.move(play, *solvers.solve_pipes(play["view"])[:end])
    contest.deal(cy)
    return contest


def teaching_from_a_report(visitor, server):
    contest = play_a_lesson(visitor.api, server)
    contest.finish_round()
    visitor.open(f"{contest.path}/report")
    yield "room-report"
    visitor.link("Show the solution").first.click()
    expect(visitor("#status")).to_contain_text("none fewer")
    yield "room-solution"
    visitor.page.goto(f"/join?code={contest.code}&pass={contest.passes()['Bo']['pass']}")
    visitor("#review").wait_for()
    yield "room-review"
