"""The two promises, held against every folder in tests/releases."""

import copy
import json
import sqlite3
from contextlib import closing

import pytest
from sqlalchemy import select

from app.models import RoomAttempt
from tests.support.arcade import Arcade
from tests.support.clients import PASSWORD
from tests.support.server import ROOT

RELEASES = sorted(path.parent for path in (ROOT / "tests/releases").glob("*/site.sql"))
each_release = pytest.mark.parametrize("release", RELEASES, ids=lambda path: path.name)

WORDS = ("description", "summary", "title", "examples", "tags", "info")
UPPER_BOUNDS = ("maximum", "exclusiveMaximum", "maxLength", "maxItems")
LOWER_BOUNDS = ("minimum", "exclusiveMinimum", "minLength", "minItems")
RESTRICTIONS = (*UPPER_BOUNDS, *LOWER_BOUNDS, "pattern", "enum", "const", "additionalProperties")


def losses(old, new, path=""):
    """Whatever the OpenAPI document `old` has that `new` has removed or narrowed."""
    if isinstance(old, dict) and isinstance(new, dict):
        return [
            loss for name in old.keys() | new.keys() for loss in _losses_in(name, old, new, path)
        ]
    if isinstance(old, list) and isinstance(new, list):
        return [f"{path}: {item}" for item in old if all(losses(item, other) for other in new)]
    return [] if old == new else [path]


def _losses_in(name, old, new, path):
    here = f"{path}/{name}"
    if not path.endswith("/properties"):
        if name in WORDS:
            return []
        if name in RESTRICTIONS and (name not in old or name not in new):
            return [here] if name in new else []
        if name in UPPER_BOUNDS + LOWER_BOUNDS:
            return (
                [here] if (new[name] - old[name]) * (1 if name in UPPER_BOUNDS else -1) < 0 else []
            )
        # Only what clients send forbids unknown fields.
        if name == "required" and old.get("additionalProperties") is False:
            return [here] if set(new.get(name, ())) - set(old.get(name, ())) else []
    if name not in new:
        return [here]
    return losses(old[name], new[name], here) if name in old else []


@each_release
def test_nothing_in_the_api_is_removed_or_narrowed(guest, release):
    released = json.loads((release / "openapi.json").read_text())
    assert losses(released, guest.get("/openapi.json").ok()) == []


@pytest.mark.parametrize(
    ("edit", "is_loss"),
    [
        (lambda paths, schemas: paths.pop("/api/v1/me"), True),
        (lambda paths, schemas: paths["/api/v1/plays"]["get"]["parameters"].pop(), True),
        (lambda paths, schemas: schemas["GameEntry"]["properties"].pop("title"), True),
        (lambda paths, schemas: schemas["PlayDocument"]["required"].pop(), True),
        (lambda paths, schemas: schemas["NewPlay"]["required"].append("mode"), True),
        (lambda paths, schemas: schemas["Step"]["properties"]["step"]["enum"].pop(), True),
        (lambda paths, schemas: schemas["Moves"]["properties"]["moves"].update(maxItems=99), True),
        (lambda paths, schemas: schemas["NewSave"]["properties"]["play"].update(pattern="a"), True),
        (
            lambda paths, schemas: schemas["Moves"]["properties"]["moves"].update(maxItems=200),
            False,
        ),
        (lambda paths, schemas: schemas["PlayDocument"]["required"].append("more"), False),
    ],
)
def test_a_loss_is_noticed_and_a_gain_is_not(edit, is_loss):
    old = json.loads((RELEASES[0] / "openapi.json").read_text())
    new = copy.deepcopy(old)
    edit(new["paths"], new["components"]["schemas"])
    assert bool(losses(old, new)) == is_loss


def holds(now, then):
    """Whether `now` has all that `then` had."""
    if isinstance(then, dict):
        return all(holds(now[name], value) for name, value in then.items())
    return now == then


