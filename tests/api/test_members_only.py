"""`ACCESS=members`: what a stranger, a room's member and a wall's visitor reach, and invitations."""

import re

import pytest
from werkzeug.routing import Rule

from app.core.clock import DAY_MS
from tests.support.admin import do
from tests.support.clients import PASSWORD, submit
from tests.support.rooms import Contest

OPEN_PATHS = {
    *("/healthz", "/favicon.ico", "/manifest.webmanifest", "/service-worker.js"),
    *("/privacy", "/imprint", "/language", "/login", "/logout", "/recover", "/signup", "/join"),
    *("/login/oidc", "/login/oidc/callback", "/login/oidc/finish"),
    *(f"/api/v1/{name}" for name in ("login", "logout", "recover", "accounts", "me")),
    *("/api/v1/nicknames/random", "/static/<digest>/<path:name>"),
    *("/rooms/<code>", "/rooms/<code>/play", "/walls/<name>"),
    *("/metrics", "/setup/<token>"),
}


@pytest.fixture
def school(arcade, admin):
    """A members' site with a score, a room whose round is over, and a wall."""
    arcade.key = arcade.add_wall()
    member = arcade.member("Zebedee")
    arcade.play = member.score_in_simon(3)
    arcade.restart(admin, member, access="members")
    arcade.contest = Contest(member, arcade.guest)
    arcade.pupil = arcade.contest.join("Otter")
    arcade.contest.do("start")
    arcade.clock.advance(5_000)
    arcade.attempt = arcade.contest.score(arcade.pupil, 2)
    arcade.contest.finish_round()
    return arcade


def walk(arcade, client, **known):
    """Asks for every route, and yields each rule with its answer."""
    values = {"code": "CCCCCC", "name": "library", "game": "simon", "game_id": "simon"}
    values |= {
        "play_id": arcade.play["id"],
        "page": "index",
        "state": "on",
        "which": "blocked",
        **known,
    }
    urls = arcade.app.url_map.bind("localhost")
    query = "?game=simon&mode=strict&name=Zebedee"
    for rule in list(arcade.app.url_map.iter_rules()):
        arguments = {name: values.get(name, 1) for name in rule.arguments} | (rule.defaults or {})
        for method in sorted(rule.methods - {"OPTIONS", "HEAD"}):
            if "logout" in rule.rule or (known and method == "DELETE"):
                continue
            path = urls.build(rule.endpoint, arguments, method) + query
            poll = {"Afterglow-Poll": "1"}
            with client.web.open(
                path, method=method, json={"game": "simon"}, headers=poll
            ) as answer:
                assert b"Zebedee" not in answer.data.replace(b"name%3DZebedee", b"").replace(
                    b"name=Zebedee", b""
                ), path
                yield rule.rule, answer


def is_closed(rule, answer):
    if rule.startswith("/api/"):
        return answer.status_code == 401
    return answer.status_code == 302 and answer.location.startswith("/login?")


def test_every_route_is_closed_to_a_stranger_and_so_is_a_new_one(school):
    school.app.url_map.add(Rule("/new/route/here", endpoint="new", methods=["GET"]))
    school.app.view_functions["new"] = lambda: "Zebedee"
    reached = {rule for rule, answer in walk(school, school.guest()) if not is_closed(rule, answer)}
    assert reached == OPEN_PATHS - {"/logout", "/api/v1/logout"}


def test_a_rooms_code_opens_that_room_alone(school):
    pupil, contest = school.pupil, school.contest
    answers = walk(school, pupil, code=contest.code)
    given = {rule for rule, answer in answers if answer.status_code < 300} - OPEN_PATHS
    assert {rule for rule in given if "/rooms/<code>" not in rule} == {
        *("/api/v1/games", "/api/v1/games/<game>/bests", "/api/v1/songs", "/start-afresh"),
        "/api/v1/games/<game>/unfinished",
    }
    assert pupil.web.get(f"/play/simon?room={contest.code}").status_code == 200
    for fields in ({}, {"daily": True}, {"rival": school.play["id"], "room": contest.code}):
        assert pupil.post("/plays", {"game": "simon", **fields}).refusal == (401, "log_in_first")
    replay, stranger = f"/plays/{school.attempt['id']}/replay", school.guest()
    assert [each.get(replay).status for each in (pupil, stranger)] == [200, 401]
    assert stranger.get(f"{replay}?room={contest.code}").status == 200
    assert stranger.get(f"/plays/{school.play['id']}/replay?room={contest.code}").status == 401
    assert stranger.get(contest.path).ok()["code"] == contest.code


