"""A room's knockout: its bracket, its waits, and what the host and the members do to it."""

import pytest
from sqlalchemy import select

from app.core.clock import DAY_MS
from app.models import Result, RoomAttempt
from app.rooms.knockout.bracket import Bracket
from tests.games.nim import NIM
from tests.support.clients import PASSWORD, submit
from tests.support.rooms import Contest, Knockout

WAIT_MS = 60_000


@pytest.fixture
def knockout(arcade):
    return lambda size, **fields: Knockout(arcade.guest(), arcade.guest, size, **fields)


def result(room, at=0):
    match = room.matches()[at]
    return match["winner"], match["ending"]


def test_every_size_has_byes_only_in_its_first_round_and_one_champion():
    for size in range(2, 65):
        bracket, played = Bracket.draw(range(1, size + 1)), 0
        bracket.fill(0)
        while matches := bracket.open_matches():
            for match in matches:
                match.winner, match.ending = min(match.players), "played"
            played += len(matches)
            bracket.fill(0)
        assert played == size - 1
        assert all(any(match.players) for match in bracket.stages[0])
        assert all(match.stage == 0 for match in bracket.matches if match.ending == "bye")
        assert bracket.final.players == [1, 2]
        assert bracket.score_of(1) == bracket.score_of(2) + 1 == len(bracket.stages) + 1


def test_five_play_to_a_champion_and_rank_by_how_far_they_got(arcade, knockout):
    room = knockout(5, scoring="points", lineup=[{"game": "tiles"}])
    assert [len(stage) for stage in room.read()["bracket"]] == [4, 2, 1]
    assert len(room.open_matches()) == 2
    while matches := room.open_matches():
        final = room.play_out(matches[0], winners=(2,))
    room.host.wait(2_001)
    ended = room.read()
    assert (ended["status"], ended["is_final"]) == ("ended", True)
    assert ended["standings"][0]["id"] == ended["bracket"][-1][0]["players"][1]
    assert ended["winning_play"] == final["id"]
    assert room.standings("rank", "round_score") == [(1, 4), (2, 3), (3, 2), (3, 2), (5, 1)]
    assert sorted(arcade.scalars(select(RoomAttempt.status))) == ["lost"] * 4 + ["won"] * 4
    scores = select(RoomAttempt.score).filter_by(play_id=final["id"]).order_by(RoomAttempt.status)
    assert arcade.scalars(scores) == [0, 3]
    assert arcade.scalars(select(Result)) == []
    following = room.next_round()
    assert (following["game"], "bracket" in following) == ("tiles", False)
    assert [each["score"] for each in following["standings"]] == [100, 88, 75, 75, 50]
    assert room.host.web.get(f"{room.path}/class").status_code == 200
    arcade.command("verify")


def test_it_needs_no_length_but_2_to_64_who_are_present(arcade):
    host = arcade.guest()
    assert host.post("/rooms", {"game": "blinks"}).ok(201)["bracket"] == []
    room = Contest(host, arcade.guest, "blinks", "duel")
    host.post(f"{room.path}/roster", {"nicknames": ["Absent"]}).ok()
    room.join("Ada")
    assert host.post(f"{room.path}/start").refusal == (409, "too_few_players")
    others = [room.join(f"Player {number}") for number in range(64)]
    assert host.post(f"{room.path}/start").refusal == (409, "too_many_players")
    room.remove(others[0])
    assert host.post(f"{room.path}/start?warm_up=true").status == 422
    bracket = room.do("start")["bracket"]
    assert [len(stage) for stage in bracket] == [32, 16, 8, 4, 2, 1]
    assert room.do("start")["bracket"] == bracket
    assert room.try_deal(room.join("Late")).refusal == (409, "not_drawn")


def test_any_game_for_two_works(monkeypatch, games, arcade):
    monkeypatch.setitem(games, "nim", NIM)
    room = Knockout(arcade.guest(), arcade.guest, 3, "nim", "short")
    (match,) = room.open_matches()
    play, first, second = room.sit(match)
    second.move(first.move(play, {"take": 2}, seat=1), {"take": 2}, seat=2)
    assert room.try_deal(first).refusal == (409, "knocked_out")
    play, first, second = room.sit(room.open_matches()[0])
    first.leave(play)
    assert result(room, -1) == (second.member_id, "left")


def test_a_draw_is_replayed_until_the_fifth_goes_by_lot(knockout):
    room = knockout(2)
    plays = {room.play_out(room.open_matches()[0], winners=())["id"] for _ in range(5)}
    assert len(plays) == 5
    assert result(room) in [(each, "lot") for each in room.members]


def test_who_does_not_come_forfeits_and_if_neither_does_both_are_out(knockout):
    room = knockout(4)
    first = room.open_matches()[0]
    assert first["forfeit_ms"] - room.read()["now_ms"] == WAIT_MS
    punctual = room.players(first)[1]
    play = room.deal(punctual)
    assert (play["seats"], room.deal(punctual)["id"]) == ([2], play["id"])
    room.host.wait(WAIT_MS - 1)
    assert len(room.open_matches()) == 2
    room.host.wait(1)
    winner = punctual.member_id
    assert [result(room, at) for at in range(3)] == [
        (winner, "absent"),
        (None, "absent"),
        (winner, "bye"),
    ]
    assert punctual.read(play)["status"] == "over"
    assert room.standings("score") == [(3,), (0,), (0,), (0,)]


