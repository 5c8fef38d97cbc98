"""The referee knows no feature above it, and shows each seat its own view."""

import ast
import re
from contextlib import closing

import pytest
from sqlalchemy import event, select
from typing_extensions import TypedDict

from app import models
from app.catalogue import Game
from app.db import db
from app.models import Play, duels, rooms, songs, walls
from tests.games.nim import Nim
from tests.support.rooms import Contest
from tests.support.server import ROOT

FEATURE_COLUMNS = (duels.DuelColumns, rooms.RoomColumns, walls.WallColumns)
FEATURE_MODULES = [module.__name__ for module in (duels, rooms, songs, walls)]


def feature_names():
    """The features' models, their tables, and what they add to a play."""
    own = [
        each for each in vars(models).values() if getattr(each, "__module__", "") in FEATURE_MODULES
    ]
    added = {name for each in FEATURE_COLUMNS for name in (*vars(each), *each.__annotations__)}
    names = {name for name in added if not name.startswith("_")} | set(FEATURE_MODULES)
    return names | {name for each in own for name in (each.__name__, each.__tablename__)}


def names_in(source):
    """Every name that some code uses or imports, and every word of its strings but docstrings."""
    tree = ast.parse(source)
    docstrings = [node.value for node in ast.walk(tree) if isinstance(node, ast.Expr)]
    found = set()
    for node in ast.walk(tree):
        found |= {getattr(node, field, None) for field in ("id", "attr", "arg", "name", "module")}
        if isinstance(node, ast.Constant) and node not in docstrings:
            found |= set(re.findall(r"\w+", str(node.value)))
    return found


def test_the_referee_uses_no_model_of_a_feature_above_it():
    for path in (ROOT / "app/plays").glob("*.py"):
        assert names_in(path.read_text()) & feature_names() == set(), path


@pytest.mark.parametrize(
    "source",
    [
        "from app.models import Room",
        "models.WallMatch()",
        "from app.models.walls import wall_topic",
        "play.contest_score = None",
        "play.is_on_wall",
        "query.filter_by(invite=None)",
        "text('SELECT 1 FROM room_members')",
    ],
)
def test_such_a_use_would_be_noticed(source):
    assert names_in(source) & feature_names()


def test_plays_are_updated_in_one_module():
    updating = re.compile(r"update\(Play\b|UPDATE plays\b|Play\.revision \+")
    found = [
        path.name for path in (ROOT / "app").rglob("*.py") if updating.search(path.read_text())
    ]
    assert found == ["storing.py"]


def test_the_last_move_in_a_room_does_not_read_the_room(arcade):
    contest = Contest(arcade.guest(), arcade.guest)
    contest.do("start")
    member = contest.join("Otter")
    play, statements = member.repeat_rounds(contest.deal(member), 1), []
    with arcade.app.app_context():
        event.listen(db.engine, "before_cursor_execute", lambda *call: statements.append(call[2]))
    assert member.slip(play)["deal_is_live"]
    assert not any("rooms" in each for each in statements)
    contest.read()
    assert any("rooms" in each for each in statements)


def test_a_play_has_a_kind_apart_from_why_it_lost_its_rank(arcade, ada):
    contest = Contest(ada, arcade.guest)
    contest.do("start")
    member, finished = contest.join("Otter"), ada.score_in_simon(1)
    plays = {
        "standard": finished,
        "daily": ada.deal("simon", daily=True),
        "practice": ada.deal("simon", practice=True),
        "rival": ada.deal("simon", rival=finished["id"]),
        "contest": contest.deal(member),
    }
    reasons = [None, None, "practice", "known_deal", "room"]
    assert [play["unranked_reason"] for play in plays.values()] == reasons
    for kind, play in plays.items():
        stored = select(Play.kind).filter_by(id=play["id"], unranked=None)
        assert arcade.scalars(stored) == [kind]


class Hand(TypedDict):
    card: str | None


class HiddenCards(Nim):
    view_type = Hand

    def view(self, state, moment):
        return {"card": {1: "ace", 2: "king"}.get(moment.seat)}


def test_each_seat_sees_its_own_cards_and_an_onlooker_none(games, arcade, ada, guest):
    games["cards"] = Game("cards", "Cards", "Keep them close.", HiddenCards())
    play = ada.deal("cards", wait=True)
    path, invite = f"/plays/{play['id']}", {"invite": play["invite"]}
    seated = guest.post(f"{path}/seats", invite).ok()
    assert (play["view"], seated["view"]) == ({"card": "ace"}, {"card": "king"})
    assert arcade.guest().get(path, query_string=invite).ok()["view"] == {"card": None}

    ada.move(play, {"take": 1}, seat=1)
    moved = guest.move(seated, {"take": 2}, seat=2)
    refused = guest.try_moves(seated, {"take": 1}, seat=2).json["play"]
    with closing(guest.events(f"{path}/events")) as events:
        streamed = next(events)
    replay = guest.get(f"{path}/replay").ok()
    views = [moved["view"], refused["view"], streamed["view"], replay["opening"]]
    assert views == [{"card": "king"}] * 4
    assert guest.stored_moves(play) == [{}, {"take": 2}]
    ada.move(ada.read(play), {"take": 1}, seat=1)
    assert guest.stored_moves(play) == [{"take": 1}, {"take": 2}, {"take": 1}]
