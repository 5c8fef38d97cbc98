"""The API for a room's members, their passes and their teams."""

from typing import Annotated

from flask import Response
from pydantic import BaseModel, Field
from pydantic.json_schema import SkipJsonSchema
from typing_extensions import TypedDict

from app.accounts.login import current_player, run_as_player
from app.accounts.names import name_skeleton
from app.core import limits
from app.core.problems import Problem, invalid
from app.core.site import current_site, now_ms
from app.models import Player, Room
from app.nicknames import validate_nickname
from app.rooms import codes, members, passes, streams, teams
from app.rooms.attempts import not_a_member
from app.rooms.documents import Membership, RoomDocument, membership_document, room_document
from app.rules.messages import Message
from app.web.api import EVENT_STREAM, RequestBody, api_blueprint, returns
from app.web.context import client_address

api = api_blueprint("room_members")
MEMBER_PATH = f"/rooms/<code>/members/<int(max={2**31 - 1}):member_id>"
TypedName = Annotated[str, Field(max_length=1000)]


class NewMember(RequestBody):
    """A nickname to join under, or a pass."""

    nickname: TypedName | SkipJsonSchema[None] = None
    typed_pass: str | None = Field(default=None, alias="pass", max_length=codes.MAX_TYPED_LENGTH)


class MemberChanges(RequestBody):
    nickname: TypedName | None = None
    movable: bool | None = Field(
        default=None, description="For five minutes, whoever joins under the nickname gets it."
    )
    team: int | None = Field(default=None, description="The id of the team to move to.")


class RemovalQuery(BaseModel):
    may_return: bool = Field(default=False, description="Under another nickname.")


class Roster(RequestBody):
    nicknames: list[TypedName] = Field(min_length=1, max_length=limits.MAX_NICKNAMES_PER_LIST)


class Passes(TypedDict):
    passes: list[passes.Pass]


class TeamChanges(RequestBody):
    name: TypedName


@api.post("/rooms/<code>/members")
@returns(Membership, 201, also_status=200)
def join_room(code: str, json: NewMember) -> tuple[Membership, int]:
    """Join a room. A member who returns, or shows a pass, gets 200 and keeps their nickname."""
    player = current_player()
    room = codes.load_room(code, player)
    if json.typed_pass is not None and json.nickname is None:
        return _use_pass(room, json.typed_pass), 200
    if json.nickname is None or json.typed_pass is not None:
        raise invalid("nickname", Message("Send either a nickname or a pass."))
    if player and members.is_returning(room, player, json.nickname):
        members.note_presence(codes.find_member(room, player))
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
    members.note_presence(member)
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
    """Rename a member, change their team, or let them move to another device. Host only."""
    room = codes.load_hosted(code)
    nickname = None if json.nickname is None else validate_nickname(json.nickname)
    members.change_member(room.code, member_id, nickname, json.movable, json.team)
    return room_document(room, now_ms())


@api.delete(MEMBER_PATH)
@returns(status=204)
def remove_member(code: str, member_id: int, query: RemovalQuery) -> None:
    """Remove a member. Their nickname stays taken. Host only."""
    members.remove(codes.load_hosted(code).code, member_id, query.may_return)


@api.post("/rooms/<code>/roster")
@returns(Passes)
def add_members(code: str, json: Roster) -> Passes:
    """Make members in advance, and get every pass. One who is there already stays. Host only."""
    room, nicknames = codes.load_hosted(code), dict[str, str]()
    for at, typed in enumerate(json.nicknames):
        field = f"nicknames.{at}"
        try:
            nickname = validate_nickname(typed)
        except Problem as problem:
            raise invalid(
                field,
                Message("“{name}”: {cause}", name=typed[:40], cause=problem.detail),
                problem.code,
            ) from None
        if (skeleton := name_skeleton(nickname)) in nicknames:
            detail = f"“{nickname}” is on the list twice. Tell the two apart, as with an initial."
            raise invalid(field, detail, "nickname_twice")
        nicknames[skeleton] = nickname
    members.add_listed(room.code, list(nicknames.values()))
    return {"passes": passes.list_passes(room)}


@api.get("/rooms/<code>/passes")
@returns(Passes)
def list_passes(code: str) -> Passes:
    """List the members' passes. Host only."""
    return {"passes": passes.list_passes(codes.load_hosted(code))}


@api.post(f"{MEMBER_PATH}/pass")
@returns(passes.Pass)
def replace_pass(code: str, member_id: int) -> passes.Pass:
    """Give a member a new pass. The old one ends, and its browser is let go. Host only."""
    return members.replace_pass(codes.load_hosted(code).code, member_id)


@api.patch(f"/rooms/<code>/teams/<int(max={teams.MAX_TEAMS}):team_id>")
@returns(RoomDocument)
def rename_team(code: str, team_id: int, json: TeamChanges) -> RoomDocument:
    """Rename a team. Host only."""
    room = codes.load_hosted(code)
    return room_document(
        teams.rename(room.code, team_id, validate_nickname(json.name, "name")), now_ms()
    )


@api.post("/rooms/<code>/teams/shuffle")
@returns(RoomDocument)
def shuffle_teams(code: str) -> RoomDocument:
    """Deal the members out to the teams anew, between rounds. Host only."""
    return room_document(teams.shuffle(codes.load_hosted(code).code), now_ms())


def _use_pass(room: Room, typed: str) -> Membership:
    current_site.throttle.count_in_worker(limits.JOINS_PER_ADDRESS, client_address())
    passes.load_holder(room, typed)  # A wrong pass makes no guest.

    def use(player: Player) -> Membership:
        members.use_pass(room.code, player, typed)
        return membership_document(room, player.id, now_ms())

    return run_as_player(use)
