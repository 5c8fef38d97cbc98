"""Members' passes. One makes any browser that member, with no account and no password."""

import hmac

from sqlalchemy import select
from typing_extensions import TypedDict

from app.core import limits
from app.core.problems import Problem
from app.core.site import current_site
from app.core.tokens import encode_token, tokens_match
from app.db import db
from app.models import Room, RoomMember
from app.rooms import codes
from app.rules.messages import Message
from app.web.context import client_address, public_link

LENGTH = 8

Pass = TypedDict("Pass", {"id": int, "nickname": str, "pass": str, "url": str})


def pass_of(room: Room, member: RoomMember) -> Pass:
    code = _code(room, member.id, member.passes_replaced)
    url = public_link(f"/join?code={room.code}&pass={code}")
    return {"id": member.id, "nickname": member.nickname, "pass": code, "url": url}


def list_passes(room: Room) -> list[Pass]:
    """Lists the members' passes by nickname."""
    members = db.session.scalars(
        select(RoomMember).filter_by(room_code=room.code, is_removed=False)
    )
    passes = [pass_of(room, member) for member in members]
    return sorted(passes, key=lambda each: each["nickname"].casefold())


def find_holder(room: Room, typed: str) -> RoomMember | None:
    """Returns the member whose pass this is, as somebody typed it, even a removed one."""
    code = codes.parse_code(typed)
    members = select(RoomMember.id, RoomMember.passes_replaced).filter_by(room_code=room.code)
    for member_id, replaced in db.session.execute(members).all():
        if tokens_match(code, _code(room, member_id, replaced)):
            return db.session.get(RoomMember, member_id)
    return None


def load_holder(room: Room, typed: str) -> RoomMember:
    """Returns the member whose pass this is, or raises 404. Wrong ones count as wrong codes do."""
    throttle, address = current_site.throttle, client_address()
    throttle.check_across_site(limits.WRONG_CODES_PER_ADDRESS, address)
    if member := find_holder(room, typed):
        return member
    throttle.count_across_site(limits.WRONG_CODES_PER_ADDRESS, address)
    raise no_such_pass()


def no_such_pass() -> Problem:
    detail = Message("That pass does not open this room. Check it, or ask the host for a new one.")
    return Problem(404, "no_such_pass", detail, field="pass")


def _code(room: Room, member_id: int, replaced: int) -> str:
    """Derives a pass from the room's key, so that none is stored and each can be printed again."""
    digest = hmac.digest(
        bytes.fromhex(room.secret), b"pass %d %d" % (member_id, replaced), "sha256"
    )
    return encode_token(digest, LENGTH, codes.ALPHABET)
