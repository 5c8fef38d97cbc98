"""Signing up, logging in and recovering. Each can pass a guest's games on to the account."""

from contextlib import suppress
from typing import NamedTuple

from sqlalchemy import exc, update

from app.accounts import (
    credentials,
    identities,
    invitations,
    languages,
    passwords,
    permissions,
    removed_names,
    sessions,
)
from app.accounts.names import name_key, name_skeleton, name_taken, validate_name
from app.accounts.oidc import Person, issuer
from app.accounts.rude_names import refuse_rude_name
from app.accounts.sessions import NewSession
from app.core import limits
from app.core.problems import Problem
from app.core.site import current_site, now_ms
from app.db import db, execute_write, transactional
from app.models import Identity, Player
from app.nicknames import generate_nickname, validate_nickname
from app.players.claiming import claim_guest
from app.rules.messages import Message


class Caller(NamedTuple):
    """Who is asking for access."""

    address: str
    guest: Player | None
    """The guest whose games come along."""
    request_key: str = ""
    """Equal for two copies of one request, as a double click sends. Both then get the same code."""
    is_kept: bool = True
    """Whether the log-in outlasts the browser."""
    invitation: str = ""


def sign_up(username: str, password: str, caller: Caller) -> tuple[NewSession, str]:
    """Creates an account. Returns its session and its recovery code."""
    permissions.require_passwords()
    if not caller.invitation:  # A copy of this request may have used its last place.
        permissions.check_newcomer("")
    name = validate_name(username)
    refuse_rude_name(name, "username")
    passwords.validate_password(password, name)
    code = passwords.new_recovery_code(caller.request_key, f"sign up {name}")
    code_hash = passwords.hash_recovery_code(code)

    @transactional
    def store(password_hash: str) -> NewSession:
        account = add_account(name, password_hash=password_hash, recovery_hash=code_hash)
        _admit(caller)
        return _start_session(account, caller)

    if is_free(name):
        permissions.check_newcomer(caller.invitation)
        current_site.throttle.check_across_site(limits.SIGN_UPS_PER_ADDRESS, caller.address)
        try:
            return store(passwords.hash_password(password)), code
        except exc.IntegrityError:
            pass
    existing = credentials.find_account(name)
    if existing is None or existing.recovery_hash != code_hash:
        permissions.check_newcomer(caller.invitation)  # A stranger learns of no name.
        raise name_taken()
    return log_in(name, password, caller), code  # A copy of this request made the account.


def sign_up_as(person: Person, username: str, caller: Caller) -> NewSession:
    """Creates an account with no password, for somebody whom the provider has vouched for."""
    name = validate_name(username)
    refuse_rude_name(name, "username")

    @transactional
    def store() -> NewSession:
        account = add_account(name)
        db.session.add(Identity(issuer=issuer(), subject=person.subject, player_id=account.id))
        db.session.flush()
        if not person.is_in_admin_group:
            _admit(caller, is_vouched_for=True)
        identities.apply_group(account, person)
        return _start_session(account, caller)

    if is_free(name):
        with suppress(exc.IntegrityError):
            return store()
    if identities.find_account(person) is None:
        raise name_taken()
    return log_in_as(person, caller)  # A copy of this request made the account.


@transactional
def log_in_as(person: Person, caller: Caller) -> NewSession:
    """Logs in to the account of somebody whom the provider has vouched for."""
    if (account := identities.find_account(person)) is None:
        raise Problem(409, "just_deleted", Message("That account was deleted a moment ago."))
    credentials.lock_if_unchanged(account)
    identities.apply_group(account, person)
    return _start_session(account, caller)


def suggest_name(wanted: str) -> str:
    """Returns the provider's name for a newcomer if it is free and no address, or a new one."""
    with suppress(Problem):
        if "@" not in wanted and is_free(name := validate_nickname(wanted)):
            return name
    return generate_nickname()


def log_in(username: str, password: str, caller: Caller) -> NewSession:
    permissions.require_passwords()
    account = credentials.authenticate(username, password, caller.address)

    @transactional
    def store() -> NewSession:
        credentials.lock_if_unchanged(account)
        return _start_session(account, caller)

    return store()


def recover(username: str, code: str, password: str, caller: Caller) -> tuple[NewSession, str]:
    """Sets a new password and uses the code up. Returns a session and the next code."""
    permissions.require_passwords()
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


def is_free(name: str) -> bool:
    return not (credentials.find_look_alike(name) or removed_names.is_removed(name))


def add_account(name: str, **hashes: str) -> Player:
    keys = {"name_key": name_key(name), "name_skeleton": name_skeleton(name)}
    account = Player(username=name, created_ms=now_ms(), **keys, **hashes)
    db.session.add(account)
    db.session.flush()
    if removed_names.is_removed(name):  # Only now, since a rename may have gone first.
        raise name_taken()
    return account


def _admit(caller: Caller, is_vouched_for: bool = False) -> None:
    """Counts a sign-up. It comes last, so that a busy server's refusal does not count."""
    current_site.throttle.count_across_site(limits.SIGN_UPS_PER_ADDRESS, caller.address)
    if not permissions.sign_ups_open(is_vouched_for):
        permissions.check_newcomer(caller.invitation, is_vouched_for)
        invitations.use(caller.invitation)


def _start_session(account: Player, caller: Caller) -> NewSession:
    if language := languages.chosen_in_browser():
        execute_write(
            update(Player).filter_by(id=account.id, language=None).values(language=language)
        )
    if caller.guest:
        claim_guest(caller.guest.id, account.id)
    return sessions.create_session(account, is_kept=caller.is_kept)
