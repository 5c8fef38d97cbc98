"""What every change to a room needs: its lock, and telling its streams and its plays."""

from sqlalchemy import ColumnElement, select

from app.core.problems import Problem
from app.db import db
from app.db.pubsub import publish
from app.models import Play, Room, RoomMember
from app.plays.storing import update_plays
from app.rules.messages import Message


def no_such_room() -> Problem:
    detail = Message("There is no room with that code. Check it against the big screen.")
    return Problem(404, "no_such_room", detail, field="code")


def lock_room(code: str, shared: bool = False) -> Room:
    """Reads a room in a transaction, and keeps others from changing it meanwhile."""
    lock = {"read": True} if shared else {"key_share": True}
    room = db.session.get(Room, code, with_for_update=lock, populate_existing=True)
    if room is None:
        raise no_such_room()
    return room


def publish_standings(code: str) -> None:
    """Has the big screen look again. Call it in the transaction that changes the room."""
    publish(f"room {code}")


def publish_room(code: str) -> None:
    """Has the big screen and every member's page look again."""
    publish_standings(code)
    publish(f"room {code} members")


def set_closing_time(closes_ms: int | None, *members: ColumnElement[bool]) -> None:
    """Tells the referee when some members' unfinished attempts end."""
    latest = select(RoomMember.play_id).where(*members)
    update_plays(Play.id.in_(latest), Play.status == "playing", closes_ms=closes_ms)
