"""Makes and withdraws invitations, and logs each."""

from sqlalchemy import delete

from app.accounts import invitations
from app.admin.log import Actor, record
from app.core import limits
from app.core.clock import DAY_MS
from app.core.problems import Problem
from app.core.site import current_site, now_ms
from app.core.tokens import encode_token
from app.db import db, execute_write, transactional, upsert
from app.models import Invitation
from app.rules.messages import Message

TOKEN_LENGTH = 20


@transactional
def create(actor: Actor, label: str, uses: int, request_key: str) -> None:
    """Makes an invitation for this many sign-ups. A form that is sent twice makes one."""
    if len(invitations.list_usable()) >= limits.MAX_INVITATIONS:
        detail = Message(
            "There are {most} invitations already. Withdraw one first.", most=limits.MAX_INVITATIONS
        )
        raise Problem(422, "too_many_invitations", detail)
    key = current_site.derive_key(f"invitation {request_key} {label} {uses} {now_ms() // DAY_MS}")
    row = upsert(Invitation).values(
        token=encode_token(key, TOKEN_LENGTH),
        label=label,
        uses_left=uses,
        expires_ms=now_ms() + current_site.throttle.allowed(limits.INVITATION_DAYS) * DAY_MS,
    )
    if db.session.scalar(row.on_conflict_do_nothing().returning(Invitation.token)):
        record(actor, "made an invitation")


@transactional
def withdraw(actor: Actor, token: str) -> None:
    if execute_write(delete(Invitation).filter_by(token=token.replace("\0", ""))):
        record(actor, "withdrew an invitation")
