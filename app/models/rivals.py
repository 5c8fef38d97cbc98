"""Who took up whose "Beat this" link."""

from sqlalchemy import BigInteger, ForeignKey, Index
from sqlalchemy.orm import Mapped, mapped_column

from app.db import Model


class RivalAttempt(Model):
    """A friend's play on the deal of a sender's link.

    The two plays say all this too. It is repeated here so that a player's rivals are one range of
    an index, however many games they have played.
    """

    __tablename__ = "rival_attempts"
    __table_args__ = (
        Index(None, "sent_play_id", "created_ms"),
        Index(None, "sender_id", "created_ms"),
        Index(None, "friend_id", "created_ms"),
        Index("ix_rival_attempts_pair", "sender_id", "friend_id", "created_ms"),
    )

    play_id: Mapped[str] = mapped_column(
        ForeignKey("plays.id", ondelete="CASCADE"), primary_key=True
    )
    sent_play_id: Mapped[str] = mapped_column(ForeignKey("plays.id", ondelete="CASCADE"))
    """The sender's play."""
    sender_id: Mapped[int | None] = mapped_column(ForeignKey("players.id", ondelete="SET NULL"))
    friend_id: Mapped[int] = mapped_column(ForeignKey("players.id", ondelete="CASCADE"))
    created_ms: Mapped[int] = mapped_column(BigInteger)
