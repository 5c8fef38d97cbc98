"""The API for walls: their lamps, their status and their queue."""

from flask import Response, request
from pydantic import Field
from typing_extensions import TypedDict

from app.accounts.login import current_player, run_as_player
from app.core import limits
from app.core.links import Link, link_document
from app.core.problems import Problem
from app.core.site import current_site, now_ms
from app.models import Player, Wall
from app.models.types import to_json
from app.models.walls import wall_topic
from app.plays import duels
from app.rules.contract import WARM_WHITE, Frame
from app.walls import codes, frames, hosting, queue, registry
from app.web.api import EVENT_STREAM, RequestBody, api_blueprint, returns
from app.web.context import client_address, public_link
from app.web.feeds import shared_stream
from app.web.streams import Snapshot

api = api_blueprint("walls")


class WallEvent(TypedDict):
    """What the lamps show, in the server's time. It replaces the frames still to come."""

    now_ms: int
    frames: list[Frame]
    colours: list[str]


class WallStatus(TypedDict):
    name: str
    join: Link
    code: str
    changes_in_ms: int
    game: str | None
    play: str | None
    open_seats: list[int]
    waiting: int


class Visit(RequestBody):
    code: str = Field(max_length=256, description="The join code. It is checked only on joining.")
    away: bool = Field(default=False, description="Be passed over until the next request.")


@api.get("/walls/<name>/events")
@returns(WallEvent, media_type=EVENT_STREAM)
def watch_wall(name: str) -> Response:
    """Stream what the lamps show. With the key as a bearer token, it is never refused."""
    wall, clock = registry.load_wall(name), current_site.clock

    def add_time(shared_json: str) -> str:
        # Each watcher sets its clock by this, so it is the time of sending.
        return f'{{"now_ms":{clock()},{shared_json[1:]}'

    topic = wall_topic(wall.id)
    return shared_stream(topic, lambda: _take_snapshot(wall.id), add_time, _has_key(wall))


@api.get("/walls/<name>")
@returns(WallStatus)
def get_wall(name: str) -> WallStatus:
    """Get the current join code and match. It needs the key, as a bearer token."""
    wall, at_ms = registry.load_wall(name), now_ms()
    if not _has_key(wall):
        raise registry.wrong_key()
    code, play = codes.code_at(wall, at_ms), hosting.advance_wall(wall)
    is_open = play and play.status == "playing" and not play.is_solo
    return {
        "name": wall.name,
        "join": link_document(public_link(codes.join_path(wall, code))),
        "code": code,
        "changes_in_ms": codes.CHANGES_EVERY_MS - at_ms % codes.CHANGES_EVERY_MS,
        "game": play.game if play else None,
        "play": play.id if play else None,
        "open_seats": duels.open_seats(play) if play and is_open else [],
        "waiting": len(hosting.list_waiting(wall, play)),
    }


@api.post("/walls/<name>/queue")
@returns(hosting.Place)
def join_queue(name: str, json: Visit) -> hosting.Place:
    """Take a free seat or a place in the queue. Ask again every few seconds to keep it."""
    wall, player = registry.load_wall(name), current_player()
    if player and queue.check_in(wall, player):
        if json.away:
            queue.mark_absent(wall, player)
        return hosting.place_of(wall, player)
    current_site.throttle.count_in_worker(limits.PLAYS_PER_ADDRESS, client_address())
    if not codes.admits(wall, json.code):
        detail = "That code is wrong, or has expired. Scan the one at the wall."
        raise Problem(403, "wrong_join_code", detail, field="code")

    def join(newcomer: Player) -> hosting.Place:
        queue.join(wall, newcomer)
        return hosting.place_of(wall, newcomer)

    return run_as_player(join)


@api.delete("/walls/<name>/queue")
@returns(status=204)
def leave_queue(name: str) -> None:
    """Give up a seat or a place in the queue."""
    wall = registry.load_wall(name)
    if player := current_player():
        hosting.leave_wall(wall, player)


def _has_key(wall: Wall) -> bool:
    """Says whether the request carries the wall's key. A wrong key raises 403."""
    scheme, _, key = request.headers.get("Authorization", "").partition(" ")
    if scheme.lower() != "bearer":
        return False
    if not codes.is_key(wall, key.strip()):
        raise registry.wrong_key()
    return True


def _take_snapshot(wall_id: int) -> Snapshot | None:
    wall = registry.find_wall(wall_id)
    if wall is None:
        return None
    play, at_ms = hosting.advance_wall(wall), now_ms()

    def document() -> str:
        shown = frames.play_frames(play) if play else frames.idle_frames(at_ms)
        colours = play.rules.lamp_colours(play.state) if play else WARM_WHITE
        return to_json({"frames": shown, "colours": colours})

    if play is None:
        return Snapshot(at_ms // frames.IDLE_RENEWED_MS, document)
    next_change_ms = play.deadline_ms() or hosting.release_time_ms(play)
    return Snapshot((play.id, play.revision), document, next_change_ms)
