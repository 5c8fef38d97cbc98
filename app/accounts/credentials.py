"""Checks and changes an account's password and recovery code."""

from collections.abc import Iterator
from contextlib import contextmanager

from sqlalchemy import select, update

from app.accounts import passwords, sessions
from app.accounts.names import name_key
from app.accounts.sessions import NewSession
from app.core import limits
from app.core.problems import Problem
from app.core.site import current_site
from app.db import db, execute_write, transactional
from app.models import Player


def find_account(username: str) -> Player | None:
    key = name_key(username.replace("\0", "\ufffd"))  # PostgreSQL takes no NUL.
    return db.session.scalar(select(Player).filter_by(name_key=key))


def authenticate(username: str, password: str, address: str) -> Player:
    """Returns the account with this name and password, or raises 401, 403 or 429."""
    with _throttle_failures(limits.FAILED_LOG_INS_PER_NAME, username, address):
        account = find_account(username)
        is_right = passwords.verify_password(password, account.password_hash if account else None)
        if account is None or not is_right:
            detail = "That name and password do not match."
            raise Problem(401, "wrong_credentials", detail, field="password")
    _refuse_banned(account)
    return account


def authenticate_by_recovery_code(username: str, code: str, address: str) -> Player:
    """Returns the account with this name and recovery code, or raises 401, 403 or 429."""
    with _throttle_failures(limits.FAILED_RECOVERIES_PER_NAME, username, address):
        account = find_account(username)
        if account is None or account.recovery_hash != passwords.hash_recovery_code(code):
            raise wrong_recovery_code()
    _refuse_banned(account)
    return account


def wrong_recovery_code() -> Problem:
    detail = "That name and recovery code do not match."
    return Problem(401, "wrong_recovery_code", detail, field="recovery_code")


def confirm_password(account: Player, password: str, address: str) -> None:
    """Checks a logged-in account's password, before a change that a passer-by must not make."""
    try:
        authenticate(account.username or "", password, address)
    except Problem as problem:
        if problem.code == "wrong_credentials":
            problem.detail = "That is not your current password."
        raise


def set_password(account: Player, password: str) -> NewSession:
    """Sets a new password, logs every browser out, and returns a session for this one."""
    passwords.validate_password(password, account.username or "", "new_password")
    password_hash = passwords.hash_password(password)

    @transactional
    def store() -> NewSession:
        execute_write(update(Player).filter_by(id=account.id).values(password_hash=password_hash))
        sessions.end_all_sessions(account.id)
        return sessions.create_session(account)

    return store()


def replace_recovery_code(account: Player) -> str:
    """Gives an account a new recovery code, and returns it."""
    code = passwords.new_recovery_code()
    code_hash = passwords.hash_recovery_code(code)
    execute_write(update(Player).filter_by(id=account.id).values(recovery_hash=code_hash))
    return code


@contextmanager
def _throttle_failures(per_name: limits.Rate, username: str, address: str) -> Iterator[None]:
    """Counts an attempt before it is made, so that parallel ones cannot slip through.

    The count is taken back unless the attempt ends in a 401.
    """
    counted = []
    failed = False
    try:
        for hit in ((limits.FAILED_LOG_INS_PER_ADDRESS, address), (per_name, name_key(username))):
            current_site.throttle.count_across_site(*hit)
            counted.append(hit)
        yield
    except Problem as problem:
        failed = problem.status == 401
        raise
    finally:
        if not failed:
            for hit in counted:
                current_site.throttle.refund(*hit)


def _refuse_banned(account: Player) -> None:
    if not account.is_active:
        detail = "This account was banned by whoever runs this site."
        raise Problem(403, "banned", detail, field="username")