@each_release
def test_a_stored_site_opens_whole_and_plays_on(arcade, release, tmp_path):
    facts = json.loads((release / "facts.json").read_text())
    with closing(sqlite3.connect(tmp_path / "backup")) as backup:
        backup.executescript((release / "site.sql").read_text())
    arcade.command("restore", tmp_path / "backup")
    arcade.clock.now_ms = facts["now_ms"]
    arcade.restart()
    ada, guest = arcade.guest(), arcade.guest()
    ada.log_in("Ada").ok()
    guest.web.set_cookie("afterglow", facts["guest_cookie"])

    assert holds(guest.read(facts["guest_play"]), facts["guest_play"])
    assert (
        guest.deal("simon", daily=True)["view"]["sequence"]
        == facts["daily"]["view"]["sequence"][:1]
    )
    for play in facts["finished"]:
        assert guest.get(f"/plays/{play['id']}/replay").ok()["moves"][-1]["score"] == play["score"]
        assert ada.ranking(play["game"], f"mode={play['mode']}") == [("Ada", play["score"])]
    for play in facts["saves"]:
        assert holds(ada.get(f"/saves/{play['game']}").ok(), play)
    simon, keybeats, tiles, pipes, game4096 = facts["saves"]
    assert [ada.repeat_rounds(play, 1)["score"] for play in (simon, keybeats)] == [3, 60]
    assert [ada.solve(play)["score"] for play in (tiles, pipes)] == [10_000, 10_000]
    assert ada.slide(game4096, 1)["turn"] == 6
    assert ada.answer_duel(facts["duel"], 2)["view"]["completed"] == [3, 3]
    assert ada.web.get(facts["picture"]["url"]).mimetype == "image/webp"
    assert ada.deal("blinks", wall=facts["wall_key"])["on_wall"]
    if attempt := facts.get("room_play"):
        guest.repeat_rounds(attempt, 2)
        (standing,) = ada.get(f"/rooms/{attempt['room']}").ok()["standings"]
        assert (standing["nickname"], standing["score"]) == ("Brave Otter", 5)
        assert guest.slide(guest.read({"id": facts["practice"]}), 1)["turn"] == 4
        assert ada.web.get("/admin", follow_redirects=True).status_code == 200
    if stored := facts.get("bo"):
        bo, pupil = arcade.guest(), arcade.guest()
        bo.log_in("Bo").ok()
        assert '<html lang="de"' in bo.web.get("/").text
        assert guest.ranking("simon", "mode=classic") == [(stored["alias"], 1)]
        assert bo.get(f"/songs/{stored['song']}").ok()["charts"]["easy"]
        assert bo.read({"id": stored["song_play"]})["score"] == 10_000
        assert holds(bo.read(stored["net_play"]), stored["net_play"])
        room = pupil.post(
            f"{stored['class']['path']}/members", {"pass": stored["class"]["pass"]}
        ).ok()
        assert (room["me"]["nickname"], room["me"]["score"], room["game"]) == ("Mei", 100, "tiles")
    guest.post(
        "/recover",
        {"username": "Ada", "recovery_code": facts["recovery_code"], "password": PASSWORD},
    ).ok()
    arcade.command("verify")


def test_a_room_of_release_1_1_keeps_each_rounds_scores_and_gains_its_attempts(tmp_path):
    release = ROOT / "tests/releases/1.1"
    facts = json.loads((release / "facts.json").read_text())
    with closing(sqlite3.connect(tmp_path / "afterglow.sqlite3")) as stored, stored:
        stored.executescript((release / "site.sql").read_text())
        rounds = (
            "[[4, 1, 0, 900, 1, 4, null], [0, 0, 0, 0, 0, 0, null], [7, 0, 0, 800, 1, 7, null]]"
        )
        stored.execute("UPDATE room_members SET tallies = ?", (rounds,))
        stored.execute("UPDATE rooms SET round = 3")
    arcade = Arcade(tmp_path)
    arcade.clock.now_ms = facts["now_ms"]
    with closing(arcade.site):
        ada, path = arcade.guest(), f"/rooms/{facts['room_play']['room']}"
        ada.log_in("Ada").ok()
        sheet = ada.web.get(f"/api/v1{path}/results.csv").text
        assert sheet.splitlines()[1] == '1,"Brave Otter",11,"",4,0,7'
        with_points = ada.send("PATCH", path, json={"scoring": "points"}).ok()
        assert with_points["standings"][0]["score"] == 200
        attempts = arcade.scalars(select(RoomAttempt))
        found = {(each.round, each.number): each.play_id for each in attempts}
        assert (sorted(found), found[2, 1]) == ([(1, 1), (2, 1)], facts["room_play"]["id"])
