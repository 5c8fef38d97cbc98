"""A room's two streams: all its standings for the big screen, and one line for each member.

Moves publish nothing. While a round runs, each worker ranks the members at a steady pace, so the
work does not grow with the number of moves or of watchers.
"""

from collections.abc import Callable
from typing import NamedTuple

from flask import Response

from app.core.site import current_site, now_ms
from app.models import Room
from app.models.types import to_json
from app.rooms.codes import find_room
from app.rooms.documents import member_fields, room_clock, screen_fields
from app.rooms.standings import Entry, rank_members
from app.web.feeds import shared_stream
from app.web.streams import Snapshot

SCREEN_PACE_MS = 250
MEMBERS_PACE_MS = 1_000
GAP_MS = 100


class Shared(NamedTuple):
    """What one ranking gives every watcher. The clock is added as each event is sent."""

    room: Room
    fields_json: str
    standings_json: dict[int | None, str]
    """Each member's own line, by their player's id."""


def screen_stream(code: str, host_id: int | None) -> Response:
    clock = current_site.clock

    def describe(room: Room, entries: list[Entry], at_ms: int) -> Shared:
        return Shared(room, to_json(screen_fields(room, entries, at_ms)), {})

    def encode(shared: Shared) -> str:
        return _join(to_json(room_clock(shared.room, clock())), shared.fields_json)

    def snapshot() -> Snapshot | None:
        return _take_snapshot(code, describe, SCREEN_PACE_MS)

    return shared_stream(f"room {code}", snapshot, encode, gap_ms=GAP_MS, host_id=host_id)


def member_stream(code: str, player_id: int) -> Response:
    clock = current_site.clock
    last_sent: object = None

    def describe(room: Room, entries: list[Entry], at_ms: int) -> Shared:
        own = {entry.player_id: to_json(entry.standing) for entry in entries}
        return Shared(room, to_json(member_fields(room, entries, at_ms)), own)

    def encode(shared: Shared) -> str | None:
        nonlocal last_sent
        me = shared.standings_json.get(player_id, "null")
        if last_sent == (shown := (shared.fields_json, shared.room.ends_ms, me)):
            return None
        last_sent = shown
        return _join(
            to_json(room_clock(shared.room, clock())), shared.fields_json, f'{{"me":{me}}}'
        )

    def snapshot() -> Snapshot | None:
        return _take_snapshot(code, describe, MEMBERS_PACE_MS)

    return shared_stream(f"room {code} members", snapshot, encode, gap_ms=GAP_MS)


def _take_snapshot(
    code: str, describe: Callable[[Room, list[Entry], int], Shared], pace_ms: int
) -> Snapshot | None:
    # The time comes first, so that a ranking which is called final has every move.
    at_ms, room = now_ms(), find_room(code)
    if room is None:
        return None
    shared = describe(room, rank_members(room), at_ms)
    next_ms = None
    if room.closes_ms is not None and not room.is_final_at(at_ms):
        moments = (room.starts_ms, room.ends_ms, room.closes_ms + 1, at_ms + pace_ms)
        next_ms = min(each for each in moments if each is not None and each > at_ms)
    version = (shared.fields_json, shared.standings_json, room.ends_ms)
    return Snapshot(version, lambda: shared, next_ms)


def _join(*objects_json: str) -> str:
    return "{" + ",".join(each[1:-1] for each in objects_json) + "}"
