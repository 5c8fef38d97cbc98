"""A play keeps its figures, its picture and its place, wherever it goes on."""

from tests.support import playing, solvers
from tests.support.rooms import Contest


def undo(client, play, **fields):
    fork = {"play": play["id"], "turn": play["turn"] - 1, "replaces_turn": play["turn"]}
    return client.deal("4096", fork=fork, **fields)


def listed(client, path):
    return {play["id"] for play in client.get(path).ok()["plays"]}


def test_an_undo_keeps_its_source_and_takes_it_off_the_lists(guest):
    source = guest.slide(guest.deal("4096", practice=True), 5)
    fork = undo(guest, source)
    kept = guest.read(source)
    assert (kept["status"], kept["turn"], kept["replaced_by"]) == ("over", 5, fork["id"])
    assert listed(guest, "/plays") == listed(guest, "/games/4096/unfinished") == {fork["id"]}
    rescued = guest.deal("4096", fork={"play": source["id"], "turn": 5})
    assert rescued["view"] == source["view"]


def test_an_undo_leaves_a_source_alone_that_went_on_elsewhere(guest):
    stale = guest.slide(guest.deal("4096", practice=True), 5)
    ahead = guest.slide(stale, 20)
    fork = undo(guest, stale)
    assert guest.read(ahead) == ahead
    assert listed(guest, "/games/4096/unfinished") == {fork["id"], ahead["id"]}


def test_a_plays_time_is_the_one_on_the_board(ada):
    play = ada.deal("tiles")
    ada.wait(4000)
    slide = solvers.solve_tiles(play["view"])[0]
    play = ada.solve(ada.move(play, slide, {"undo": True}))
    assert (play["view"]["moves"], play["elapsed_ms"]) == (22, 5100)
    assert ada.board("tiles")["entries"][0]["ties"] == [24, 5100]
    assert "24 moves (with undos)" in ada.web.get("/leaderboard?game=tiles").text


def test_practice_from_offline_goes_on_with_the_moves_and_the_time(guest):
    ranked = guest.slide(guest.deal("4096"), 30)
    [deal] = guest.get("/games/4096/offline-deals?modes=classic").ok()["deals"]
    body = {
        "ticket": deal["ticket"],
        "fork": {"play": ranked["id"], "turn": 30},
        "elapsed_ms": 90_000,
    }
    practice = guest.slide(guest.post("/offline-plays", body).ok(201), 2)
    assert (practice["view"]["moves"], practice["elapsed_ms"]) == (32, 90_100)


def test_a_built_in_picture_stays_with_its_play(guest):
    play = playing.tiles(guest, built_in_picture="reef")
    [deal] = guest.get("/games/tiles/offline-deals?modes=easy").ok()["deals"]
    offline = {"ticket": deal["ticket"], "built_in_picture": "reef", "picture": "gone"}
    documents = [
        guest.read(play),
        guest.get(f"/plays/{play['id']}/replay").ok(),
        guest.deal("tiles", fork={"play": play["id"], "turn": 3}),
        guest.deal("tiles", rival=play["id"]),
        guest.post("/offline-plays", offline).ok(201),
    ]
    assert [each["built_in_picture"] for each in documents] == ["reef"] * 5
    for game, name in (("tiles", "../x"), ("pipes", "reef")):
        refused = guest.post("/plays", {"game": game, "built_in_picture": name})
        assert (refused.status, refused.json["field"]) == (422, "built_in_picture")


def test_a_challenge_goes_on_with_its_unfinished_try_and_counts_one_given_up(ada, guest):
    sent = playing.tiles(ada)
    first = guest.deal("tiles", rival=sent["id"])
    first = guest.move(first, solvers.solve_tiles(first["view"])[0])
    assert guest.deal("tiles", rival=sent["id"], resume=True) == first
    guest.leave(first)
    playing.tiles(guest, rival=sent["id"])
    assert "Best of 2 tries" in guest.web.get(f"/beat/tiles/{sent['id']}").text


def test_a_contests_play_that_turned_to_practice_says_what_the_room_counts(arcade, ada):
    contest = Contest(ada, arcade.guest, mode="standard")
    member = contest.join("Grace")
    contest.do("start")
    member.wait(10_000)
    play = member.repeat_rounds(contest.deal(member), 2)
    assert play["room_score"] is None
    play = member.repeat_rounds(member.move(play, *[{"again": True}] * 4), 3)
    assert (play["score"], play["room_score"]) == (5, 2)
    assert contest.standings("score") == [(2,)]


def test_a_poll_gets_a_streams_first_event_and_no_more(arcade, ada):
    contest = Contest(ada, arcade.guest)
    play = ada.deal("blinks")
    for path, field in (
        (f"{contest.path}/events", "standings"),
        (f"/plays/{play['id']}/events", "view"),
    ):
        [event] = ada.events(path, headers={"Afterglow-Poll": "1"})
        assert field in event
