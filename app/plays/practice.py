"""Practice: plays that are never ranked, and so may know their future."""

from sqlalchemy import ColumnElement, delete, select

from app.core import limits
from app.core.problems import Problem
from app.core.site import current_site
from app.db import db, execute_write
from app.models import Play, Save
from app.plays.deals import Deal
from app.plays.saves import IS_PLAYING
from app.rules.messages import Message

IS_UNPLAYED: ColumnElement[bool] = (Play.kind == "practice") & IS_PLAYING & ~Play.has_moves()
"""Matches the practice deals that have no move yet."""


def discard(play: Play) -> None:
    """Deletes unfinished practice, or raises 409."""
    wanted = (Play.id == play.id, Play.kind == "practice", IS_PLAYING)
    if not execute_write(delete(Play).where(*wanted)):
        raise Problem(409, "not_practice", Message("Only unfinished practice can be deleted."))


def limit_unplayed(deal: Deal) -> None:
    """Has a practice deal with no move, as it is stored, drop its player's oldest spare ones."""
    if deal.play.kind == "practice" and not deal.play.turn:
        deal.extra_writes.append(lambda: _drop_surplus(deal.play))


def _drop_surplus(newest: Play) -> None:
    allowed = current_site.throttle.allowed(limits.MAX_UNPLAYED_PRACTICE_PER_GAME)
    is_spare = IS_UNPLAYED & ~select(Save).where(Save.play_id == Play.id).exists()
    others = select(Play.id).where(
        Play.seat1_id == newest.seat1_id, Play.game == newest.game, Play.id != newest.id, is_spare
    )
    oldest = others.order_by(Play.created_ms.desc(), Play.id).offset(max(allowed - 1, 0))
    if surplus := db.session.scalars(oldest).all():
        # Checked again, since a first move may have arrived meanwhile.
        db.session.execute(
            delete(Play).where(Play.id.in_(surplus), is_spare),
            execution_options={"synchronize_session": False},
        )
