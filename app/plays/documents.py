"""A play as its players see it."""

from collections.abc import Mapping
from typing import Any

from sqlalchemy import select
from typing_extensions import TypedDict

from app.accounts.sessions import Player
from app.accounts.tables import players
from app.core.site import Site
from app.pictures.album import Picture, picture_document
from app.plays.play import Play
from app.plays.tables import plays
from app.rules.contract import Status


class Rival(TypedDict):
    """The play that a "Beat this" play was dealt from. A guest has no name."""

    play: str
    username: str | None
    score: int


class PlayDocument(TypedDict):
    """A play. `turn` counts accepted moves, and `turns` those of each seat.

    `revision` rises with any change. `seats` are the caller's.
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
    seats: list[int]
    picture: Picture | None
    daily: str | None
    rival: Rival | None
    invite: str | None
    next_play: str | None
    on_wall: bool


def play_document(site: Site, play: Play, player: Player | None) -> PlayDocument:
    return {
        "id": play.id,
        "game": play.game,
        "mode": play.mode,
        "turn": play.turn,
        "turns": [play.turn_of(seat) for seat in play.seats],
        "status": play.status,
        "score": play.score_of(player.id if player else None),
        "ranked": play.unranked is None,
        "unranked_reason": play.unranked,
        "view": play.rules.view(play.state, play.moment(play.elapsed_ms(site.clock()))),
        "revision": play.revision,
        "created_ms": play.created_ms,
        "seats": play.seats_of(player),
        "picture": picture_document(play.picture_id) if play.picture_id else None,
        "daily": play.daily,
        "rival": rival_document(site, play.rival_id) if play.rival_id else None,
        "invite": play.invite if may_invite(play, player) else None,
        "next_play": play.next_play_id,
        "on_wall": play.wall_id is not None,
    }


def may_invite(play: Play, player: Player | None) -> bool:
    """A passer-by must not be able to let people who are far away onto a wall."""
    if play.invite is None or player is None or not play.seats_of(player):
        return False
    return play.wall_id is None or play.owner_id == player.id


def rival_document(site: Site, play_id: str) -> Rival | None:
    shown = (players.c.id == plays.c.seat1_id) & players.c.banned_ms.is_(None)
    query = select(players.c.username, plays.c.score).outerjoin_from(plays, players, shown)
    row = site.db.one(query.where(plays.c.id == play_id))
    return {"play": play_id, "username": row.username, "score": row.score} if row else None
