"""Loads a play by its id. Every move does this, so it uses a prepared statement."""

from collections.abc import Sequence
from typing import Any

from sqlalchemy import bindparam, select

from app.core.problems import Problem
from app.core.tokens import hash_token
from app.db.fast import Prepared
from app.models import LoginSession, Play, Player
from app.models.plays import PLAY_COLUMNS
from app.models.types import from_json
from app.rules.messages import Message

SELECT_PLAY = select(*Play.__table__.c[PLAY_COLUMNS])
SELECT_BY_ID = Prepared(SELECT_PLAY.where(Play.id == bindparam("id")))
SELECT_WITH_PLAYER = Prepared(
    SELECT_PLAY.add_columns(LoginSession.player_id)
    .join(LoginSession, LoginSession.token_hash == bindparam("token_hash"))
    .where(Play.id == bindparam("id"))
)


def no_such_play() -> Problem:
    return Problem(404, "no_such_play", Message("There is no such play, or it is somebody else's."))


def play_from_row(row: Sequence[Any]) -> Play:
    """Builds a play from a row of `SELECT_PLAY`."""
    values = dict(zip(PLAY_COLUMNS, row, strict=True))
    values["state"] = from_json(values["state"])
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


def load_play_and_player(play_id: str, token: str) -> tuple[Play, Player]:
    """Reads a play and the id of a session's player in one query, or raises 404."""
    wanted = {"id": play_id, "token_hash": hash_token(token)}
    for *row, player_id in SELECT_WITH_PLAYER.fetch(wanted):
        if not (play := play_from_row(row)).is_retired:
            return play, Player.from_values({"id": player_id})
    raise no_such_play()


def load_own_play(play_id: str, player: Player | None) -> Play:
    """Returns a play in which the player has a seat, or raises 404."""
    play = load_play(play_id)
    if not play.seats_of(player):
        raise no_such_play()
    return play
