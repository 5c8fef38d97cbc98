"""Log-in sessions. A cookie holds a random token, and the database its hash."""

from typing import NamedTuple

from sqlalchemy import BigInteger, ColumnElement, case, cast, delete, exc, select, update

from app.core.clock import DAY_MS
from app.core.site import now_ms
from app.core.tokens import ALPHABET, hash_token, new_token
from app.db import db, execute_write, transactional
from app.models import ClaimedSession, LoginSession, Player

TOKEN_LENGTH = 40
LIFETIME_DAYS = 400  # Since its last use. Browsers keep no cookie for longer.
UNKEPT_DAYS = 2  # Likewise. A browser that restores its tabs also restores such a cookie.
CLAIM_GRACE_MS = 30_000


class NewSession(NamedTuple):
    player: Player
    token: str
    is_kept: bool = True


class FoundSession(NamedTuple):
    player: Player
    used_ms: int
    is_kept: bool


def new_session_token() -> str:
    return new_token(TOKEN_LENGTH)


def is_token(text: str) -> bool:
    return len(text) == TOKEN_LENGTH and not text.strip(ALPHABET)


def find_session(token: str) -> FoundSession | None:
    """Returns the session that has this token."""
    owner = select(Player, LoginSession.used_ms, LoginSession.is_kept).join(LoginSession)
    row = token and db.session.execute(owner.filter_by(token_hash=hash_token(token))).first()
    found = FoundSession(*row) if row else None
    has_lapsed = found and not found.is_kept and found.used_ms < now_ms() - UNKEPT_DAYS * DAY_MS
    return None if has_lapsed else found


def is_live() -> ColumnElement[bool]:
    """Matches the sessions that have been used recently enough to be stored on."""
    days = case((LoginSession.is_kept, LIFETIME_DAYS), else_=UNKEPT_DAYS)
    return LoginSession.used_ms >= now_ms() - cast(days, BigInteger) * DAY_MS


def renew_if_due(token: str, found: FoundSession) -> bool:
    """Notes that a session is in use, once a day. Says whether it did."""
    if abs(now_ms() - found.used_ms) < DAY_MS:
        return False
    _note_active(found.player)
    own = update(LoginSession).filter_by(token_hash=hash_token(token))
    return bool(execute_write(own.values(used_ms=now_ms())))


def create_guest(token: str) -> NewSession:
    """Makes a guest with this token, unless a request that had the same one was first."""

    @transactional
    def store() -> NewSession:
        guest = Player(created_ms=now_ms())
        db.session.add(guest)
        db.session.flush()
        return create_session(guest, token)

    try:
        return store()
    except exc.IntegrityError:
        if found := find_session(token):
            return NewSession(found.player, token)
        raise


@transactional
def create_session(player: Player, token: str | None = None, is_kept: bool = True) -> NewSession:
    token, at_ms = token or new_session_token(), now_ms()
    values = {"created_ms": at_ms, "used_ms": at_ms, "is_kept": is_kept}
    db.session.add(LoginSession(token_hash=hash_token(token), player_id=player.id, **values))
    _note_active(player)
    return NewSession(player, token, is_kept)


def _note_active(player: Player) -> None:
    execute_write(update(Player).filter_by(id=player.id).values(active_ms=now_ms()))


@transactional
def note_claimed(guest_id: int, account_id: int) -> None:
    """Remembers for a moment which account a guest's sessions went to."""
    db.session.execute(delete(ClaimedSession).where(~_is_recent_claim()))
    for session in db.session.scalars(select(LoginSession).filter_by(player_id=guest_id)).all():
        claimed = {"token_hash": session.token_hash, "player_id": account_id}
        db.session.add(ClaimedSession(**claimed, claimed_ms=now_ms()))


def find_claiming_account(token: str) -> Player | None:
    """Returns the account that the guest with this token has just logged in to."""
    claimed = select(Player).join(ClaimedSession).where(_is_recent_claim())
    return db.session.scalar(claimed.where(ClaimedSession.token_hash == hash_token(token)))


def _is_recent_claim() -> ColumnElement[bool]:
    return ClaimedSession.claimed_ms > now_ms() - CLAIM_GRACE_MS


def end_session(token: str) -> None:
    execute_write(delete(LoginSession).filter_by(token_hash=hash_token(token)))


def end_all_sessions(player_id: int) -> None:
    """Logs a player out in every browser."""
    for model in (LoginSession, ClaimedSession):
        execute_write(delete(model).filter_by(player_id=player_id))
