"""The API for rooms and their rounds. A member's plays are dealt by `POST /plays`."""

from typing import Annotated

from flask import Response
from pydantic import BaseModel, Field
from pydantic.json_schema import SkipJsonSchema

from app.accounts.login import current_player, run_as_player
from app.accounts.permissions import require_may_host
from app.core import limits
from app.core.site import current_site, now_ms
from app.rooms import codes, hosting, plans, rounds, streams
from app.rooms.documents import RoomDocument, room_document
from app.rooms.results import results_csv
from app.web.api import EVENT_STREAM, IdempotencyHeaders, api_blueprint, returns
from app.web.context import client_address

api = api_blueprint("rooms")


class NewRoom(plans.PlanFields, hosting.RoomOptions):
    """A room, and its first round."""

    game: str = Field(max_length=32)


class StartQuery(BaseModel):
    countdown: int = Field(default=0, ge=0, le=60, description="Seconds until the round runs.")
    warm_up: bool = Field(default=False, description="A minute first that does not count.")


class NewRound(plans.PlanFields):
    """What is left out is as lined up, or else as in the round before."""

    round: Annotated[int, Field(ge=1)] | SkipJsonSchema[None] = Field(
        default=None, description="Its number, which makes the request safe to send again."
    )


@api.post("/rooms")
@returns(RoomDocument, 201)
def create_room(json: NewRoom, headers: IdempotencyHeaders) -> RoomDocument:
    """Open a room. The caller, guest or account, is its host."""
    values = hosting.new_room_values(current_player(), plans.resolve_plan(json), json)
    require_may_host(current_player())
    current_site.throttle.count_across_site(limits.ROOMS_PER_ADDRESS, client_address())
    room = run_as_player(lambda host: hosting.create_room(host, values, headers.idempotency_key))
    return room_document(room, now_ms())


@api.get("/rooms/<code>")
@returns(RoomDocument)
def get_room(code: str) -> RoomDocument:
    """Get a room and its standings. Knowing the code is enough."""
    at_ms = now_ms()
    return room_document(codes.load_room(code, current_player()), at_ms)


@api.get("/rooms/<code>/events")
@returns(RoomDocument, media_type=EVENT_STREAM)
def watch_room(code: str) -> Response:
    """Stream a room, now and as it changes."""
    room = codes.load_room(code, current_player())
    return streams.screen_stream(room.code, room.host_id if codes.is_hosted(room) else None)


@api.patch("/rooms/<code>")
@returns(RoomDocument)
def change_room(code: str, json: hosting.RoomChanges) -> RoomDocument:
    """Change a room's options, lock it, pause its round or add time. Host only."""
    room = hosting.change_room(codes.load_hosted(code).code, current_player(), json)
    return room_document(room, now_ms())


@api.delete("/rooms/<code>")
@returns(status=204)
def delete_room(code: str) -> None:
    """Delete a room with its nicknames and results. Host only."""
    hosting.delete_room(codes.load_hosted(code).code)


@api.post("/rooms/<code>/start")
@returns(RoomDocument)
def start_room(code: str, query: StartQuery) -> RoomDocument:
    """Start the round. Host only."""
    room = rounds.start_round(codes.load_hosted(code).code, query.countdown, query.warm_up)
    return room_document(room, now_ms())


@api.post("/rooms/<code>/end")
@returns(RoomDocument)
def end_room(code: str) -> RoomDocument:
    """Ring the bell now. Host only."""
    return room_document(rounds.end_round(codes.load_hosted(code).code), now_ms())


@api.post("/rooms/<code>/rounds")
@returns(RoomDocument)
def add_round(code: str, json: NewRound) -> RoomDocument:
    """Wait for another round, with the same members and running totals. Host only."""
    room = rounds.open_round(codes.load_hosted(code).code, json.round, json)
    return room_document(room, now_ms())


@api.get("/rooms/<code>/results.csv")
@returns(media_type="text/csv")
def get_results(code: str) -> Response:
    """Get the standings as a spreadsheet. Host only."""
    return results_csv(codes.load_hosted(code))
