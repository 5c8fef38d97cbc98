"""What moderation leaves behind: the names that it removed, and its log."""

from sqlalchemy import BigInteger, String, Text
from sqlalchemy.orm import Mapped, mapped_column

from app.db import Model


class RemovedName(Model):
    """The name of an account that was renamed or deleted for its player. Nobody can take it."""

    __tablename__ = "removed_names"

    skeleton: Mapped[str] = mapped_column(Text, primary_key=True)
    """The name as it looks: see `app.accounts.names.name_skeleton`. Or that one's hash."""
    name: Mapped[str] = mapped_column(Text)
    """Empty once its account is deleted. Only the hash then keeps it taken."""
    player_id: Mapped[int | None]
    """The account that had it."""
    removed_ms: Mapped[int] = mapped_column(BigInteger)


class AdminAction(Model):
    """Something that an administrator or a command did."""

    __tablename__ = "admin_actions"
    __table_args__ = ({"sqlite_autoincrement": True},)

    id: Mapped[int] = mapped_column(primary_key=True)
    at_ms: Mapped[int] = mapped_column(BigInteger)
    actor: Mapped[str | None] = mapped_column(Text)
    """The administrator's name at the time, or None for the command line."""
    actor_id: Mapped[int | None]
    action: Mapped[str] = mapped_column(String(64))
    subject: Mapped[str] = mapped_column(Text)
    """The name of the player, room or wall at the time, if it was done to one."""
    subject_id: Mapped[int | None]
    """The account that it was done to. The two ids find its names when it is deleted."""
    detail: Mapped[str] = mapped_column(Text)
