"""What a game with two seats needs beyond a play."""

from sqlalchemy import BigInteger, ForeignKey, Index, String, Text
from sqlalchemy.orm import Mapped, mapped_column

from app.db import Model


class DuelColumns:
    """What duels keep in a play's row."""

    house_seat: Mapped[int | None]
    """The seat that the computer opponent plays."""
    invite: Mapped[str | None] = mapped_column(String(24))
    next_play_id: Mapped[str | None] = mapped_column(String(24))
    """The rematch, once there is one."""
    left_seats: Mapped[int] = mapped_column(default=0, server_default="0")
    """A bit for each seat whose player has walked away, but keeps the match in their history."""

    def has_left(self, seat: int) -> bool:
        return bool(self.left_seats & 1 << seat)

    def mark_left(self, seat: int) -> None:
        self.left_seats |= 1 << seat


class DuelName(Model):
    """The nickname that a player has for a day, at one wall or in one invite's matches."""

    __tablename__ = "duel_names"
    __table_args__ = (Index(None, "venue", "skeleton", unique=True),)

    venue: Mapped[str] = mapped_column(String(48), primary_key=True)
    player_id: Mapped[int] = mapped_column(
        ForeignKey("players.id", ondelete="CASCADE"), primary_key=True, index=True
    )
    nickname: Mapped[str] = mapped_column(Text)
    skeleton: Mapped[str] = mapped_column(Text)
    """The nickname as it looks: see `app.accounts.names.name_skeleton`."""
    expires_ms: Mapped[int] = mapped_column(BigInteger, index=True)
