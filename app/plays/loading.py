"""Loads a play by its id. Every move does this, so it uses a prepared statement."""

import json
from collections.abc import Sequence
from typing import Any

from sqlalchemy import bindparam, select

from app.core.problems import Problem
from app.db.prepared import Prepared
from app.models import Play, Player
from app.models.plays import PLAY_COLUMNS

SELECT_PLAY = select(*Play.__table__.c[PLAY_COLUMNS])
SELECT_BY_ID = Prepared(SELECT_PLAY.where(Play.id == bindparam("id")))


def no_such_play() -> Problem:
    return Problem(404, "no_such_play", "There is no such play, or it is somebody else's.")


def play_from_row(row: Sequence[Any]) -> Play:
    """Builds a play from a row of `SELECT_PLAY`."""
    values = dict(zip(PLAY_COLUMNS, row, strict=True))
    values["state"] = json.loads(values["state"])
    return Play.from_values(values)


def find_play(play_id: str) -> Play | None:
    """Returns a play, or None if there is none or it is retired."""
    for row in SELECT_BY_ID.fetch({"id": play_id}):
        play = play_from_row(row)
        return None if play.is_retired else play
    return None


def load_play(play_id: str) -> Play:
    """Returns a play, or raises 404."""
    if play := find_play(play_id):
        return play
    raise no_such_play()


def load_own_play(play_id: str, player: Player | None) -> Play:
    """Returns a play in which the player has a seat, or raises 404."""
    play = load_play(play_id)
    if not play.seats_of(player):
        raise no_such_play()
    return play
