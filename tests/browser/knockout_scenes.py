"""The states of a knockout: on the big screen, and on a member's phone."""

from playwright.sync_api import expect

from tests.support.rooms import Contest, Knockout


def a_knockout(visitor, server):
    room = Knockout(visitor.api, server.client, 5)
    room.sit(room.open_matches()[0])
    visitor.open(room.path)
    visitor(".match.live").click()
    yield "knockout-match"
    visitor.button("Close").click()
    yield "knockout-bracket"
    while (match := room.open_matches()[0])["id"] < 7:
        room.tell(match, "award", winner=match["players"][0]).ok()
    room.sit(match)
    visitor("#live-match").wait_for()
    yield "knockout-final"

    room = Contest(server.client(), server.client, "blinks", "duel")
    room.join("Brave Otter")
    room.try_join(visitor.api, "Ada").ok(201)
    room.do("start")
    visitor.open(f"{room.path}/play")
    expect(visitor("#between-matches-title")).to_have_text("Waiting for Brave Otter")
    visitor("#between-matches summary").click()
    yield "knockout-waiting"
