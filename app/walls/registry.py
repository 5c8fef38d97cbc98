"""The walls that a site knows, and their keys."""

import re
from typing import NamedTuple

from sqlalchemy import ColumnElement, Connection, bindparam, exc, select

from app.core.problems import Problem, invalid
from app.core.site import Site
from app.core.tokens import fingerprint, new_token
from app.db.notices import notify
from app.db.prepared import Prepared
from app.plays.change import wall_topic
from app.walls.tables import visitors, walls

NAME = re.compile(r"\w[\w-]{0,63}")
KEY_LENGTH = 32
POSTER_CODE_LENGTH = 12


class Wall(NamedTuple):
    id: int
    name: str
    key_hash: str
    poster_code: str | None


SELECT_WALLS = select(*walls.c[Wall._fields])
BY_ID = Prepared(SELECT_WALLS.where(walls.c.id == bindparam("id")))


def all_walls(site: Site) -> list[Wall]:
    return [Wall(*row) for row in site.db.all(SELECT_WALLS.order_by(walls.c.name))]


def by_id(site: Site, wall_id: int) -> Wall | None:
    rows = site.db.fetch(BY_ID, {"id": wall_id})
    return Wall(*rows[0]) if rows else None


def named(site: Site, name: str) -> Wall:
    if wall := _find(site, walls.c.name == name):
        return wall
    raise Problem(404, "no_such_wall", "There is no wall of that name.")


def with_key(site: Site, key: str) -> Wall:
    if wall := _find(site, walls.c.key_hash == fingerprint(key)):
        return wall
    raise wrong_key()


def wrong_key() -> Problem:
    return Problem(403, "wrong_wall_key", "That is not the wall's key.", field="wall")


def add(site: Site, name: str) -> str:
    """Returns the key, which is not stored."""
    if not NAME.fullmatch(name):
        raise invalid(
            "name",
            "A wall's name has 1 to 64 letters, digits, underscores or (not first) dashes.",
        )
    key = new_token(KEY_LENGTH)
    row = {"name": name, "key_hash": fingerprint(key), "created_ms": site.clock()}
    try:
        site.db.execute(walls.insert().values(row))
    except exc.IntegrityError:
        detail = f"There is a wall named {name} already. `afterglow wall rekey` gives it a new key."
        raise Problem(409, "name_taken", detail) from None
    return key


def rekey(site: Site, wall: Wall) -> str:
    """The old key and the codes on the wall's page stop working. A poster stays good."""
    key = new_token(KEY_LENGTH)
    site.db.execute(walls.update().filter_by(id=wall.id).values(key_hash=fingerprint(key)))
    return key


def set_poster(site: Site, wall: Wall, wanted: bool) -> Wall:
    code = new_token(POSTER_CODE_LENGTH) if wanted else None

    def change(tx: Connection) -> None:
        tx.execute(walls.update().filter_by(id=wall.id).values(poster_code=code))
        if wall.poster_code:
            tx.execute(visitors.delete().filter_by(wall_id=wall.id))

    site.db.write(change)
    return wall._replace(poster_code=code)


def remove(site: Site, wall: Wall) -> None:
    def change(tx: Connection) -> None:
        tx.execute(walls.delete().filter_by(id=wall.id))
        notify(tx, wall_topic(wall.id))

    site.db.write(change)


def _find(site: Site, condition: ColumnElement[bool]) -> Wall | None:
    row = site.db.one(SELECT_WALLS.where(condition))
    return Wall(*row) if row else None
