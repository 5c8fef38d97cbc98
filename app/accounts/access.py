"""Getting into an account: sign-up, log-in, recovery, and changing what they ask for."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from sqlalchemy import Connection, Row, exc, select

from app.accounts import passwords, sessions
from app.accounts.claiming import claim
from app.accounts.names import checked_name, name_key
from app.accounts.sessions import Player, Session
from app.accounts.tables import players
from app.core import limits
from app.core.problems import Problem
from app.core.site import Site

Account = Row[*tuple[Any, ...]]


def find_account(site: Site, username: str) -> Account | None:
    key = name_key(username.replace("\0", "\ufffd"))  # PostgreSQL takes no NUL.
    return site.db.one(select(players).where(players.c.name_key == key))


def name_taken() -> Problem:
    return Problem(409, "name_taken", "That name is taken. Try another.", field="username")


def sign_up(
    site: Site, username: str, password: str, caller: Player | None, address: str
) -> tuple[Session, str]:
    """The new session, and the recovery code."""
    name = checked_name(username)
    passwords.check_new(password, name)
    if find_account(site, name):
        raise name_taken()
    site.throttle.across_site(limits.SIGN_UPS_BY_ADDRESS, address)
    code, now_ms = passwords.new_recovery_code(), site.clock()
    row = {
        "username": name,
        "name_key": name_key(name),
        "password_hash": passwords.hashed(site, password),
        "recovery_hash": passwords.recovery_fingerprint(code),
        "created_ms": now_ms,
    }

    def register(tx: Connection) -> Session:
        player_id = tx.execute(players.insert().values(row).returning(players.c.id)).scalar_one()
        return _enter(tx, Player(player_id, name), caller, now_ms)

    try:
        return site.db.write(register), code
    except exc.IntegrityError:
        raise name_taken() from None


def log_in(
    site: Site, username: str, password: str, caller: Player | None, address: str
) -> Session:
    account = _with_password(site, username, password, address)
    player, now_ms = Player(account.id, account.username), site.clock()
    return site.db.write(lambda tx: _enter(tx, player, caller, now_ms))


def recover(
    site: Site, username: str, code: str, password: str, *, caller: Player | None, address: str
) -> tuple[Session, str]:
    """Sets the password, and uses the code up. Returns the session and the next code."""
    passwords.check_new(password, username)
    wrong = Problem(
        401,
        "wrong_recovery_code",
        "That name and recovery code do not match.",
        field="recovery_code",
    )
    given = passwords.recovery_fingerprint(code)
    with _counting_failure(site, limits.FAILED_RECOVERIES_BY_NAME, username, address):
        account = find_account(site, username)
        if account is None or account.recovery_hash != given:
            raise wrong
    _refuse_banned(account)
    next_code, now_ms = passwords.new_recovery_code(), site.clock()
    use_code = (
        players.update()
        .where(players.c.id == account.id, players.c.recovery_hash == given)
        .values(
            password_hash=passwords.hashed(site, password),
            recovery_hash=passwords.recovery_fingerprint(next_code),
        )
    )

    def reset(tx: Connection) -> Session:
        if not tx.execute(use_code).rowcount:
            raise wrong
        sessions.end_all(tx, account.id)
        return _enter(tx, Player(account.id, account.username), caller, now_ms)

    return site.db.write(reset), next_code


def confirm(site: Site, player: Player, password: str, address: str) -> None:
    """A browser left logged in must not be enough to take or delete an account."""
    try:
        _with_password(site, player.username or "", password, address)
    except Problem as problem:
        if problem.code == "wrong_credentials":
            problem.detail = "That is not your current password."
        raise


def set_password(site: Site, player: Player, password: str) -> Session:
    """Logs out every browser, and returns a session for this one."""
    passwords.check_new(password, player.username or "", "new_password")
    hashed, now_ms = passwords.hashed(site, password), site.clock()

    def change(tx: Connection) -> Session:
        tx.execute(players.update().where(players.c.id == player.id).values(password_hash=hashed))
        sessions.end_all(tx, player.id)
        return sessions.begin(tx, player, now_ms)

    return site.db.write(change)


def reissue_recovery_code(site: Site, player: Player) -> str:
    code = passwords.new_recovery_code()
    stored = passwords.recovery_fingerprint(code)
    site.db.execute(players.update().where(players.c.id == player.id).values(recovery_hash=stored))
    return code


def _with_password(site: Site, username: str, password: str, address: str) -> Account:
    with _counting_failure(site, limits.FAILED_LOG_INS_BY_NAME, username, address):
        account = find_account(site, username)
        right = passwords.matches(site, password, account.password_hash if account else None)
        if account is None or not right:
            detail = "That name and password do not match."
            raise Problem(401, "wrong_credentials", detail, field="password")
    _refuse_banned(account)
    return account


@contextmanager
def _counting_failure(
    site: Site, by_name: limits.Rate, username: str, address: str
) -> Iterator[None]:
    counted = []
    failed = False
    try:
        for count in ((limits.FAILED_LOG_INS_BY_ADDRESS, address), (by_name, name_key(username))):
            site.throttle.across_site(*count)
            counted.append(count)
        yield
    except Problem as problem:
        failed = problem.status == 401
        raise
    finally:
        if not failed:
            for count in counted:
                site.throttle.refund(*count)


def _refuse_banned(account: Account) -> None:
    if account.banned_ms is not None:
        detail = "This account was banned by whoever runs this site."
        raise Problem(403, "banned", detail, field="username")


def _enter(tx: Connection, account: Player, caller: Player | None, now_ms: int) -> Session:
    if caller and caller.username is None:
        claim(tx, caller.id, account.id, now_ms)
    return sessions.begin(tx, account, now_ms)
