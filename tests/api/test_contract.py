"""The server knows a game through the rules contract alone, by its id and version."""

import json
from contextlib import closing
from dataclasses import replace

import pytest

from app.core.clock import system_clock
from app.games.simon.party import Party
from app.games.simon.rules import Simon
from tests.games.nim import NIM
from tests.support.arcade import HOUR_MS

PAGES = ("/", "/profile", "/account", "/leaderboard")


@pytest.fixture
def nim(monkeypatch, games):
    monkeypatch.setitem(games, "nim", NIM)


def finish_nim(play, first, second):
    """Plays a short match that seat 2 wins."""
    return second.move(first.move(play, {"take": 2}, seat=1), {"take": 2}, seat=2)


def lamps(client):
    with closing(client.events("/walls/library/events")) as events:
        return next(events)["frames"][0]["rows"]


def test_a_second_duel_ends_is_read_and_names_its_winner(nim, arcade, ada, guest):
    play = ada.deal("nim", wait=True)
    guest.sign_up("Bo").post(f"/plays/{play['id']}/seats", {"invite": play["invite"]}).ok()
    finish_nim(play, ada, guest)
    seen = [each.read(play) for each in (ada, guest)]
    assert [(each["status"], each["winner"], each["score"]) for each in seen] == [
        ("over", 2, 0),
        ("over", 2, 10),
    ]
    assert seen[0]["turns"] == [1, 1]
    assert ada.ranking("nim") == [("Bo", 10)]
    assert len(ada.get(f"/plays/{play['id']}/replay").ok()["moves"]) == 4
    arcade.command("verify")


def test_its_rematch_is_the_same_game_and_mode_when_asked_or_when_due(nim, guest):
    long = guest.leave(guest.deal("nim", mode="long"))
    asked = guest.post(f"/plays/{long['id']}/rematch").ok()["next_play"]
    short = finish_nim(guest.deal("nim"), guest, guest)
    assert guest.read(short)["next_play"] is None
    guest.wait(3000)
    rematches = [guest.read({"id": each}) for each in (asked, guest.read(short)["next_play"])]
    assert [(each["game"], each["mode"]) for each in rematches] == [
        ("nim", "long"),
        ("nim", "short"),
    ]


def test_a_wall_shows_it_and_keeps_its_winner_on(monkeypatch, games, arcade):
    monkeypatch.setitem(games, "nim", replace(NIM, has_wall_pages=True))
    monkeypatch.delitem(games, "blinks")
    arcade.add_wall("library")
    code = arcade.command("wall", "poster", "library").stdout.split("/")[-1].strip()
    phones = [arcade.guest() for _ in range(3)]

    def places():
        return [phone.post("/walls/library/queue", {"code": code}).ok() for phone in phones]

    play = phones[0].read({"id": places()[0]["play"]})
    assert (play["game"], lamps(phones[2])) == ("nim", [0, 0b1111, 0])
    finish_nim(play, phones[0], phones[1])
    phones[0].wait(8000)
    assert [place["place"] for place in places()] == [1, None, None]
    assert lamps(phones[0]) == [0, 0b1111, 0]


def test_a_wall_frees_the_seat_that_the_rules_call_idle(nim, arcade, guest):
    play = guest.deal("nim", wall=arcade.add_wall("library"), wait=True)
    code = arcade.command("wall", "poster", "library").stdout.split("/")[-1].strip()
    phone = arcade.guest()
    phone.post("/walls/library/queue", {"code": code}).ok()
    guest.wait(31_000)
    lamps(guest)
    assert phone.read(play)["seats"] == [2]
    guest.move(play, {"take": 1}, seat=1)
    lamps(guest)
    assert phone.get(f"/plays/{play['id']}").status == 404


class DoubleSimon(Simon):
    version = 2

    def deal(self, mode, moment):
        return super().deal(mode, moment) | {"factor": 2}

    def outcome(self, state, seat):
        return replace(super().outcome(state, seat), score=state["factor"] * state["completed"])


def test_a_play_keeps_the_rules_that_dealt_it(monkeypatch, games, arcade, ada):
    finished, unfinished = ada.score_in_simon(2), ada.repeat_rounds(ada.deal("simon"), 1)
    raised = replace(games["simon"], rules=DoubleSimon(), older_rules=(Simon(),))
    monkeypatch.setitem(games, "simon", raised)
    assert ada.get(f"/plays/{finished['id']}/replay").ok()["moves"][-1]["score"] == 2
    assert ada.repeat_rounds(unfinished, 1)["score"] == 2
    assert ada.score_in_simon(2, rival=finished["id"])["score"] == 2
    assert ada.score_in_simon(2)["score"] == 4
    assert "Plays checked: 4. Plays that differ: 0" in arcade.command("verify").stdout


@pytest.mark.parametrize("retired", ["the game", "its version"])
def test_retired_plays_are_passed_over_and_kept(monkeypatch, games, arcade, ada, guest, retired):
    arcade.clock.now_ms = system_clock() - 100 * 24 * HOUR_MS  # `prune` goes by the real clock.
    finished, saved = ada.score_in_simon(1), ada.repeat_rounds(ada.deal("simon"), 2)
    begun = ada.move(ada.deal("simon", daily=True), {"again": True})
    on_wall, other = ada.deal("simon", wall=arcade.add_wall("library")), ada.leave(ada.deal("4096"))
    with monkeypatch.context() as patch:
        if retired == "the game":
            patch.delitem(games, "simon")
        else:
            patch.setitem(games, "simon", replace(games["simon"], rules=DoubleSimon()))
        assert [ada.web.get(path).status_code for path in PAGES] == [200] * len(PAGES)
        assert ada.get("/plays").ok()["plays"] == [other]
        for path in ("", "/replay", "/standing", "/events"):
            assert ada.get(f"/plays/{finished['id']}{path}").status == 404
        assert ada.try_moves(saved, {"again": True}).status == ada.get("/saves/simon").status == 404
        assert ada.web.get(f"/replay/simon/{finished['id']}").status_code == 404
        assert not any(each["play"] for each in ada.get("/daily").ok()["challenges"])
        if retired == "its version":
            assert ada.get("/leaderboards/simon?mode=strict").ok()["me"]["play"] is None
        assert any(lamps(guest))
        assert len(json.loads(ada.web.get("/account/export").text)["plays"]) == 5
        assert "Passed over 4 plays of simon" in arcade.command("verify").stdout
        arcade.command("prune")
    assert [ada.read(play) for play in (finished, saved, begun)] == [finished, saved, begun]
    assert ada.read(on_wall)["status"] == "playing"


def test_a_mode_with_rules_of_its_own_is_retired_by_its_own_version(monkeypatch, games, ada):
    strict, party = ada.score_in_simon(1), ada.leave(ada.deal("simon", mode="party"))
    raised = type("NewParty", (Party,), {"version": 2})()
    monkeypatch.setitem(games, "simon", replace(games["simon"], more_rules=(raised,)))
    assert ada.get(f"/plays/{party['id']}").status == 404
    assert ada.get("/plays").ok()["plays"] == [strict]
    monkeypatch.setitem(games, "simon", replace(games["simon"], older_rules=(Party(),)))
    assert ada.read(party) == party
