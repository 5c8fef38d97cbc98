"""Walls of lamps, and the people in front of them."""

from typing import Literal

from sqlalchemy import BigInteger, ForeignKey, Index, String, Text, false
from sqlalchemy.orm import Mapped, mapped_column

from app.db import Model

Unseated = Literal["interrupted", "away", "time_up", "finished", "idle"]
RESTING: tuple[Unseated, ...] = ("finished", "idle")
"""A visitor whose turn ended in these ways has no place until they pick a game again."""


def wall_topic(wall_id: int) -> str:
    """Returns the topic on which changes to a wall are published."""
    return f"wall {wall_id}"


class WallColumns:
    """What walls keep in a play's row."""

    wall_id: Mapped[int | None] = mapped_column(
        ForeignKey("walls.id", ondelete="SET NULL"), index=True, unique=True
    )
    """The wall that shows this play now."""
    turn_began_ms: Mapped[int | None] = mapped_column(BigInteger)
    """When the latest turn at a wall began in which this solo play was played."""
    turn_ends_ms: Mapped[int | None] = mapped_column(BigInteger)
    """When that turn's time is up. It is set only while others wait."""
    wall_cursor: Mapped[int | None]
    """The cell at which a gamepad at the bridge points."""

    @property
    def is_on_wall(self) -> bool:
        return self.wall_id is not None

    @property
    def is_wall_turn(self) -> bool:
        """Whether it is on a wall in somebody's turn, and not as a match or by the operator."""
        return self.wall_id is not None and self.turn_began_ms is not None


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
    games: Mapped[str | None] = mapped_column(Text)
    """The ids of the games that the operator chose, with spaces between them."""
    turn_seconds: Mapped[int] = mapped_column(server_default="180")
    """How long a turn at a game for one lasts while others wait."""
    featured_game: Mapped[str | None] = mapped_column(String(32))
    """The game of the last turn, or the one that a gamepad's menu points at."""
    menu_closes_ms: Mapped[int | None] = mapped_column(BigInteger)
    """Until when the wall shows that menu."""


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
    game: Mapped[str | None] = mapped_column(String(32))
    """The game that they picked."""


class WallMatch(Model):
    """A match or a turn's play that was on a wall lately. Its scores count for the evening."""

    __tablename__ = "wall_matches"
    __table_args__ = (Index(None, "wall_id", "dealt_ms"),)

    play_id: Mapped[str] = mapped_column(String(24), primary_key=True)
    """No foreign key, since this row may be stored just before its play."""
    wall_id: Mapped[int] = mapped_column(ForeignKey("walls.id", ondelete="CASCADE"))
    dealt_ms: Mapped[int] = mapped_column(BigInteger)
    is_by_phone: Mapped[bool] = mapped_column(server_default=false())
    """Whether it was a visitor's turn, whose score leaves the evening with their name."""
