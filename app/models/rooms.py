"""Rooms, in which a class or a club holds a contest, and their members."""

from typing import Any, Literal

from sqlalchemy import BigInteger, ForeignKey, Index, String, Text
from sqlalchemy.orm import Mapped, mapped_column

from app.catalogue import Game, current_games
from app.db import Model
from app.models.types import PER_MOVE, JsonText

RoomStatus = Literal["waiting", "running", "ended"]
GRACE_MS = 2_000
"""How long after the bell a move that was on its way still counts."""


class RoomColumns:
    """What rooms keep in a play's row."""

    room_code: Mapped[str | None] = mapped_column(String(8))
    """The room that dealt it. It may have been deleted since."""
    contest_score: Mapped[str | None] = mapped_column(Text, info=PER_MOVE)
    """The score that counts in the room, as JSON: `[score, tie1, tie2, earned_ms]`."""


class Room(Model):
    """A contest of one or more rounds. No timer runs for it: its status follows from the time."""

    __tablename__ = "rooms"
    __table_args__ = (Index(None, "host_id", "idempotency_key", unique=True),)

    code: Mapped[str] = mapped_column(String(8), primary_key=True)
    host_id: Mapped[int] = mapped_column(ForeignKey("players.id", ondelete="CASCADE"))
    game: Mapped[str] = mapped_column(String(32))
    mode: Mapped[str] = mapped_column(String(32))
    variant: Mapped[str] = mapped_column(String(48), default="", server_default="")
    seconds: Mapped[int]
    extra_seconds: Mapped[int] = mapped_column(default=0)
    """What the host has added to this round."""
    secret: Mapped[str] = mapped_column(String(64))
    """The key to the room's deals. It never leaves the server."""
    round: Mapped[int] = mapped_column(default=1)
    is_locked: Mapped[bool] = mapped_column(default=False)
    created_ms: Mapped[int] = mapped_column(BigInteger)
    starts_ms: Mapped[int | None] = mapped_column(BigInteger)
    ends_ms: Mapped[int | None] = mapped_column(BigInteger)
    expires_ms: Mapped[int] = mapped_column(BigInteger, index=True)
    idempotency_key: Mapped[str | None] = mapped_column(String(64))

    @property
    def catalogue_entry(self) -> Game:
        return current_games[self.game]

    @property
    def closes_ms(self) -> int | None:
        """When the round's last move can arrive."""
        return None if self.ends_ms is None else self.ends_ms + GRACE_MS

    def status_at(self, at_ms: int) -> RoomStatus:
        if self.starts_ms is None or self.ends_ms is None or at_ms < self.starts_ms:
            return "waiting"
        return "running" if at_ms < self.ends_ms else "ended"

    def is_final_at(self, at_ms: int) -> bool:
        """Says whether the round's scores can no longer change."""
        return self.closes_ms is not None and at_ms > self.closes_ms

    def is_gone_at(self, at_ms: int) -> bool:
        """Says whether the room has expired, or the catalogue has lost its game or mode."""
        game = current_games.get(self.game)
        return at_ms >= self.expires_ms or game is None or self.mode not in game.modes


class RoomMember(Model):
    """A nickname in a room, and its scores. A removed one stays, to keep the name taken."""

    __tablename__ = "room_members"
    __table_args__ = (
        Index(None, "room_code", "name_skeleton", unique=True),
        Index(None, "player_id", "room_code", unique=True),
        {"sqlite_autoincrement": True},
    )

    id: Mapped[int] = mapped_column(primary_key=True)
    room_code: Mapped[str] = mapped_column(ForeignKey("rooms.code", ondelete="CASCADE"))
    player_id: Mapped[int | None] = mapped_column(ForeignKey("players.id", ondelete="CASCADE"))
    """None once the player has left the room."""
    nickname: Mapped[str] = mapped_column(Text)
    name_skeleton: Mapped[str] = mapped_column(Text)
    is_removed: Mapped[bool] = mapped_column(default=False)
    is_barred: Mapped[bool] = mapped_column(default=False)
    """Whether the removed player is kept from joining again."""
    movable_until_ms: Mapped[int] = mapped_column(BigInteger, default=0)
    """Until then, whoever joins under this nickname becomes this member."""
    attempts: Mapped[int] = mapped_column(default=0)
    """How many deals the member has had in this round."""
    play_id: Mapped[str | None] = mapped_column(String(24))
    """The latest of them. Its score is not in `tallies` yet."""
    tallies: Mapped[list[Any]] = mapped_column(JsonText, default=list)
    """A `Tally` for each round."""
