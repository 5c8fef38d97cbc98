"""The API for walls: their lamps, their status and their queue."""

from typing import Literal

from flask import Response, request
from pydantic import BaseModel, Field
from typing_extensions import TypedDict

from app.accounts.login import current_player, run_as_player
from app.core import limits
from app.core.links import Link, link_document
from app.core.problems import Problem
from app.core.site import current_site, now_ms
from app.duels import matches
from app.models import Player, Visitor, Wall
from app.models.walls import wall_topic
from app.nicknames import validate_nickname
from app.rules.messages import Message
from app.walls import bridges, codes, events, hosting, hours, offer, queue, registry, seating
from app.web.api import EVENT_STREAM, RequestBody, api_blueprint, returns
from app.web.context import client_address, public_link
from app.web.feeds import shared_stream

api = api_blueprint("walls")


class WallStatus(TypedDict):
    name: str
    join: Link
    code: str
    changes_in_ms: int
    game: str | None
    play: str | None
    open_seats: list[int]
    waiting: int
    bridge_connected: bool


class Visit(RequestBody):
    code: str = Field(max_length=256, description="The join code. It is checked only on joining.")
    away: bool = Field(default=False, description="Be passed over until the next request.")
    nickname: str | None = Field(
        default=None, max_length=256, description="Without one, a newcomer is given one."
    )
    game: str | None = Field(default=None, max_length=32, description="One of the games on offer.")


class WatchQuery(BaseModel):
    client: str | None = Field(
        default=None,
        max_length=32,
        description="`bridge` gets the lamps alone. With the key, it counts as the wall's bridge.",
    )
    show: Literal["windows", "screen"] = Field(
        default="windows", description="`screen` adds the scenes that a matrix draws."
    )


@api.get("/walls/<name>/events")
@returns(events.WallEvent, media_type=EVENT_STREAM)
def watch_wall(name: str, query: WatchQuery) -> Response:
    """Stream the lamps and the evening. With the key as a bearer token, it is never refused."""
    wall, is_bridge = registry.load_wall(name), query.client == "bridge"
    encode = events.create_encoder(current_site.clock, not is_bridge, query.show == "screen")
    has_key = _has_key(wall)
    snapshots = events.WallSnapshots(wall.id)
    stream = shared_stream(wall_topic(wall.id), snapshots.take, encode, has_key)
    if is_bridge and has_key:
        bridges.track(wall, stream)
    return stream


@api.get("/walls/<name>")
@returns(WallStatus)
def get_wall(name: str) -> WallStatus:
    """Get the current join code and match. It needs the key, as a bearer token."""
    wall, at_ms = load_wall_with_key(name), now_ms()
    code, (play, attendance) = codes.code_at(wall, at_ms), hosting.advance(wall)
    is_open = play and play.status == "playing" and not play.is_solo
    return {
        "name": wall.name,
        "join": link_document(public_link(codes.join_path(wall, code))),
        "code": code,
        "changes_in_ms": codes.CHANGES_EVERY_MS - at_ms % codes.CHANGES_EVERY_MS,
        "game": play.game if play else None,
        "play": play.id if play else None,
        "open_seats": matches.open_seats(play) if play and is_open else [],
        "waiting": len(seating.without_seat(play, attendance.present)),
        "bridge_connected": bridges.is_connected(wall),
    }


@api.post("/walls/<name>/queue")
@returns(hosting.Place)
def join_queue(name: str, json: Visit) -> hosting.Place:
    """Take a free seat or a place in the queue. Ask again every few seconds to keep it."""
    wall, player = registry.load_wall(name), current_player()
    if json.game is not None:
        offer.require_game(wall, json.game)
    if player and (visitor := queue.find_visitor(wall, player)):
        if not (visitor.is_dismissed and codes.admits(wall, json.code)):
            return _check_in(wall, player, visitor, json)
        queue.remove(wall, [player.id])  # They have a new code, and join afresh.
    current_site.throttle.count_in_worker(limits.PLAYS_PER_ADDRESS, client_address())
    if hours.is_closed(wall):
        hours.check_open(wall)
    if not codes.admits(wall, json.code):
        detail = Message("That code is wrong, or has expired. Scan the one at the wall.")
        raise Problem(403, "wrong_join_code", detail, field="code")
    if json.nickname is not None:
        validate_nickname(json.nickname)  # Before a guest is made for nothing.

    def join(newcomer: Player) -> hosting.Place:
        queue.join(wall, newcomer, json.nickname, json.game)
        return hosting.place_of(wall, newcomer)

    return run_as_player(join)


def _check_in(wall: Wall, player: Player, visitor: Visitor, visit: Visit) -> hosting.Place:
    """Returns the place of somebody who has joined, or raises 403 if a new poster took it."""
    is_dismissed = visitor.is_dismissed
    queue.check_in(wall, visitor)
    if visit.nickname is not None:
        queue.rename(wall, player, visit.nickname)
    if visit.game is not None and not is_dismissed:
        queue.pick(wall, visitor, visit.game)
    if visit.away:
        queue.mark_absent(wall, player)
    place = hosting.place_of(wall, player)
    if is_dismissed and not place["play"]:
        detail = Message("This wall's poster was replaced or switched off. Scan a new code.")
        raise Problem(403, "wrong_join_code", detail, field="poster")
    return place


@api.delete("/walls/<name>/queue")
@returns(status=204)
def leave_queue(name: str) -> None:
    """Give up a seat or a place in the queue."""
    wall = registry.load_wall(name)
    if player := current_player():
        hosting.leave_wall(wall, player.id)


def load_wall_with_key(name: str) -> Wall:
    """Returns a wall whose key the request carries, or raises 403."""
    wall = registry.load_wall(name)
    if not _has_key(wall):
        raise registry.wrong_key()
    return wall


def _has_key(wall: Wall) -> bool:
    """Says whether the request carries the wall's key. A wrong key raises 403."""
    scheme, _, key = request.headers.get("Authorization", "").partition(" ")
    if scheme.lower() != "bearer":
        return False
    if not codes.is_key(wall, key.strip()):
        raise registry.wrong_key()
    return True
