"""A play as the API shows it."""

from collections.abc import Mapping
from typing import Any, cast

from sqlalchemy import bindparam, select
from typing_extensions import TypedDict

from app.core.site import now_ms
from app.db.fast import Prepared
from app.models import Play, Player
from app.models.accounts import SHOWN_NAME
from app.pictures.storage import Picture, picture_document
from app.plays import hooks
from app.rules.contract import Status
from app.scores.periods import is_daily_open

REASON_OF_KIND = {"practice": "practice", "rival": "known_deal", "contest": "room"}
SELECT_RIVAL = Prepared(
    select(Play.score, SHOWN_NAME)
    .outerjoin(Player, Player.id == Play.seat1_id)
    .where(Play.id == bindparam("id"), Play.score_is_shown())
)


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
    `elapsed_ms` is the play's time at `updated_ms`. A fork goes on with its source's time.
    """

    id: str
    game: str
    mode: str
    variant: str | None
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
    elapsed_ms: int
    repeats_left: int | None
    deal_is_live: bool
    seats: list[int]
    winner: int | None
    picture: Picture | None
    built_in_picture: str | None
    replaced_by: str | None
    daily: str | None
    rival: Rival | None


def play_document(play: Play, player: Player | None) -> PlayDocument:
    """Describes a play as `player` may see it."""
    rules, is_live = play.rules, is_deal_live(play)
    knows_future = play.kind == "practice" and play.status == "playing" and not is_live
    view = rules.practice_view if knows_future else rules.view
    moment = play.moment(play.elapsed_ms(now_ms()), play.viewing_seat(player))
    document: PlayDocument = {
        "id": play.id,
        "game": play.game,
        "mode": play.mode,
        "variant": play.variant or None,
        "turn": play.turn,
        "turns": [play.turn_of(seat) for seat in play.seats],
        "status": play.status,
        "score": play.score_of(player),
        "ranked": play.is_ranked,
        "unranked_reason": REASON_OF_KIND.get(play.kind, play.unranked),
        "view": view(play.state, moment),
        "revision": play.revision,
        "created_ms": play.created_ms,
        "updated_ms": play.updated_ms,
        "elapsed_ms": play.updated_ms - play.started_ms,
        "repeats_left": rules.repeats_left(play.state),
        "deal_is_live": is_live,
        "seats": play.seats_of(player),
        "winner": None if rules.seats == 1 else rules.winner(play.state),
        "picture": picture_document(play.picture_id) if play.picture_id else None,
        "built_in_picture": play.built_in_picture,
        "replaced_by": play.replaced_by,
        "daily": play.daily,
        "rival": rival_document(play.rival_id) if play.rival_id else None,
    }
    for each in hooks.current_hooks():
        cast(dict[str, object], document).update(each.fields(play, player))
    return document


def is_deal_live(play: Play) -> bool:
    """Says whether others can still be ranked on this deal, so that nobody may be shown it."""
    return is_daily_open(play.daily) or hooks.is_sealed(play)


def rival_document(play_id: str) -> Rival | None:
    """Returns None if the play is gone, or its score hidden."""
    for score, username in SELECT_RIVAL.fetch({"id": play_id}):
        return {"play": play_id, "username": username, "score": score}
    return None
