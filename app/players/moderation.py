"""Renaming, banning and deleting an account."""

import secrets
from collections.abc import Iterable, Iterator

from sqlalchemy import delete, exc, select, update

from app.accounts import credentials, passwords, removed_names, sessions
from app.accounts.names import name_key, name_skeleton, name_taken, validate_name
from app.core.site import now_ms
from app.db import db, execute_write, transactional
from app.models import AdminAction, Best, Play, Player, Result, Room
from app.nicknames.words import ADJECTIVES, ANIMALS
from app.plays import referee
from app.plays.change import Change
from app.rooms import hosting, members
from app.scores import recording

ROWS_PER_BATCH = 5_000
ROWS_PER_PLAY = 50
"""What a play's own row and its index entries cost to delete, counted in moves."""


def rename_account(account: Player, username: str) -> str:
    """Gives an account a new name, and returns the name as it was stored."""
    name = validate_name(username)
    values = {"username": name, "name_key": name_key(name), "name_skeleton": name_skeleton(name)}
    known_key = account.former_name_key or account.name_key
    former_key = None if known_key == values["name_key"] else known_key
    renamed = update(Player).filter_by(id=account.id).values(**values, former_name_key=former_key)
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
    db.session.execute(delete(Best).filter_by(player_id=account.id))
    recording.enter_bests(account.id)


def reset_password(account: Player) -> str:
    """Logs an account out everywhere, and returns its new password, which a child can type."""
    words = [secrets.choice(each.split()) for each in (ADJECTIVES, ANIMALS, ANIMALS)]
    password = "-".join([*words, str(10 + secrets.randbelow(90))])
    password_hash = passwords.hash_password(password)

    @transactional
    def store() -> None:
        credentials.store_password(account, password_hash)
        # Whoever had taken the account may hold its recovery code.
        db.session.execute(update(Player).filter_by(id=account.id).values(recovery_hash=None))

    store()
    return password


def delete_account(account: Player) -> None:
    """Deletes an account and its data. An opponent keeps a shared duel, without this name."""
    others_result = select(Result).where(Result.play_id == Play.id, Result.player_id != account.id)
    is_unshared = (
        (Play.seat1_id.is_(None) | (Play.seat1_id == account.id))
        & (Play.seat2_id.is_(None) | (Play.seat2_id == account.id))
        & ~others_result.exists()
    )
    running_duels = select(Play.id).where(
        Play.held_by(account.id), Play.status == "playing", Play.has_rules(), ~is_unshared
    )
    _leave_rooms(account.id)  # First, so that a knockout gives its match to the opponent.
    for play_id in db.session.scalars(running_duels):
        referee.update_with_retry(play_id, Change.leave)
    is_own = Play.held_by(account.id) | (Play.owner_id == account.id)
    # The account goes last, so that a deletion which is cut off can be asked for again.
    for batch in _batches(db.session.execute(select(Play.id, Play.logged).where(is_own)).all()):
        unshared = db.session.scalars(select(Play.id).where(Play.id.in_(batch), is_unshared))
        execute_write(delete(Play).where(Play.id.in_(unshared.all())))

    @transactional
    def erase() -> None:
        # The lock keeps the account from gaining anything more meanwhile.
        db.session.execute(select(Player.id).filter_by(id=account.id).with_for_update())
        _forget_names(account.id)
        _leave_rooms(account.id)  # Again, for a room that was joined meanwhile.
        db.session.execute(delete(Play).where(is_own, is_unshared))
        db.session.execute(delete(Player).filter_by(id=account.id))

    erase()


def _forget_names(account_id: int) -> None:
    """Takes every name that an account has had out of what administrators see."""
    removed_names.hide(account_id)
    stand_in = deleted_name(account_id)
    as_subject = update(AdminAction).filter_by(subject_id=account_id)
    db.session.execute(as_subject.filter_by(action="renamed").values(detail=""))
    db.session.execute(as_subject.values(subject=stand_in))
    db.session.execute(update(AdminAction).filter_by(actor_id=account_id).values(actor=stand_in))


def deleted_name(account_id: int) -> str:
    """Returns what the log calls an account once it is deleted."""
    return f"account {account_id}"


def _leave_rooms(player_id: int) -> None:
    members.release_player(player_id)
    for code in db.session.scalars(select(Room.code).filter_by(host_id=player_id)).all():
        hosting.delete_room(code)


def _batches(plays: Iterable[tuple[str, int]]) -> Iterator[list[str]]:
    """Groups plays so that deleting a group, with its moves, holds up no writer for long."""
    batch: list[str] = []
    rows = 0
    for play_id, logged in plays:
        batch.append(play_id)
        rows += logged + ROWS_PER_PLAY
        if rows >= ROWS_PER_BATCH:
            yield batch
            batch, rows = [], 0
