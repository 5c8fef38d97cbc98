"""Signing up, logging in and recovering. Each can pass a guest's games on to the account."""

from typing import NamedTuple

from sqlalchemy import exc, update

from app.accounts import credentials, passwords, removed_names, sessions
from app.accounts.names import name_key, name_skeleton, name_taken, validate_name
from app.accounts.permissions import require_sign_ups_open
from app.accounts.rude_names import refuse_rude_name
from app.accounts.sessions import NewSession
from app.core import limits
from app.core.site import current_site, now_ms
from app.db import db, execute_write, transactional
from app.models import Player
from app.players.claiming import claim_guest


class Caller(NamedTuple):
    """Who is asking for access."""

    address: str
    guest: Player | None
    """The guest whose games come along."""
    request_key: str = ""
    """Equal for two copies of one request, as a double click sends. Both then get the same code."""
    is_kept: bool = True
    """Whether the log-in outlasts the browser."""


def sign_up(username: str, password: str, caller: Caller) -> tuple[NewSession, str]:
    """Creates an account. Returns its session and its recovery code."""
    require_sign_ups_open()
    name = validate_name(username)
    refuse_rude_name(name, "username")
    passwords.validate_password(password, name)
    code = passwords.new_recovery_code(caller.request_key, f"sign up {name}")
    code_hash = passwords.hash_recovery_code(code)

    @transactional
    def store(password_hash: str) -> NewSession:
        account = Player(
            username=name,
            name_key=name_key(name),
            name_skeleton=name_skeleton(name),
            password_hash=password_hash,
            recovery_hash=code_hash,
            created_ms=now_ms(),
        )
        db.session.add(account)
        db.session.flush()
        # Both come last: a rename may have gone first, and a busy server's refusal does not count.
        if removed_names.is_removed(name):
            raise name_taken()
        current_site.throttle.count_across_site(limits.SIGN_UPS_PER_ADDRESS, caller.address)
        return _start_session(account, caller)

    if not (credentials.find_look_alike(name) or removed_names.is_removed(name)):
        current_site.throttle.check_across_site(limits.SIGN_UPS_PER_ADDRESS, caller.address)
        try:
            return store(passwords.hash_password(password)), code
        except exc.IntegrityError:
            pass
    existing = credentials.find_account(name)
    if existing is None or existing.recovery_hash != code_hash:
        raise name_taken()
    return log_in(name, password, caller), code  # A copy of this request made the account.


def log_in(username: str, password: str, caller: Caller) -> NewSession:
    account = credentials.authenticate(username, password, caller.address)

    @transactional
    def store() -> NewSession:
        credentials.lock_if_unchanged(account)
        return _start_session(account, caller)

    return store()


def recover(username: str, code: str, password: str, caller: Caller) -> tuple[NewSession, str]:
    """Sets a new password and uses the code up. Returns a session and the next code."""
    passwords.validate_password(password, username)
    used_hash = passwords.hash_recovery_code(code)
    next_code = passwords.new_recovery_code(caller.request_key, f"recover {used_hash}")
    next_hash = passwords.hash_recovery_code(next_code)
    account = credentials.authenticate_by_recovery_code(username, [code, next_code], caller.address)

    @transactional
    def store(password_hash: str) -> NewSession | None:
        unused = update(Player).filter_by(id=account.id, recovery_hash=used_hash, banned_ms=None)
        if not execute_write(unused.values(recovery_hash=next_hash)):
            return None
        credentials.store_password(account, password_hash)
        return _start_session(account, caller)

    if account.recovery_hash == used_hash and (session := store(passwords.hash_password(password))):
        return session, next_code
    # The code is used up, which is fine if a copy of this request used it.
    credentials.authenticate_by_recovery_code(username, [next_code], caller.address)
    return log_in(username, password, caller), next_code


def _start_session(account: Player, caller: Caller) -> NewSession:
    if caller.guest:
        claim_guest(caller.guest.id, account.id)
    return sessions.create_session(account, is_kept=caller.is_kept)
