"""Walls of lamps, and the people in front of them."""

from sqlalchemy import BigInteger, ForeignKey, String
from sqlalchemy.orm import Mapped, mapped_column

from app.db import Model


def wall_topic(wall_id: int) -> str:
    """Returns the topic on which changes to a wall are published."""
    return f"wall {wall_id}"


class Wall(Model):
    """A wall of 3 × 8 lamps."""

    __tablename__ = "walls"
    __table_args__ = ({"sqlite_autoincrement": True},)

    id: Mapped[int] = mapped_column(primary_key=True)
    name: Mapped[str] = mapped_column(String(64), unique=True)
    key_hash: Mapped[str] = mapped_column(String(64))
    poster_code: Mapped[str | None] = mapped_column(String(24))
    """A join code that never changes, if the wall has a poster."""
    created_ms: Mapped[int] = mapped_column(BigInteger)


class Visitor(Model):
    """A player who joined a wall with its code and is still there, seated or queueing."""

    __tablename__ = "visitors"

    wall_id: Mapped[int] = mapped_column(
        ForeignKey("walls.id", ondelete="CASCADE"), primary_key=True
    )
    player_id: Mapped[int] = mapped_column(
        ForeignKey("players.id", ondelete="CASCADE"), primary_key=True
    )
    queued_ms: Mapped[int] = mapped_column(BigInteger)
    seen_ms: Mapped[int] = mapped_column(BigInteger)
