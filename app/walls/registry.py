"""The walls that a site knows, and their keys."""

import re
from collections.abc import Sequence

from sqlalchemy import bindparam, delete, exc, func, insert, select, update

from app.core.problems import Problem, invalid
from app.core.site import now_ms
from app.core.tokens import hash_token, new_token
from app.db import db, execute_write, transactional
from app.db.fast import Prepared
from app.db.pubsub import publish
from app.duels.names import wall_venue
from app.models import DuelName, Visitor, Wall
from app.models.walls import wall_topic
from app.rules.messages import Message

MAX_WALL_NAME_LENGTH = 64
NAME = re.compile(rf"\w[\w-]{{0,{MAX_WALL_NAME_LENGTH - 1}}}")
KEY_LENGTH = 32
POSTER_CODE_LENGTH = 12

WALL_COLUMNS = Wall.__table__.columns.keys()
SELECT_BY_ID = Prepared(select(Wall.__table__).where(Wall.id == bindparam("id")))


def list_walls() -> Sequence[Wall]:
    return db.session.scalars(select(Wall).order_by(Wall.name)).all()


def find_wall(wall_id: int | None) -> Wall | None:
    """Returns the wall with this id, if there is one. Streams run this."""
    for row in SELECT_BY_ID.fetch({"id": wall_id}) if wall_id else ():
        return Wall.from_values(dict(zip(WALL_COLUMNS, row, strict=True)))
    return None


def load_wall(name: str) -> Wall:
    """Returns the wall with this name, or raises 404."""
    if wall := db.session.scalar(select(Wall).filter_by(name=name)):
        return wall
    raise Problem(404, "no_such_wall", Message("There is no wall of that name."))


def load_wall_by_key(key: str) -> Wall:
    """Returns the wall with this key, or raises 403."""
    if wall := db.session.scalar(select(Wall).filter_by(key_hash=hash_token(key))):
        return wall
    raise wrong_key()


def wrong_key() -> Problem:
    return Problem(403, "wrong_wall_key", Message("That is not the wall's key."), field="wall")


def add_wall(name: str) -> str:
    """Registers a wall, and returns its key, of which only a hash is stored."""
    if not NAME.fullmatch(name):
        detail = Message(
            "A wall's name has 1 to {most} letters, digits, underscores or (not first) dashes.",
            most=MAX_WALL_NAME_LENGTH,
        )
        raise invalid("name", detail)
    key = new_token(KEY_LENGTH)
    try:
        execute_write(insert(Wall).values(name=name, key_hash=hash_token(key), created_ms=now_ms()))
    except exc.IntegrityError:
        detail = Message(
            "There is a wall named {name} already. `afterglow wall rekey` gives it a new key.",
            name=name,
        )
        raise Problem(409, "name_taken", detail) from None
    return key


def replace_key(wall: Wall) -> str:
    """Returns a new key. The old one and the page's codes stop working, but not a poster's."""
    key = new_token(KEY_LENGTH)
    execute_write(update(Wall).filter_by(id=wall.id).values(key_hash=hash_token(key)))
    return key


@transactional
def set_poster(wall: Wall, wanted: bool) -> str | None:
    """Gives a wall a new poster code, or none. Replacing one empties the queue.

    The players of a running match finish it first.
    """
    code = new_token(POSTER_CODE_LENGTH) if wanted else None
    if wall.poster_code:
        db.session.execute(update(Visitor).filter_by(wall_id=wall.id).values(is_dismissed=True))
        publish(wall_topic(wall.id))
    db.session.execute(update(Wall).filter_by(id=wall.id).values(poster_code=code))
    return code


@transactional
def ensure_poster(wall: Wall) -> str:
    """Returns a wall's poster code, and gives it one if it has none."""
    code = func.coalesce(Wall.poster_code, new_token(POSTER_CODE_LENGTH))
    kept = update(Wall).filter_by(id=wall.id).values(poster_code=code)
    return str(db.session.scalar(kept.returning(Wall.poster_code)))


@transactional
def remove_wall(wall: Wall) -> None:
    db.session.execute(delete(DuelName).filter_by(venue=wall_venue(wall.id)))
    db.session.execute(delete(Wall).filter_by(id=wall.id))
    publish(wall_topic(wall.id))
