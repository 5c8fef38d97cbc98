"""Links that let somebody sign up where nobody else can."""

from collections.abc import Sequence

from sqlalchemy import ColumnElement, select, update

from app.core.problems import Problem
from app.core.site import now_ms
from app.db import db, execute_write
from app.models import Invitation
from app.rules.messages import Message


def is_usable() -> ColumnElement[bool]:
    return (Invitation.uses_left > 0) & (Invitation.expires_ms > now_ms())


def list_usable() -> Sequence[Invitation]:
    usable = select(Invitation).where(is_usable())
    return db.session.scalars(usable.order_by(Invitation.expires_ms.desc())).all()


def check(token: str) -> None:
    """Raises 403 unless the invitation can still be used."""
    if db.session.scalar(select(Invitation.token).where(_matches(token))) is None:
        raise _ended()


def use(token: str) -> None:
    """Counts one sign-up against the invitation, or raises 403."""
    used = update(Invitation).where(_matches(token)).values(uses_left=Invitation.uses_left - 1)
    if not execute_write(used):
        raise _ended()


def _matches(token: str) -> ColumnElement[bool]:
    return (Invitation.token == token.replace("\0", "")[:64]) & is_usable()


def _ended() -> Problem:
    detail = Message(
        "That invitation has expired, or is used up. Ask whoever sent it for a new one."
    )
    return Problem(403, "invitation_ended", detail)
