"""A play as the API shows it."""

from collections.abc import Mapping
from typing import Any

from sqlalchemy import select
from typing_extensions import TypedDict

from app.core.site import now_ms
from app.db import db
from app.models import Play, Player, Room
from app.pictures.storage import Picture, picture_document
from app.rules.contract import Status
from app.scores.periods import is_daily_open


class Rival(TypedDict):
    """The play that a "Beat this" play was dealt from. A guest has no name."""

    play: str
    username: str | None
    score: int


class PlayDocument(TypedDict):
    """A play. `turn` counts accepted moves, and `turns` those of each seat.

    `revision` rises with any change. `seats` are the caller's. `winner` is a duel's winning seat.
    `repeats_left` says how often this round can still be shown again without losing the rank.
    `deal_is_live` is true while others can still be ranked on the same deal.
    """

    id: str
    game: str
    mode: str
    turn: int
    turns: list[int]
    status: Status
    score: int
    ranked: bool
    unranked_reason: str | None
    view: Mapping[str, Any]
    revision: int
    created_ms: int
    updated_ms: int
    repeats_left: int | None
    deal_is_live: bool
    seats: list[int]
    winner: int | None
    picture: Picture | None
    daily: str | None
    rival: Rival | None
    invite: str | None
    next_play: str | None
    on_wall: bool
    room: str | None


def play_document(play: Play, player: Player | None) -> PlayDocument:
    """Describes a play as `player` may see it."""
    rules = play.rules
    view = rules.practice_view if knows_future(play) else rules.view
    return {
        "id": play.id,
        "game": play.game,
        "mode": play.mode,
        "turn": play.turn,
        "turns": [play.turn_of(seat) for seat in play.seats],
        "status": play.status,
        "score": play.score_of(player),
        "ranked": play.unranked is None,
        "unranked_reason": play.unranked,
        "view": view(play.state, play.moment(play.elapsed_ms(now_ms()))),
        "revision": play.revision,
        "created_ms": play.created_ms,
        "updated_ms": play.updated_ms,
        "repeats_left": rules.repeats_left(play.state),
        "deal_is_live": is_deal_live(play),
        "seats": play.seats_of(player),
        "winner": None if rules.seats == 1 else rules.winner(play.state),
        "picture": picture_document(play.picture_id) if play.picture_id else None,
        "daily": play.daily,
        "rival": rival_document(play.rival_id) if play.rival_id else None,
        "invite": play.invite if may_invite(play, player) else None,
        "next_play": play.next_play_id,
        "on_wall": play.is_on_wall,
        "room": play.room_code,
    }


def is_deal_live(play: Play) -> bool:
    """Says whether others can still be ranked on this deal, so that nobody may be shown it."""
    return is_daily_open(play.daily) or is_in_live_contest(play)


def is_in_live_contest(play: Play) -> bool:
    """Says whether the play's contest still takes moves. Its own player may not study it then."""
    if play.closes_ms is None:
        return False
    if play.status == "playing" and now_ms() <= play.closes_ms:
        return True
    # A finished play does not learn of added time.
    room = db.session.get(Room, play.room_code)
    return room is not None and room.closes_ms is not None and now_ms() <= room.closes_ms


def knows_future(play: Play) -> bool:
    """Says whether a play's view may hold what its later turns bring."""
    return play.unranked == "practice" and play.status == "playing" and not is_deal_live(play)


def may_invite(play: Play, player: Player | None) -> bool:
    """Says whether a player may see the play's invite.

    On a wall only the dealer may, or a passer-by could let in people who are far away.
    """
    if play.invite is None or player is None or not play.seats_of(player):
        return False
    return not play.is_on_wall or play.owner_id == player.id


def rival_document(play_id: str) -> Rival | None:
    query = select(Play.score, Player).outerjoin(Player, Player.id == Play.seat1_id)
    row = db.session.execute(query.where(Play.id == play_id)).first()
    if row is None:
        return None
    username = row.Player.public_name if row.Player else None
    return {"play": play_id, "username": username, "score": row.score}
