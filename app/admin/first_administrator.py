"""The one-time link with which a site that has no administrator gets one."""

import json
from typing import NamedTuple

from sqlalchemy import delete, exc, select

from app.accounts import passwords, permissions, sessions
from app.accounts.names import name_taken, validate_name
from app.accounts.sessions import NewSession
from app.admin import log
from app.core.clock import DAY_MS
from app.core.problems import Problem
from app.core.secret import SiteValue
from app.core.site import current_site, now_ms
from app.core.tokens import encode_token, new_token, tokens_match
from app.db import db, execute_write, take_lock, transactional
from app.models import AdminAction, Player
from app.players import access
from app.rules.messages import Message

STORED_AS = "first administrator"
LIFETIME_MS = DAY_MS
TOKEN_LENGTH = 32


class Link(NamedTuple):
    seed: str
    printed_ms: int

    @property
    def token(self) -> str:
        """It takes the site's key too, so that each host can print it though none stores it."""
        return encode_token(current_site.derive_key(f"{STORED_AS} {self.seed}"), TOKEN_LENGTH)


@transactional
def issue_token() -> str | None:
    """Returns the link's token, which is then good for a day, or None if the site needs none."""
    take_lock(STORED_AS)
    if _has_administrator():
        execute_write(delete(SiteValue).filter_by(name=STORED_AS))
        return None
    live = _live_link()
    link = Link(live.seed if live else new_token(), now_ms())
    db.session.merge(SiteValue(name=STORED_AS, value=json.dumps(link)))
    return link.token


def check_token(token: str) -> None:
    """Raises 404 unless this is the link's token, and the link still works."""
    link = _live_link()
    if not (link and tokens_match(token, link.token)):
        detail = Message(
            "This link has been used, or is out of date. If you made an administrator with "
            "it, log in. A site that has none prints a new link whenever it starts."
        )
        raise Problem(404, "no_such_link", detail)


@transactional
def promote(token: str, account: Player) -> None:
    """Uses the link up to make an account the administrator."""
    take_lock(STORED_AS)
    check_token(token)
    execute_write(delete(SiteValue).filter_by(name=STORED_AS))
    db.session.get_one(Player, account.id).is_admin = True
    log.record(account, "became the first administrator")


def sign_up(token: str, username: str, password: str, request_key: str) -> tuple[NewSession, str]:
    """Uses the link up for a new account, even with sign-ups closed. Also returns its code."""
    permissions.require_passwords()
    name = validate_name(username)
    passwords.validate_password(password, name)
    if not access.is_free(name):
        raise name_taken()
    code = passwords.new_recovery_code(request_key, f"sign up {name}")
    hashes = {
        "recovery_hash": passwords.hash_recovery_code(code),
        "password_hash": passwords.hash_password(password),
    }

    @transactional
    def store() -> NewSession:
        account = access.add_account(name, **hashes)
        promote(token, account)
        return sessions.create_session(account, is_kept=False)

    try:
        return store(), code
    except exc.IntegrityError:
        check_token(token)  # A copy of this request may have made the account.
        raise name_taken() from None


def _has_administrator() -> bool:
    """Counts one from the log-in provider's group too, even between their visits."""
    found = select(Player.id).where(Player.is_admin | Player.admin_until_ms.is_not(None))
    return bool(db.session.scalar(select(found.exists())))


def _live_link() -> Link | None:
    stored = db.session.get(SiteValue, STORED_AS)
    if stored is None or _has_administrator():
        return None
    link = Link(*json.loads(stored.value))
    # Demoting or deleting the only administrator must not bring an old link back.
    promotion = select(AdminAction.id).where(
        AdminAction.action == "promoted", AdminAction.at_ms >= link.printed_ms
    )
    is_dead = now_ms() >= link.printed_ms + LIFETIME_MS or db.session.scalar(promotion.limit(1))
    return None if is_dead else link
