"""Passes everything that a guest has earned to the account that it logs in to."""

from sqlalchemy import delete, select, update
from sqlalchemy.orm import aliased

from app.db import db, transactional
from app.models import Picture, Play, Player, Result
from app.scores import recording

CLAIMED_COLUMNS = (Play.owner_id, Play.seat1_id, Play.seat2_id, Result.player_id, Picture.owner_id)


@transactional
def claim_guest(guest_id: int, account_id: int) -> None:
    """Moves a guest's plays, scores and pictures to an account, and deletes the guest."""
    # A move that was read before the claim is then judged again after it.
    db.session.execute(
        update(Play).where(Play.held_by(guest_id)).values(revision=Play.revision + 1)
    )
    db.session.execute(update(Play).filter_by(owner_id=guest_id).values(idempotency_key=None))
    _keep_earlier_daily_attempts(guest_id, account_id)
    _keep_better_duel_results(guest_id, account_id)
    for column in CLAIMED_COLUMNS:
        moved = update(column.class_).where(column == guest_id).values({column: account_id})
        db.session.execute(moved, execution_options={"synchronize_session": False})
    db.session.execute(delete(Player).filter_by(id=guest_id, username=None))
    recording.rebuild_bests(account_id)


def _keep_earlier_daily_attempts(guest_id: int, account_id: int) -> None:
    guests, own = aliased(Play), aliased(Play)
    pairs = (
        select(own, guests)
        .join(guests, guests.daily_entry == own.daily_entry)
        .where(guests.owner_id == guest_id, own.owner_id == account_id)
    )
    for pair in db.session.execute(pairs).all():
        _, later = sorted(pair, key=lambda play: play.created_ms)
        later.daily_entry, later.unranked, later.revision = None, "practice", Play.revision + 1
        db.session.execute(delete(Result).filter_by(play_id=later.id))


def _keep_better_duel_results(guest_id: int, account_id: int) -> None:
    guests, own = aliased(Result), aliased(Result)
    pairs = (
        select(guests, own)
        .join(own, guests.play_id == own.play_id)
        .where(guests.player_id == guest_id, own.player_id == account_id)
    )
    for pair in db.session.execute(pairs).all():
        db.session.delete(min(pair, key=lambda result: result.score))
