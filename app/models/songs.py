"""The songs that players have imported or recorded."""

from sqlalchemy import BigInteger, ForeignKey, String, Text
from sqlalchemy.orm import Mapped, mapped_column

from app.db import Model


class Song(Model):
    """A player's song. Its music never changes: an edit makes a new song."""

    __tablename__ = "songs"

    id: Mapped[str] = mapped_column(String(24), primary_key=True)
    owner_id: Mapped[int] = mapped_column(ForeignKey("players.id", ondelete="CASCADE"), index=True)
    title: Mapped[str] = mapped_column(Text)
    seconds: Mapped[int]
    is_shared: Mapped[bool] = mapped_column(default=False)
    """Whether anybody who knows its id may play it."""
    digest: Mapped[str] = mapped_column(String(64))
    """Of `music`, so that the same file, sent again, is the same song."""
    created_ms: Mapped[int] = mapped_column(BigInteger)
    music: Mapped[str] = mapped_column(Text, deferred=True)
    """Its tracks, beats and charts, as JSON."""
