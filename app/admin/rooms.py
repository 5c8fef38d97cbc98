"""What an administrator can do to any room. Each action is logged."""

from sqlalchemy import func, select

from app.admin.log import Actor, record
from app.core.paging import Page, Paging
from app.core.problems import Problem
from app.core.site import now_ms
from app.db import db, transactional
from app.models import Player, Room, RoomMember
from app.rooms import codes, hosting, members, rounds
from app.rules.messages import Message


def list_rooms(paging: Paging) -> Page:
    """Returns a page of rooms, newest first, each with its host's name and how many are in it."""
    kept = select(Room).where(Room.expires_ms > now_ms())
    page = paging.paginate(kept.order_by(Room.created_ms.desc(), Room.code))
    rooms = {room.code: room for room in page.items if not room.is_gone_at(now_ms())}
    size = select(func.count()).where(RoomMember.room_code == Room.code, ~RoomMember.is_removed)
    facts = select(Room.code, Player.username, size.scalar_subquery()).join(Player)
    found = db.session.execute(
        facts.where(Room.code.in_(rooms)).order_by(Room.created_ms.desc(), Room.code)
    )
    return page._replace(items=[(rooms[code], host, count) for code, host, count in found])


def load_room(code: str) -> Room:
    """Returns the room with this code, or raises 404."""
    if room := codes.find_room(code):
        return room
    raise Problem(404, "no_such_room", Message("There is no such room. It may have expired."))


@transactional
def end_round(actor: Actor, room: Room) -> None:
    if room.status_at(now_ms()) != "ended":
        rounds.end_round(room.code)
        record(actor, "ended the round in room", room.code)


@transactional
def remove_member(actor: Actor, room: Room, member_id: int) -> None:
    """Removes a member for good. The log leaves the nickname out, so that it expires too."""
    if members.remove(room.code, member_id, may_return=False):
        record(actor, "removed a member from room", room.code)


@transactional
def delete(actor: Actor, room: Room) -> None:
    hosting.delete_room(room.code)
    record(actor, "deleted room", room.code)
