"""Checks and changes an account's password and recovery code."""

from sqlalchemy import select, update

from app.accounts import passwords, sessions
from app.accounts.names import name_key, name_skeleton
from app.accounts.sessions import NewSession
from app.core import limits
from app.core.problems import Problem
from app.core.site import current_site
from app.db import db, execute_write, transactional
from app.models import Player
from app.rules.messages import Message


def find_account(username: str) -> Player | None:
    key = name_key(username.replace("\0", "\ufffd"))  # PostgreSQL takes no NUL.
    return db.session.scalar(select(Player).filter_by(name_key=key))


def find_look_alike(name: str) -> Player | None:
    """Returns the account that has this name, or one that looks the same, or stands under it."""
    skeleton = name_skeleton(name)
    alike = select(Player).where(
        (Player.name_skeleton == skeleton) | (Player.alias_skeleton == skeleton)
    )
    return find_account(name) or db.session.scalar(alike)


def authenticate(username: str, password: str, address: str) -> Player:
    """Returns the account with this name and password, or raises 401, 403 or 429."""
    failures = _failure_counts(limits.FAILED_LOG_INS_PER_NAME, username, address)
    _check_failures(failures)
    # One attempt at a time is checked and counted, so parallel guesses cannot slip through.
    with current_site.hashing.turn():
        _check_failures(failures)
        current = find_account(username)
        account = current or _find_renamed(username)
        is_right = passwords.verify_password(password, account.password_hash if account else None)
        if account is None or not is_right:
            _count_failure(failures)
            raise _wrong_credentials()
    _refuse_banned(account)
    if current is None:
        raise _renamed(account)
    return account


def authenticate_by_recovery_code(username: str, codes: list[str], address: str) -> Player:
    """Returns the account with this name and one of these codes, or raises 401, 403 or 429."""
    failures = _failure_counts(limits.FAILED_RECOVERIES_PER_NAME, username, address)
    _check_failures(failures)
    current = find_account(username)
    account = current or _find_renamed(username)
    hashes = [passwords.hash_recovery_code(code) for code in codes]
    if account is None or account.recovery_hash not in hashes:
        _count_failure(failures)
        raise wrong_recovery_code()
    _refuse_banned(account)
    if current is None:
        raise _renamed(account)
    return account


@transactional
def lock_if_unchanged(account: Player) -> None:
    """Locks an account's row, or raises if a ban or a new password came since it was read."""
    # Reading only columns leaves `account` as it was when its password was checked.
    stored = select(Player.password_hash, Player.banned_ms).filter_by(id=account.id)
    current = db.session.execute(stored.with_for_update(key_share=True)).first()
    if current is None or current.password_hash != account.password_hash:
        raise _wrong_credentials()
    if current.banned_ms is not None:
        raise _banned()


def wrong_recovery_code() -> Problem:
    detail = Message("That name and recovery code do not match.")
    return Problem(401, "wrong_recovery_code", detail, field="recovery_code")


def confirm_password(account: Player, password: str, address: str) -> None:
    """Checks a logged-in account's password, before a change that a passer-by must not make."""
    try:
        authenticate(account.username or "", password, address)
    except Problem as problem:
        if problem.code == "wrong_credentials":
            problem.detail = Message("That is not your current password.")
        raise


def change_password(account: Player, password: str, is_kept: bool) -> NewSession:
    """Sets the password that its owner chose, and returns the account's only session."""
    passwords.validate_password(password, account.username or "", "new_password")
    password_hash = passwords.hash_password(password)

    @transactional
    def store() -> NewSession:
        lock_if_unchanged(account)
        store_password(account, password_hash)
        return sessions.create_session(account, is_kept=is_kept)

    return store()


@transactional
def store_password(account: Player, password_hash: str) -> None:
    """Stores a new password, logs every browser out, and lifts the lock on wrong passwords."""
    execute_write(update(Player).filter_by(id=account.id).values(password_hash=password_hash))
    sessions.end_all_sessions(account.id)
    current_site.throttle.reset(limits.FAILED_LOG_INS_PER_NAME, account.name_key)


@transactional
def replace_recovery_code(account: Player, request_key: str) -> str:
    """Gives an account a new recovery code, and returns it."""
    lock_if_unchanged(account)
    code = passwords.new_recovery_code(request_key, f"replace {account.id}")
    code_hash = passwords.hash_recovery_code(code)
    execute_write(update(Player).filter_by(id=account.id).values(recovery_hash=code_hash))
    return code


def _find_renamed(former_name: str) -> Player | None:
    key = name_key(former_name.replace("\0", "\ufffd"))
    return db.session.scalar(select(Player).filter_by(former_name_key=key).limit(1))


def _renamed(account: Player) -> Problem:
    detail = Message(
        "Whoever runs this site has renamed you {name}. Use that name instead.",
        name=account.username,
    )
    return Problem(401, "renamed", detail, field="username")


def _failure_counts(per_name: limits.Rate, username: str, address: str) -> dict[limits.Rate, str]:
    return {limits.FAILED_LOG_INS_PER_ADDRESS: address, per_name: name_key(username)}


def _check_failures(counts: dict[limits.Rate, str]) -> None:
    for rate, who in counts.items():
        current_site.throttle.check_across_site(rate, who)


@transactional
def _count_failure(counts: dict[limits.Rate, str]) -> None:
    for rate, who in counts.items():
        current_site.throttle.count_across_site(rate, who)


def _wrong_credentials() -> Problem:
    detail = Message("That name and password do not match.")
    return Problem(401, "wrong_credentials", detail, field="password")


def _refuse_banned(account: Player) -> None:
    if not account.is_active:
        raise _banned()


def _banned() -> Problem:
    detail = Message("This account was banned by whoever runs this site.")
    return Problem(403, "banned", detail, field="username")