def test_a_walls_key_opens_that_wall_alone(school):
    school.add_wall("hall")
    screen, phone = school.guest(), school.guest()
    headers = {"Authorization": f"Bearer {school.key}"}
    code = screen.get("/walls/library", headers=headers).ok()["code"]
    assert "frames" in next(screen.events("/walls/library/events", headers=headers))
    for path in ("/walls/hall", "/walls/hall/events", "/leaderboards/simon"):
        assert screen.get(path, headers=headers).status == 401
    assert screen.repeat_rounds(screen.deal("simon", wall=school.key), 1)["score"] == 1
    assert school.guest().post("/plays", {"game": "simon", "wall": "guess"}).status == 403
    assert phone.web.get(f"/walls/library/join/{code}").status_code == 200
    assert next(phone.events("/walls/library/events", headers={"Afterglow-Join-Code": code}))
    assert phone.post("/walls/hall/queue", {"code": code}).status == 401
    phone.post("/walls/library/queue", {"code": code}).ok()
    assert next(phone.events("/walls/library/events"))


def test_a_walls_guest_calls_the_house_and_sees_their_own_replay(school):
    phone = school.guest()
    duel = phone.post("/walls/library/queue", {"code": school.key}).ok()["play"]
    assert school.guest().post(f"/plays/{duel}/house").status == 401
    phone.post(f"/plays/{duel}/house").ok()
    own = phone.slip(phone.repeat_rounds(phone.deal("simon", wall=school.key), 1))["id"]
    paths = [f"/replay/simon/{own}", f"/replay/simon/{school.play['id']}", f"/replay/blinks/{duel}"]
    assert [phone.web.get(path).status_code for path in paths] == [200, 302, 302]


def test_a_stale_code_is_told_from_a_removed_wall(school):
    phone = school.guest()
    page = phone.web.get("/walls/library/join/stale", follow_redirects=True)
    assert (page.request.path, "This code has expired" in page.text) == ("/login", True)
    assert "its key or its code" in phone.get("/walls/library/events").json["detail"]
    assert phone.get("/walls/gone/events").refusal == (404, "no_such_wall")


def test_the_access_page_does_not_say_that_guests_can_host(school, admin):
    page = admin.web.get("/admin/access").text
    assert "even a guest" not in page
    assert re.findall(r'<input checked[^>]*who_may_host[^>]*value="(\w+)"', page) == ["accounts"]


def invite(admin, uses, key="form"):
    page = do(admin, "/admin/access/invitations", label="5b", uses=uses, request_key=key)
    return re.findall(r"invitation=(\w+)", page)


def sign_up(arcade, name, invitation):
    return arcade.guest().post(
        "/accounts", {"username": name, "password": PASSWORD, "invitation": invitation}
    )


def test_an_invitation_admits_as_many_as_it_says(school, admin):
    [token] = invite(admin, 2)
    assert invite(admin, 2) == [token]
    assert sign_up(school, "Zebedee", "").refusal == (403, "sign_ups_closed")
    assert sign_up(school, "Zebedee", "guess").refusal == (403, "invitation_ended")
    assert sign_up(school, "Zebedee", token).refusal == (409, "name_taken")
    sign_up(school, "Bo", token).ok(201)
    newcomer = school.guest()
    assert token in newcomer.web.get(f"/signup?invitation={token}").text
    for _ in range(2):  # A double click, on the last place.
        fields = {"username": "Cy", "password": PASSWORD, "invitation": token, "request_key": "k"}
        assert submit(newcomer, "/signup", **fields).status_code == 303
    assert newcomer.ranking("simon", "mode=strict") == [("Zebedee", 3)]
    assert sign_up(school, "Di", token).refusal == (403, "invitation_ended")


def test_an_invitation_expires_and_can_be_withdrawn(school, admin):
    [first] = invite(admin, 5)
    school.clock.advance(14 * DAY_MS)
    [second] = invite(admin, 5, "another form")
    do(admin, "/admin/access/invitations/withdraw", token=second)
    for token in (first, second):
        assert sign_up(school, "Bo", token).refusal == (403, "invitation_ended")
        assert "has expired" in school.guest().web.get(f"/signup?invitation={token}").text
