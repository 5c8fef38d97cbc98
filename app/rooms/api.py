"""The API for rooms. A member's plays are dealt by `POST /plays`."""

from flask import Response
from pydantic import BaseModel, Field

from app.accounts.login import current_player, run_as_player
from app.accounts.permissions import require_may_host
from app.catalogue import find_game
from app.core import limits
from app.core.problems import Problem, invalid
from app.core.site import current_site, now_ms
from app.core.variants import VariantFields
from app.models import Player, Room
from app.nicknames import validate_nickname
from app.rooms import codes, hosting, members, streams
from app.rooms.attempts import not_a_member
from app.rooms.documents import Membership, RoomDocument, membership_document, room_document
from app.rooms.results import results_csv
from app.web.api import EVENT_STREAM, IdempotencyHeaders, RequestBody, api_blueprint, returns
from app.web.context import client_address

api = api_blueprint("rooms")
MEMBER_PATH = f"/rooms/<code>/members/<int(max={2**31 - 1}):member_id>"


class NewRoom(RequestBody, VariantFields):
    game: str = Field(max_length=32)
    mode: str | None = Field(default=None, max_length=32)
    seconds: int = Field(description="A round's length: 10 seconds to a week, on most sites.")


class RoomChanges(RequestBody):
    locked: bool | None = Field(default=None, description="Whether newcomers are refused.")
    extra_seconds: int | None = Field(
        default=None, ge=0, description="Added to this round, in all."
    )


class StartQuery(BaseModel):
    countdown: int = Field(default=0, ge=0, le=60, description="Seconds until the round runs.")


class NewRound(RequestBody):
    round: int = Field(ge=2, description="The new round's number.")


class NewMember(RequestBody):
    nickname: str = Field(max_length=1000)


class MemberChanges(RequestBody):
    nickname: str | None = Field(default=None, max_length=1000)
    movable: bool | None = Field(
        default=None, description="For five minutes, whoever joins under the nickname gets it."
    )


class RemovalQuery(BaseModel):
    may_return: bool = Field(default=False, description="Under another nickname.")


@api.post("/rooms")
@returns(RoomDocument, 201)
def create_room(json: NewRoom, headers: IdempotencyHeaders) -> RoomDocument:
    """Open a room. The caller, guest or account, is its host."""
    game = find_game(json.game, 422)
    if not game.is_solo:
        raise invalid("game", f"{game.title} is a duel. A room needs a game for one.")
    mode = game.resolve_mode(json.mode)
    game.require_ranked(mode, "mode")
    _check_range("seconds", json.seconds, limits.MAX_ROOM_SECONDS, limits.MIN_ROOM_SECONDS)
    variant = game.resolve_variant(mode, json.wanted_variant)
    require_may_host(current_player())
    current_site.throttle.count_across_site(limits.ROOMS_PER_ADDRESS, client_address())

    def create(host: Player) -> Room:
        return hosting.create_room(host, game, mode, variant, json.seconds, headers.idempotency_key)

    return room_document(run_as_player(create), now_ms())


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
    return streams.screen_stream(room.code, room.host_id if _is_host(room) else None)


@api.patch("/rooms/<code>")
@returns(RoomDocument)
def change_room(code: str, json: RoomChanges) -> RoomDocument:
    """Lock or open a room, or add time. Host only."""
    _check_range("extra_seconds", json.extra_seconds or 0, limits.MAX_ROOM_SECONDS)
    room = hosting.change_room(_load_hosted(code).code, json.locked, json.extra_seconds)
    return room_document(room, now_ms())


@api.delete("/rooms/<code>")
@returns(status=204)
def delete_room(code: str) -> None:
    """Delete a room with its nicknames and results. Host only."""
    hosting.delete_room(_load_hosted(code).code)


@api.post("/rooms/<code>/start")
@returns(RoomDocument)
def start_room(code: str, query: StartQuery) -> RoomDocument:
    """Start the round. Host only."""
    return room_document(hosting.start_round(_load_hosted(code).code, query.countdown), now_ms())


@api.post("/rooms/<code>/end")
@returns(RoomDocument)
def end_room(code: str) -> RoomDocument:
    """Ring the bell now. Host only."""
    return room_document(hosting.end_round(_load_hosted(code).code), now_ms())


@api.post("/rooms/<code>/rounds")
@returns(RoomDocument)
def add_round(code: str, json: NewRound) -> RoomDocument:
    """Wait for another round, with the same members and running totals. Host only."""
    _check_range("round", json.round, limits.MAX_ROUNDS_PER_ROOM)
    return room_document(hosting.open_round(_load_hosted(code).code, json.round), now_ms())


@api.get("/rooms/<code>/results.csv")
@returns(media_type="text/csv")
def get_results(code: str) -> Response:
    """Get the standings as a spreadsheet. Host only."""
    return results_csv(_load_hosted(code))


@api.post("/rooms/<code>/members")
@returns(Membership, 201, also_status=200)
def join_room(code: str, json: NewMember) -> tuple[Membership, int]:
    """Join a room. A member who returns gets 200, and keeps their nickname."""
    player = current_player()
    room = codes.load_room(code, player)
    if player and members.is_returning(room, player, json.nickname):
        return membership_document(room, player.id, now_ms()), 200
    current_site.throttle.count_in_worker(limits.JOINS_PER_ADDRESS, client_address())
    nickname = validate_nickname(json.nickname)

    def join(newcomer: Player) -> tuple[Membership, int]:
        status = 201 if members.join(room.code, newcomer, nickname) else 200
        return membership_document(room, newcomer.id, now_ms()), status

    return run_as_player(join)


@api.get("/rooms/<code>/members/me/events")
@returns(Membership, media_type=EVENT_STREAM)
def watch_membership(code: str) -> Response:
    """Stream a room with only the caller's own standing."""
    player = current_player()
    room = codes.load_room(code, player)
    member = codes.find_member(room, player)
    if player is None or member is None or member.is_removed:
        raise not_a_member()
    return streams.member_stream(room.code, player.id)


@api.delete("/rooms/<code>/members/me")
@returns(status=204)
def leave_room(code: str) -> None:
    """Leave a room. A score that was earned stays in the standings."""
    player = current_player()
    room = codes.load_room(code, player)
    if player:
        members.leave(room.code, player)


@api.patch(MEMBER_PATH)
@returns(RoomDocument)
def change_member(code: str, member_id: int, json: MemberChanges) -> RoomDocument:
    """Rename a member, or let them move to another device. Host only."""
    room = _load_hosted(code)
    nickname = None if json.nickname is None else validate_nickname(json.nickname)
    members.change_member(room.code, member_id, nickname, json.movable)
    return room_document(room, now_ms())


@api.delete(MEMBER_PATH)
@returns(status=204)
def remove_member(code: str, member_id: int, query: RemovalQuery) -> None:
    """Remove a member. Their nickname stays taken. Host only."""
    members.remove(_load_hosted(code).code, member_id, query.may_return)


def _check_range(field: str, value: int, most: limits.Cap, least: limits.Cap | None = None) -> None:
    allowed = current_site.throttle.allowed
    if value > allowed(most):
        raise invalid(field, f"{field}: this site allows {allowed(most):,} at most.")
    if least and value < allowed(least):
        raise invalid(field, f"{field}: this site needs {allowed(least):,} at least.")


def _is_host(room: Room) -> bool:
    player = current_player()
    return player is not None and player.id == room.host_id


def _load_hosted(code: str) -> Room:
    room = codes.load_room(code, current_player())
    if not _is_host(room):
        raise Problem(403, "not_the_host", "Only the room's host can do that.")
    return room
