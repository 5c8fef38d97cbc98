"""The states of a room: for its host, and on a member's phone."""

import secrets

from playwright.sync_api import expect

from tests.support import solvers
from tests.support.rooms import Contest


def hosting_a_room(visitor, server):
    visitor.open("/rooms/new")
    yield "room-new"
    contest = Contest(visitor.api, server.client, "tiles", "easy")
    members = [contest.join(name) for name in ("Ada", "Brave Otter", "Mei", "Zoë", "Kim")]
    visitor.open(contest.path)
    yield "room-lobby"
    visitor.button("Players").click()
    yield "room-players"
    visitor.button("Done").click()
    contest.do("start")
    for member in members[:3]:
        member.solve(contest.deal(member))
    expect(visitor("#standings [data-rank='3']")).to_be_visible()
    yield "room-standings"
    visitor("#bright").check()
    yield "room-standings-bright"
    visitor("#bright").uncheck()
    contest.do("end")
    visitor("#winning-play .piece").first.wait_for()
    yield "room-podium"


def playing_in_a_room(visitor, server):
    contest = Contest(server.client(), server.client, "tiles", "easy")
    other = contest.join("Brave Otter")
    visitor.open("/join?code=CCCCCC")
    yield "room-code"
    visitor.open(contest.path)
    yield "room-nickname"
    visitor("#nickname").fill("Ada")
    visitor.button("Join").click()
    expect(visitor("#contest h2")).to_contain_text("Ada")
    yield "room-waiting"
    contest.do("start")
    visitor(".piece").first.wait_for()
    other.solve(contest.deal(other))
    visitor.slide_tiles(solvers.solve_tiles(visitor.stored_play()["view"]))
    expect(visitor("#contest-bar b")).to_have_text("2nd of 2")
    yield "room-playing"
    contest.do("end")
    visitor("#contest li").first.wait_for()
    yield "room-result"


def games_night(visitor, server):
    visitor.api.sign_up(f"Host {secrets.token_hex(3)}")
    visitor.open("/rooms/new")(".more summary").click()
    visitor.button("Add a round").click()
    yield "room-new-more"
    options = {"scoring": "points", "teams": 3, "keep": True, "title": "Class 4b"}
    contest = Contest(visitor.api, server.client, "pipes", "small", **options)
    members = [contest.join(name) for name in ("Ada", "Brave Otter", "Mei", "Zoë", "Kim", "Noor")]
    visitor.open(contest.path)
    yield "room-teams-lobby"
    for button in ("More", "Teams", "Change game"):
        visitor.button(button).click()
        yield f"room-dialog-{button.lower()}"
        visitor.press("Escape")
    contest.do("start")
    for member in members[:4]:
        member.solve(contest.deal(member))
    contest.next_round(game="tiles")
    contest.do("start")
    for member in members[:1:-1]:
        member.solve(contest.deal(member))
    contest.do("end")
    for view in ("This round", "Totals", "Podium"):
        visitor.button(view).click()
        yield f"room-{view.lower()}"
    for page in ("class", "passes"):
        visitor.open(f"{contest.path}/{page}")
        yield f"room-{page}"
    visitor.page.goto(f"/join?code={contest.code}&pass={contest.passes()['Mei']['pass']}")
    visitor("#contest li").first.wait_for()
    yield "room-team-result"
