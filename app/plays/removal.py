"""Removes a score for good, at its player's or an administrator's wish."""

from sqlalchemy import case

from app.core.problems import Problem
from app.db import db, transactional
from app.models import Play, Result
from app.plays.storing import update_plays
from app.rules.messages import Message
from app.scores import recording


@transactional
def remove_score(play_id: str, player_id: int) -> None:
    """Removes one player's score in a play, or raises 404. A duel stays ranked for the other."""
    seat1, seat2 = (
        case((holder == player_id, 1 << seat), else_=0)
        for seat, holder in enumerate((Play.seat1_id, Play.seat2_id), start=1)
    )
    was_alone = (Play.turn2 == 0) & Play.seat2_id.is_(None)
    # The play is locked first, as it is by a move.
    update_plays(
        Play.id == play_id,
        removed_seats=Play.removed_seats.bitwise_or(seat1 + seat2),
        unranked=case((was_alone, "removed"), else_=Play.unranked),
    )
    if (result := db.session.get(Result, (play_id, player_id))) is None:
        raise Problem(404, "no_such_score", Message("That player has no score from that play."))
    recording.remove_result(result)
