"""Records who did what."""

from sqlalchemy import insert, select

from app.core.paging import Page, Paging
from app.core.site import now_ms
from app.db import execute_write
from app.models import AdminAction, Player

Actor = Player | None
"""The administrator who acts, or None for whoever runs a command."""
COMMAND_LINE: Actor = None


def record(
    actor: Actor,
    action: str,
    subject: str | None = "",
    detail: str = "",
    subject_id: int | None = None,
) -> None:
    """Adds an entry that reads as a sentence: Ada / renamed / Bo / to Cy. See `log_text` too.

    Give an account's id as `subject_id`, so that its name goes when it is deleted.
    """
    entry = {"action": action, "subject": subject or "", "detail": detail, "subject_id": subject_id}
    by = {"actor": actor.username, "actor_id": actor.id} if actor else {}
    execute_write(insert(AdminAction).values(at_ms=now_ms(), **by, **entry))


def read_page(paging: Paging) -> Page:
    return paging.paginate(select(AdminAction).order_by(AdminAction.id.desc()))
