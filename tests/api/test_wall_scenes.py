"""What a wall's stream tells a matrix to draw."""

import json
from contextlib import closing
from importlib import import_module
from io import BytesIO

import pytest
from PIL import Image
from sqlalchemy import update

from app.games.game4096.scene import COLOURS
from app.games.keybeats.song_scene import PAD_ROW, ROWS
from app.games.pipes.scene import WATER
from app.games.simon.rules import PAD_COLOURS, Simon
from app.models import Play, Wall
from app.rules.contract import Cell, Past, Rules, Scene
from app.rules.memory import WALL_LEAD_MS
from app.walls.scene_documents import describe_board
from tests.support import solvers
from tests.support.addons import CURFEW
from tests.support.hall import WALL
from tests.support.matrix import MatrixHall, Shot
from tests.support.rooms import Contest
from tests.support.table import Table


@pytest.fixture
def hall(arcade):
    return MatrixHall(arcade)


def colours(shot, side):
    """Returns the colour of each pixel of a square matrix."""
    pixels = shot.draw(side)
    return [f"#{pixels[at : at + 3].hex()}" for at in range(0, len(pixels), 3)]


def tiles_on(shot):
    numbers, pixels = {colour: number for number, colour in COLOURS.items()}, colours(shot, 8)
    return [numbers.get(pixels[at // 4 * 16 + at % 4 * 2], 0) for at in range(16)]


def win_a_turn(hall, nickname):
    phone, play = hall.take_turn(nickname, "pipes")
    return hall.move(play, *solvers.solve_pipes(play["view"]), pause_ms=100, client=phone)[1]


def test_4096s_tiles_slide_from_the_old_board_to_the_new_one(hall):
    play = hall.deal("4096")
    for _ in range(25):
        before = play["view"]["cells"]
        play, shot = hall.move(play, solvers.careless_4096_move(play["view"]))
        after = play["view"]["cells"]
        assert tiles_on(shot) == before
        assert shot.after(40).draw(16) not in (shot.draw(16), shot.after(300).draw(16))
        # Just before they merge, the old tiles lie where the new ones will. Only one is still to come.
        ends = zip(tiles_on(shot.after(109)), after, strict=True)
        assert [old for old, new in ends if new not in (old, 2 * old)] == [0]
        assert tiles_on(shot.after(300)) == after
    play, shot = hall.move(play, solvers.careless_4096_move(play["view"]), pause_ms=150)
    assert tiles_on(shot) == play["view"]["cells"]


def test_water_runs_on_through_the_pipes_that_a_turn_joins(hall):
    play = hall.deal("pipes", mode="small")
    gains = []
    for move in solvers.solve_pipes(play["view"]):
        play, shot = hall.move(play, move)
        at_once, later = (colours(shot.after(ms), 16).count(WATER) for ms in (0, 1_500))
        gains.append(later - at_once)
    assert min(gains) >= 0
    assert max(gains) > 0


def test_simon_lights_the_quarter_of_its_step(hall):
    pad = hall.deal("simon")["view"]["sequence"][0]
    shot = hall.shot()
    assert not set(colours(shot, 8)) & set(PAD_COLOURS)
    lit = [
        at for at, each in enumerate(colours(shot.after(WALL_LEAD_MS), 8)) if each in PAD_COLOURS
    ]
    assert {at // 32 * 2 + at % 8 // 4 for at in lit} == {pad}


def test_a_note_reaches_its_pad_when_the_players_presses_say_that_it_is_due(hall):
    play = hall.deal("keybeats", mode="song")
    first, second = play["view"]["notes"][:2]
    press = {"press": first["pad"], "at_ms": first["at_ms"]}
    shot = hall.move(play, press, pause_ms=9_000)[1].after(second["at_ms"] - first["at_ms"])
    row = shot.draw(6, ROWS)[18 * (PAD_ROW - 1) : 18 * PAD_ROW]
    assert max(row[3 * second["pad"] :][:3]) > 200


def test_tiles_look_the_same_with_a_private_photo(hall):
    photo = BytesIO()
    Image.new("RGB", (300, 300), "red").save(photo, "PNG")
    upload = {"file": (BytesIO(photo.getvalue()), "me.png")}
    picture = hall.operator.send("POST", "/pictures", data=upload).ok(201)["id"]
    hall.deal("tiles", day="2020-01-01")
    plain = hall.shot().draw(64)
    assert "board" in hall.shot().scene
    hall.deal("tiles", day="2020-01-01", picture=picture)
    assert hall.shot().draw(64) == plain
    assert picture not in json.dumps(hall.shot().scenes)


def test_todays_challenge_and_practice_on_it_show_only_their_score(hall):
    play = hall.deal("4096", daily=True)
    assert set(hall.shot().scene) == {"at_ms", "card"}
    hall.operator.leave(play)
    hall.deal("4096", fork={"play": play["id"], "turn": 0})
    assert set(hall.shot().scene) == {"at_ms", "card"}


def test_a_contests_board_is_never_shown(arcade, hall):
    contest = Contest(arcade.guest(), arcade.guest, game="4096", mode="classic")
    member = contest.join("Ann")
    contest.do("start")
    member.wait(10_000)
    play, idle = member.deal("4096", room=contest.code), hall.shot()
    wall_id = arcade.scalars(Wall.__table__.select())[0]
    arcade.write(update(Play).filter_by(id=play["id"]).values(wall_id=wall_id))
    assert hall.evening["play"]["game"] == "4096"
    assert hall.shot() == idle


def test_a_game_is_followed_by_its_score_then_tonights_best_then_the_street(hall):
    shot = win_a_turn(hall, "Zoë")
    assert shot.scene["board"]["title"] == "Pipelines"
    hall.linger(1)
    hall.phones.pop().send("DELETE", f"{WALL}/queue")
    later = [shot.after(ms).scene.get("card", {}) for ms in (2_000, 6_000, 16_000)]
    assert [(card["score"], card["name"]) for card in later] == [
        ("10000", "ZOE"),
        ("♛10000", "ZOE"),
        ("10000", "ZOE"),
    ]
    assert hall.shot().after(1_000).scene["card"]["score"] == "10000"
    hall.operator.wait(60_000)
    cards = [scene.get("card", {}).get("score") for scene in hall.shot().scenes]
    assert cards == [None, "♛10000", None, "♛10000"]


def test_a_name_that_the_operator_removes_leaves_the_cards(hall):
    assert "RUDE" in json.dumps(win_a_turn(hall, "Rude").scenes)
    person = hall.controls()["people"][0]["id"]
    path = f"{WALL}/people/{person}?remove_name=true"
    hall.operator.send("DELETE", path, headers=hall.headers).ok()
    assert "RUDE" not in json.dumps(hall.shot().scenes)


@pytest.mark.parametrize(
    "change", [{"blacked_out": True}, {"hours": {"opens": "18:00", "closes": "23:00"}}]
)
def test_a_wall_that_is_blacked_out_or_closed_shows_nothing(hall, change):
    hall.take_turn("Ann", "4096")
    assert any(hall.shot().draw(16))
    hall.change(**change).ok()
    assert hall.shot().scenes == [{"at_ms": 0}]


def test_only_a_watcher_that_asks_gets_scenes_and_the_lamps_keep_their_wave(hall):
    wave = hall.lamps
    hall.deal("4096")
    assert hall.lamps == wave
    usual = {"now_ms", "frames", "colours"}
    for query, fields in (("", usual), ("&show=screen", usual | {"scenes"})):
        with closing(hall.operator.events(f"{WALL}/events?client=bridge{query}")) as events:
            assert set(next(events)) == fields


def test_a_game_with_lamps_and_no_scene_shows_its_lamps(hall, monkeypatch):
    monkeypatch.setattr(Simon, "scene", Rules.scene)
    pad = hall.deal("simon")["view"]["sequence"][0]
    assert colours(hall.shot().after(WALL_LEAD_MS), 8).count(PAD_COLOURS[pad]) == 3


def test_a_faulty_scene_is_logged_once_and_leaves_the_score(hall, monkeypatch, caplog):
    monkeypatch.setattr(Simon, "scene", lambda *_: Scene(2, 2, [Cell(0, 0, "green")]))
    hall.operator.repeat_rounds(hall.deal("simon"), 2)
    scene = hall.shot().scene
    assert (scene["card"]["score"], "board" in scene) == ("2", False)
    assert caplog.text.count("ValueError: A cell's colours must read #rrggbb") == 1


def test_the_tutorials_game_lights_its_lamps(monkeypatch):
    monkeypatch.syspath_prepend(CURFEW)
    table = Table(import_module("curfew").game.rules)
    board = describe_board(table.rules.scene(table.state, table.moment(), Past()), 0)
    pixels = colours(Shot([{"at_ms": 0, "board": board}], 0), 8)
    assert [pixels[at // 3 * 24 + at % 3 * 3] == "#ffb84d" for at in range(9)] == table.view[
        "lamps"
    ]
