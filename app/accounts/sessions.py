"""Who is asking. A cookie holds a random token, and the database its fingerprint."""

from typing import NamedTuple

from sqlalchemy import Connection, bindparam, select

from app.accounts.tables import players, sessions
from app.core.site import Site
from app.core.tokens import fingerprint, new_token
from app.db.prepared import Prepared

TOKEN_LENGTH = 40
LIFETIME_DAYS = 400  # The longest that browsers keep a cookie.

BY_TOKEN = Prepared(
    select(players.c.id, players.c.username)
    .join_from(sessions, players)
    .where(sessions.c.token_hash == bindparam("token_hash"))
)


class Player(NamedTuple):
    id: int
    username: str | None
    """None for a guest."""


class Session(NamedTuple):
    player: Player
    token: str


def find_player(site: Site, token: str) -> Player | None:
    rows = site.db.fetch(BY_TOKEN, {"token_hash": fingerprint(token)})
    return Player(*rows[0]) if rows else None


def admit_guest(site: Site) -> Session:
    now_ms = site.clock()
    return site.db.write(lambda tx: begin(tx, Player(add_player(tx, now_ms), None), now_ms))


def add_player(tx: Connection, now_ms: int) -> int:
    added = tx.execute(players.insert().values(created_ms=now_ms).returning(players.c.id))
    return int(added.scalar_one())


def begin(tx: Connection, player: Player, now_ms: int) -> Session:
    token = new_token(TOKEN_LENGTH)
    row = {"token_hash": fingerprint(token), "player_id": player.id, "created_ms": now_ms}
    tx.execute(sessions.insert().values(row))
    return Session(player, token)


def end(site: Site, token: str) -> None:
    site.db.execute(sessions.delete().where(sessions.c.token_hash == fingerprint(token)))


def end_all(tx: Connection, player_id: int) -> None:
    tx.execute(sessions.delete().where(sessions.c.player_id == player_id))
