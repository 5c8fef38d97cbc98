"""The API for the matches of a knockout. A member gets theirs from `POST /plays`."""

from pydantic import Field
from pydantic.json_schema import SkipJsonSchema

from app.core import limits
from app.core.site import now_ms
from app.rooms import codes
from app.rooms.documents import RoomDocument, room_document
from app.rooms.knockout import hosting
from app.web.api import RequestBody, api_blueprint, returns

api = api_blueprint("room_matches")
MATCH_PATH = f"/rooms/<code>/matches/<int(max={limits.MAX_KNOCKOUT_PLAYERS}):match_id>"


class Award(RequestBody):
    winner: int = Field(description="The id of one of the match's two members.")


class MatchReplay(RequestBody):
    attempt: int | SkipJsonSchema[None] = Field(
        default=None, description="The match's, which makes the request safe to send again."
    )


@api.post(f"{MATCH_PATH}/award")
@returns(RoomDocument)
def award_match(code: str, match_id: int, json: Award) -> RoomDocument:
    """Give a match of a knockout to one of its players. Host only."""
    room = hosting.award(codes.load_hosted(code).code, match_id, json.winner)
    return room_document(room, now_ms())


@api.post(f"{MATCH_PATH}/replay")
@returns(RoomDocument)
def replay_match(code: str, match_id: int, json: MatchReplay) -> RoomDocument:
    """Have a match of a knockout played again. Host only."""
    room = hosting.replay(codes.load_hosted(code).code, match_id, json.attempt)
    return room_document(room, now_ms())
