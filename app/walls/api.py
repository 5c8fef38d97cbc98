from flask import Response, request
from pydantic import BaseModel, ConfigDict, Field
from typing_extensions import TypedDict

from app.catalogue import GAMES
from app.core import limits
from app.core.links import Link, link
from app.core.problems import Problem
from app.core.site import Site
from app.core.watching import Sight
from app.plays import duels
from app.plays.change import wall_topic
from app.rules.blinks import Frame
from app.walls import codes, hosting, queue, registry, shows
from app.web import streams
from app.web.api import Api
from app.web.context import address, caller, caller_or_new_guest, public_link, site

api = Api("walls")


class WallEvent(TypedDict):
    """It replaces the frames still to come. Times are the server's."""

    now_ms: int
    frames: list[Frame]


class WallStatus(TypedDict):
    name: str
    join: Link
    code: str
    changes_in_ms: int
    game: str | None
    play: str | None
    open_seats: list[int]
    waiting: int


class Visit(BaseModel):
    model_config = ConfigDict(extra="forbid", strict=True)

    code: str = Field(max_length=256, description="The join code. It is checked only on joining.")


@api.operation("GET /walls/<name>/events", WallEvent, media_type=streams.MEDIA_TYPE)
def watch_wall(name: str) -> Response:
    """What the lamps show. With the key as a bearer token, the stream is never refused."""
    running, wall = site(), registry.named(site(), name)
    return streams.stream(
        wall_topic(wall.id), lambda: _look(running, wall.id), reserved=_has_key(wall)
    )


@api.operation("GET /walls/<name>", WallStatus)
def get_wall(name: str) -> WallStatus:
    """The current join code and match. It needs the key, as a bearer token."""
    wall, now_ms = registry.named(site(), name), site().clock()
    if not _has_key(wall):
        raise registry.wrong_key()
    code, play = codes.code_at(site(), wall, now_ms), hosting.tend(site(), wall)
    is_open = play and play.status == "playing" and not GAMES[play.game].is_solo
    return {
        "name": wall.name,
        "join": link(public_link(codes.join_path(wall, code))),
        "code": code,
        "changes_in_ms": codes.CHANGES_EVERY_MS - now_ms % codes.CHANGES_EVERY_MS,
        "game": play.game if play else None,
        "play": play.id if play else None,
        "open_seats": duels.open_seats(play) if play and is_open else [],
        "waiting": len(hosting.queueing(site(), wall, play)),
    }


@api.operation("POST /walls/<name>/queue", hosting.Place, body=Visit)
def join_queue(name: str, body: Visit) -> hosting.Place:
    """Take a free seat or a place in the queue. Ask again every few seconds to keep it."""
    wall, player = registry.named(site(), name), caller()
    if player is None or not queue.check_in(site(), wall, player):
        site().throttle.in_worker(limits.PLAYS_BY_ADDRESS, address())
        if not codes.admits(site(), wall, body.code):
            detail = "That code is wrong, or has expired. Scan the one at the wall."
            raise Problem(403, "wrong_join_code", detail, field="code")
        player = caller_or_new_guest()
        queue.join(site(), wall, player)
    return hosting.place_of(site(), wall, player)


@api.operation("DELETE /walls/<name>/queue", status=204)
def leave_queue(name: str) -> None:
    """Give up a seat or a place in the queue."""
    wall = registry.named(site(), name)
    if player := caller():
        hosting.walk_away(site(), wall, player)


def _has_key(wall: registry.Wall) -> bool:
    """A wrong key is refused, so that whoever sent it finds out."""
    scheme, _, key = request.headers.get("Authorization", "").partition(" ")
    if scheme.lower() != "bearer":
        return False
    if not codes.is_key(wall, key.strip()):
        raise registry.wrong_key()
    return True


def _look(running: Site, wall_id: int) -> Sight | None:
    wall = registry.by_id(running, wall_id)
    if wall is None:
        return None
    play, now_ms = hosting.tend(running, wall), running.clock()

    def describe() -> WallEvent:
        frames = shows.play_frames(running, play) if play else shows.attract_frames(now_ms)
        return {"now_ms": running.clock(), "frames": frames}

    if play is None:
        return Sight(now_ms // shows.ATTRACT_RENEWED_MS, describe)
    return Sight(
        (play.id, play.revision), describe, play.deadline_ms() or hosting.held_until_ms(play)
    )
