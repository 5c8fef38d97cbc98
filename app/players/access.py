"""Signing up, logging in and recovering. Each passes a guest's games on to the account."""

from sqlalchemy import exc, update

from app.accounts import credentials, passwords, sessions
from app.accounts.names import name_key, name_taken, validate_name
from app.accounts.sessions import NewSession
from app.core import limits
from app.core.site import current_site, now_ms
from app.db import db, execute_write, transactional
from app.models import Player
from app.players.claiming import claim_guest


def sign_up(
    username: str, password: str, caller: Player | None, address: str
) -> tuple[NewSession, str]:
    """Creates an account. Returns its session and its recovery code."""
    name = validate_name(username)
    passwords.validate_password(password, name)
    if credentials.find_account(name):
        raise name_taken()
    current_site.throttle.count_across_site(limits.SIGN_UPS_PER_ADDRESS, address)
    code = passwords.new_recovery_code()
    account = Player(
        username=name,
        name_key=name_key(name),
        password_hash=passwords.hash_password(password),
        recovery_hash=passwords.hash_recovery_code(code),
        created_ms=now_ms(),
    )

    @transactional
    def store() -> NewSession:
        db.session.add(account)
        db.session.flush()
        return _start_session(account, caller)

    try:
        return store(), code
    except exc.IntegrityError:
        raise name_taken() from None


def log_in(username: str, password: str, caller: Player | None, address: str) -> NewSession:
    return _start_session(credentials.authenticate(username, password, address), caller)


def recover(
    username: str, code: str, password: str, caller: Player | None, address: str
) -> tuple[NewSession, str]:
    """Sets a new password and uses the code up. Returns a session and the next code."""
    passwords.validate_password(password, username)
    account = credentials.authenticate_by_recovery_code(username, code, address)
    next_code = passwords.new_recovery_code()
    use_code = (
        update(Player)
        .filter_by(id=account.id, recovery_hash=account.recovery_hash)
        .values(
            password_hash=passwords.hash_password(password),
            recovery_hash=passwords.hash_recovery_code(next_code),
        )
    )

    @transactional
    def store() -> NewSession:
        if not execute_write(use_code):
            raise credentials.wrong_recovery_code()
        sessions.end_all_sessions(account.id)
        return _start_session(account, caller)

    return store(), next_code


@transactional
def _start_session(account: Player, caller: Player | None) -> NewSession:
    if caller and not caller.is_authenticated:
        claim_guest(caller.id, account.id)
    return sessions.create_session(account)