def test_a_restart_loses_no_result_and_forfeits_nobody(arcade, knockout):
    room = knockout(6)
    played, running = room.open_matches()
    room.play_out(played)
    play, first, _ = room.sit(running)
    waiting = room.open_matches()[-1]
    arcade.clock.advance(2 * WAIT_MS)
    arcade.restart(room.host, *room.members.values())
    assert result(room, played["id"] - 1) == (played["players"][0], "played")
    assert [each["id"] for each in room.open_matches()] == [running["id"], waiting["id"]]
    assert room.open_matches()[-1]["forfeit_ms"] == arcade.clock() + WAIT_MS
    assert first.read(play)["view"]["lives"] == [3, 3]


def test_a_pause_stops_the_waits_and_lets_matches_finish(knockout):
    room = knockout(4)
    running, waiting = room.open_matches()
    play, first, _ = room.sit(running)
    room.change(paused=True).ok()
    assert room.try_deal(room.players(waiting)[0]).refusal == (409, "paused")
    first.answer_duel(play, 1)
    first.leave(play)
    room.host.wait(10 * WAIT_MS)
    assert [each["forfeit_ms"] for each in room.open_matches()] == [None]
    resumed = room.change(paused=False).ok()
    assert room.open_matches()[0]["forfeit_ms"] == resumed["now_ms"] + WAIT_MS


def test_the_host_awards_and_replays_safely_twice(knockout):
    room = knockout(4)
    one, other = room.open_matches()
    play, first, second = room.sit(one)
    for _ in range(2):
        room.tell(one, "replay", attempt=1).ok()
        again = room.deal(first)
    assert (first.read(play)["status"], first.read(again)["status"]) == ("over", "playing")
    assert room.matches()[0]["attempt"] == 2
    assert room.tell(one, "award", winner=other["players"][0]).status == 422
    assert room.tell({"id": 3}, "replay").refusal == (409, "no_opponent")
    assert room.tell({"id": 4}, "replay").refusal == (404, "no_such_match")
    own_award = first.post(f"{room.path}/matches/1/award", {"winner": first.member_id})
    assert own_award.refusal == (403, "not_the_host")
    room.tell(one, "award", winner=first.member_id).ok()
    room.tell(other, "award", winner=other["players"][0]).ok()
    final = room.deal(first)
    room.tell(one, "award", winner=first.member_id).ok()
    assert first.read(final)["status"] == "playing"
    room.tell(one, "award", winner=second.member_id).ok()
    assert first.read(final)["status"] == "over"
    room.play_out(room.open_matches()[0])
    room.host.wait(2_001)
    assert room.read()["is_final"]
    assert room.tell(one, "replay").refusal == (409, "later_match_decided")
    assert room.tell({"id": 3}, "replay").ok()["status"] == "running"
    room.play_out(room.open_matches()[0], winners=(2,))
    assert room.standings("id")[:2] == [(other["players"][0],), (second.member_id,)]


@pytest.mark.parametrize("way", ["play", "seat", "room", "removed", "account"])
def test_going_away_in_mid_match_loses_it(knockout, way):
    room = knockout(2)
    play, first, second = room.sit(room.open_matches()[0])
    if way == "play":
        first.leave(play)
    elif way == "seat":
        first.send("DELETE", f"/plays/{play['id']}/seats/1").ok()
    elif way == "room":
        first.send("DELETE", f"{room.path}/members/me").ok(204)
    elif way == "removed":
        room.remove(first)
    else:
        submit(first.sign_up("leaver"), "/account", action="delete", password=PASSWORD)
    assert result(room) == (second.member_id, "left")
    assert second.read(play)["status"] == "over"


def test_a_pass_takes_the_seat_along_and_a_new_pass_starts_the_match_over(arcade, knockout):
    room = knockout(2)
    (match,) = room.open_matches()
    play, _, second = room.sit(match)
    phone = arcade.guest()
    room.use_pass(phone, room.passes()[match["names"][1]]["pass"]).ok()
    assert (room.deal(phone)["id"], room.deal(phone)["seats"]) == (play["id"], [2])
    assert second.get(f"/plays/{play['id']}").status == 404
    room.host.post(f"{room.path}/members/{second.member_id}/pass").ok()
    assert [(each["attempt"], each["came"]) for each in room.open_matches()] == [(2, [False] * 2)]


def test_a_match_can_be_watched_with_the_code_and_is_nothing_else(arcade, knockout):
    room = knockout(2)
    first, second = room.players(room.open_matches()[0])
    first.sign_up("realname")
    play = room.deal(first)
    path = f"/plays/{play['id']}"
    assert play["invite"] is None
    assert first.post(f"{path}/house").refusal == (409, "in_knockout")
    assert arcade.guest().post(f"{path}/seats", {"invite": room.code}).status == 404
    assert room.host.get(path).status == 404
    assert next(room.host.events(f"{path}/events?room={room.code}"))["seats"] == []
    room.play_out(room.open_matches()[0])
    assert first.post(f"{path}/rematch").refusal == (409, "in_knockout")
    first.wait(9_000)
    assert first.read(play)["next_play"] is None
    assert second.get(f"{path}/replay").ok()["players"] == [None, None]
    assert "realname" not in second.web.get(f"/replay/blinks/{play['id']}").text


@pytest.mark.parametrize("way", ["end", "a day", "delete"])
def test_ending_early_stops_the_matches(knockout, way):
    room = knockout(4)
    decided, running = room.open_matches()
    room.play_out(decided)
    play, first, _ = room.sit(running)
    if way == "delete":
        room.host.send("DELETE", room.path).ok(204)
    else:
        room.do("end") if way == "end" else room.host.wait(DAY_MS)
        assert room.open_matches() == []
        assert room.standings("rank", "score") == [(1, 2), (2, 1), (2, 1), (4, 1)]
        assert room.tell(running, "replay").refusal == (409, "round_ended")
    assert first.read(play)["status"] == "over"
