"""Walls of lamps, and the people in front of them."""

from typing import Literal

from sqlalchemy import BigInteger, ForeignKey, Index, String, false
from sqlalchemy.orm import Mapped, mapped_column

from app.db import Model

Unseated = Literal["interrupted", "away"]


def wall_topic(wall_id: int) -> str:
    """Returns the topic on which changes to a wall are published."""
    return f"wall {wall_id}"


class WallColumns:
    """What walls keep in a play's row."""

    wall_id: Mapped[int | None] = mapped_column(
        ForeignKey("walls.id", ondelete="SET NULL"), index=True, unique=True
    )
    """The wall that shows this play now."""

    @property
    def is_on_wall(self) -> bool:
        return self.wall_id is not None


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
    is_paused: Mapped[bool] = mapped_column(server_default=false())
    is_blacked_out: Mapped[bool] = mapped_column(server_default=false())
    opens_at: Mapped[str | None] = mapped_column(String(5))
    """A time of day as `HH:MM`, in the site's time zone. Without one, the wall is always open."""
    closes_at: Mapped[str | None] = mapped_column(String(5))
    max_streak: Mapped[int | None]
    """After this many wins in a row, a winner makes way for the queue."""
    streak: Mapped[int] = mapped_column(server_default="0")
    """How many matches in a row `streak_player_id` had won in `streak_seat`, before this one."""
    streak_player_id: Mapped[int | None]
    streak_seat: Mapped[int | None]
    bridge_seen_ms: Mapped[int | None] = mapped_column(BigInteger)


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
    called_ms: Mapped[int | None] = mapped_column(BigInteger)
    """When their turn came while they were absent, until they are next seen."""
    unseated: Mapped[Unseated | None] = mapped_column(String(16))
    """Why they last lost their seat, unless they were there for their match's result."""
    is_dismissed: Mapped[bool] = mapped_column(server_default=false())
    """Whether the poster was replaced since they joined. They only finish a running match."""


class WallMatch(Model):
    """A match that was dealt on a wall lately. Its scores count for the wall's evening."""

    __tablename__ = "wall_matches"
    __table_args__ = (Index(None, "wall_id", "dealt_ms"),)

    play_id: Mapped[str] = mapped_column(String(24), primary_key=True)
    """No foreign key, since this row may be stored just before its play."""
    wall_id: Mapped[int] = mapped_column(ForeignKey("walls.id", ondelete="CASCADE"))
    dealt_ms: Mapped[int] = mapped_column(BigInteger)
