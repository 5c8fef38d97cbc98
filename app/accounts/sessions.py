"""Log-in sessions. A cookie holds a random token, and the database its hash."""

from typing import NamedTuple

from sqlalchemy import ColumnElement, delete, select

from app.core.site import now_ms
from app.core.tokens import hash_token, new_token
from app.db import db, execute_write, transactional
from app.models import ClaimedSession, LoginSession, Player

TOKEN_LENGTH = 40
LIFETIME_DAYS = 400  # The longest that browsers keep a cookie.
CLAIM_GRACE_MS = 30_000


class NewSession(NamedTuple):
    player: Player
    token: str


def find_player(token: str) -> Player | None:
    """Returns the player whose session has this token."""
    owner = select(Player).join(LoginSession).where(LoginSession.token_hash == hash_token(token))
    return db.session.scalar(owner)


@transactional
def create_guest() -> NewSession:
    guest = Player(created_ms=now_ms())
    db.session.add(guest)
    db.session.flush()
    return create_session(guest)


@transactional
def create_session(player: Player) -> NewSession:
    token = new_token(TOKEN_LENGTH)
    db.session.add(
        LoginSession(token_hash=hash_token(token), player_id=player.id, created_ms=now_ms())
    )
    return NewSession(player, token)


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
