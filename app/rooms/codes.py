"""Rooms' codes: making one, and finding the room that one names."""

import re
import secrets
import unicodedata

import regex
from sqlalchemy import select

from app.accounts.login import current_player
from app.accounts.names import name_skeleton
from app.core import limits
from app.core.problems import Problem
from app.core.site import current_site, now_ms
from app.db import db
from app.models import Player, Room, RoomMember
from app.rooms import bell
from app.rooms.knockout import progress
from app.rooms.storing import no_such_room
from app.rules.messages import Message
from app.web.context import client_address

# No two look alike from the back of a room. With no vowels, no code spells a word.
ALPHABET = "CDFHJKMNPRTVX34679"
LENGTH = 6
CODE = re.compile(f"[{ALPHABET}]{{{LENGTH}}}")
MAX_TYPED_LENGTH = 64
LETTER_OR_DIGIT = regex.compile(r"[\p{Lu}\p{Ll}\p{Lo}\p{Nd}]")
SAME_WRONG_CODE = limits.Rate("repeats of a wrong code", 1, limits.WRONG_CODES_PER_ADDRESS.seconds)


def new_code() -> str:
    return "".join(secrets.choice(ALPHABET) for _ in range(LENGTH))


def parse_code(typed: str) -> str:
    """Returns the letters and digits of a typed or pasted code, as a Latin keyboard has them."""
    kept = LETTER_OR_DIGIT.findall(unicodedata.normalize("NFKC", typed[:MAX_TYPED_LENGTH]).upper())
    with_ascii_digits = "".join(str(unicodedata.digit(each, each)) for each in kept)
    return name_skeleton(with_ascii_digits).upper()


def find_room(code: str) -> Room | None:
    """Returns a room as it stands now."""
    room = db.session.get(Room, code)
    if room is None or room.is_gone_at(now_ms()):
        return None
    return bell.catch_up(progress.catch_up(room))


def find_member(room: Room, player: Player | None) -> RoomMember | None:
    """Returns a player's membership of a room, even if they were removed from it."""
    if player is None:
        return None
    return db.session.scalar(select(RoomMember).filter_by(room_code=room.code, player_id=player.id))


def load_room(typed: str, player: Player | None) -> Room:
    """Returns the room of a code as somebody typed it, or raises 404.

    An address that has tried too many wrong codes gets 429 for every room that the player is not
    in already, so that further guesses tell it nothing.
    """
    code = parse_code(typed)
    if not CODE.fullmatch(code):
        raise no_such_room()
    room = find_room(code)
    if room and player and (room.host_id == player.id or find_member(room, player)):
        return room
    current_site.throttle.check_across_site(limits.WRONG_CODES_PER_ADDRESS, client_address())
    if room is None:
        _count_wrong_code(code)
        raise no_such_room()
    return room


def is_hosted(room: Room) -> bool:
    """Says whether the caller is the room's host."""
    player = current_player()
    return player is not None and player.id == room.host_id


def load_hosted(typed: str) -> Room:
    """Returns a room that the caller hosts, or raises 403 or 404."""
    room = load_room(typed, current_player())
    if not is_hosted(room):
        raise Problem(403, "not_the_host", Message("Only the room's host can do that."))
    return room


def _count_wrong_code(code: str) -> None:
    """Counts each wrong code once, since a whole class may copy one from a blackboard."""
    throttle, address = current_site.throttle, client_address()
    try:
        throttle.count_across_site(SAME_WRONG_CODE, f"{address} {code}")
    except Problem:
        return
    throttle.count_across_site(limits.WRONG_CODES_PER_ADDRESS, address)
