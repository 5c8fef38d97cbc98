"""A room as the API shows it."""

from typing_extensions import TypedDict

from app.models import Room
from app.models.rooms import RoomStatus
from app.rooms.standings import Entry, RoomStanding, rank_members

PODIUM_SIZE = 3


class RoomClock(TypedDict):
    """Both are null until the host starts the round. `starts_in_ms` is its countdown."""

    starts_in_ms: int | None
    ends_in_ms: int | None


class RoomHead(TypedDict):
    """`is_final` turns true two seconds after the bell, when the last moves are in."""

    code: str
    game: str
    mode: str
    variant: str | None
    seconds: int
    extra_seconds: int
    round: int
    status: RoomStatus
    is_final: bool
    locked: bool
    expires_ms: int
    members: int
    winning_play: str | None


class RoomDocument(RoomHead, RoomClock):
    """A room. `winning_play` is the winner's best, once the round is final."""

    standings: list[RoomStanding]


class Membership(RoomHead, RoomClock):
    """A room as one member sees it. `me` is null if the caller is no longer a member."""

    podium: list[RoomStanding]
    me: RoomStanding | None


def room_clock(room: Room, at_ms: int) -> RoomClock:
    if room.starts_ms is None or room.ends_ms is None:
        return {"starts_in_ms": None, "ends_in_ms": None}
    return {
        "starts_in_ms": max(0, room.starts_ms - at_ms),
        "ends_in_ms": max(0, room.ends_ms - at_ms),
    }


def room_head(room: Room, entries: list[Entry], at_ms: int) -> RoomHead:
    is_final = room.is_final_at(at_ms)
    return {
        "code": room.code,
        "game": room.game,
        "mode": room.mode,
        "variant": room.variant or None,
        "seconds": room.seconds,
        "extra_seconds": room.extra_seconds,
        "round": room.round,
        "status": room.status_at(at_ms),
        "is_final": is_final,
        "locked": room.is_locked,
        "expires_ms": room.expires_ms,
        "members": len(entries),
        "winning_play": entries[0].total.best_play if is_final and entries else None,
    }


def podium_of(head: RoomHead, entries: list[Entry]) -> list[RoomStanding]:
    best = entries[:PODIUM_SIZE] if head["is_final"] else []
    return [entry.standing for entry in best if entry.total.score]


def room_document(room: Room, at_ms: int) -> RoomDocument:
    entries = rank_members(room)
    standings = [entry.standing for entry in entries]
    return {**room_head(room, entries, at_ms), **room_clock(room, at_ms), "standings": standings}


def membership_document(room: Room, player_id: int, at_ms: int) -> Membership:
    entries = rank_members(room)
    head = room_head(room, entries, at_ms)
    me = next((entry.standing for entry in entries if entry.player_id == player_id), None)
    return {**head, **room_clock(room, at_ms), "podium": podium_of(head, entries), "me": me}
