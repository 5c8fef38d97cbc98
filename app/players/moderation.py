"""Renaming, banning and deleting an account."""

from sqlalchemy import delete, exc, select, update

from app.accounts import sessions
from app.accounts.names import name_key, name_taken, validate_name
from app.core.site import now_ms
from app.db import db, execute_write, transactional
from app.models import Play, Player, Result
from app.plays import referee
from app.plays.change import Change
from app.scores import recording


def rename_account(account: Player, username: str) -> str:
    """Gives an account a new name, and returns the name as it was stored."""
    name = validate_name(username)
    renamed = update(Player).filter_by(id=account.id).values(username=name, name_key=name_key(name))
    try:
        execute_write(renamed)
    except exc.IntegrityError:
        raise name_taken() from None
    return name


@transactional
def set_banned(account: Player, banned: bool) -> None:
    """Bans an account or lifts its ban. A ban keeps the data and the name, and hides the scores."""
    banned_ms = now_ms() if banned else None
    db.session.execute(update(Player).filter_by(id=account.id).values(banned_ms=banned_ms))
    sessions.end_all_sessions(account.id)
    recording.rebuild_bests(account.id)


def delete_account(account: Player) -> None:
    """Deletes an account and its data. An opponent keeps a shared duel, without this name."""
    others_result = select(Result).where(Result.play_id == Play.id, Result.player_id != account.id)
    is_unshared = (
        (Play.seat1_id.is_(None) | (Play.seat1_id == account.id))
        & (Play.seat2_id.is_(None) | (Play.seat2_id == account.id))
        & ~others_result.exists()
    )
    running_duels = Play.newest_of(account.id).where(~is_unshared, Play.status == "playing")
    for duel in db.session.scalars(running_duels):
        referee.update_with_retry(duel.id, Change.leave)

    @transactional
    def erase() -> None:
        is_own = Play.held_by(account.id) | (Play.owner_id == account.id)
        db.session.execute(delete(Play).where(is_own, is_unshared))
        db.session.execute(delete(Player).filter_by(id=account.id))

    erase()
