"""Rooms, in which a class or a club holds a contest, and their members."""

from collections.abc import Sequence
from typing import Any, Literal

from sqlalchemy import BigInteger, ColumnElement, ForeignKey, Index, String, Text, false
from sqlalchemy.orm import Mapped, mapped_column

from app.catalogue import Game, current_games
from app.core.clock import HOUR_MS
from app.db import Model
from app.models.types import PER_MOVE, JsonText
from app.rules.contract import Status

RoomStatus = Literal["waiting", "running", "ended"]
Scoring = Literal["score", "points"]
"""Whether a room adds up its rounds' scores, or points for each round's rank."""
PRESENT_FOR_MS = 12 * HOUR_MS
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
    title: Mapped[str] = mapped_column(Text, default="", server_default="")
    scoring: Mapped[Scoring] = mapped_column(String(8), default="score", server_default="score")
    teams: Mapped[list[str]] = mapped_column(JsonText, default=list, server_default="[]")
    """Their names. A team's id is its place in this list, from 1."""
    lineup: Mapped[list[Any]] = mapped_column(JsonText, default=list, server_default="[]")
    """The `Plan` of each round that is to come."""
    is_kept: Mapped[bool] = mapped_column(default=False, server_default=false())
    shows_everybody: Mapped[bool] = mapped_column(default=False, server_default=false())
    """Whether the big screen lists every member, and not only the leaders."""
    game: Mapped[str] = mapped_column(String(32))
    """It and the next three are the current round's."""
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
    resumes_ms: Mapped[int] = mapped_column(BigInteger, default=0, server_default="0")
    """Until then the round is paused. `ends_ms` allows for that."""
    seen_ms: Mapped[int | None] = mapped_column(BigInteger, index=True)
    """While a round of minutes runs, when the site was last known to be up."""
    given_back_ms: Mapped[int] = mapped_column(BigInteger, default=0, server_default="0")
    """What outages have added to this round."""
    is_warm_up: Mapped[bool] = mapped_column(default=False, server_default=false())
    is_settled: Mapped[bool] = mapped_column(default=False, server_default=false())
    """Whether the final round's scores have been copied out of its plays."""
    bracket: Mapped[list[Any]] = mapped_column(JsonText, default=list, server_default="[]")
    """The matches of a knockout that has started."""
    expires_ms: Mapped[int] = mapped_column(BigInteger, index=True)
    idempotency_key: Mapped[str | None] = mapped_column(String(64))

    @property
    def catalogue_entry(self) -> Game:
        return current_games[self.game]

    @property
    def is_knockout(self) -> bool:
        return self.game in current_games and not self.catalogue_entry.is_solo

    @property
    def closes_ms(self) -> int | None:
        """When the round's last move can arrive."""
        return None if self.ends_ms is None else self.ends_ms + GRACE_MS

    def status_at(self, at_ms: int) -> RoomStatus:
        if self.starts_ms is None or self.ends_ms is None or at_ms < self.starts_ms:
            return "waiting"
        return "running" if at_ms < self.ends_ms else "ended"

    def is_paused_at(self, at_ms: int) -> bool:
        return at_ms < self.resumes_ms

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
    """None once the player has left the room, or before anybody has used the pass."""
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
    """The latest of them, until its score is in `tally`."""
    tally: Mapped[Sequence[Any]] = mapped_column(JsonText, default=list, server_default="[]")
    """This round's `Tally`."""
    earlier: Mapped[Sequence[Any]] = mapped_column(JsonText, default=list, server_default="[]")
    """The earlier rounds' tallies, added up."""
    team: Mapped[int | None]
    is_listed: Mapped[bool] = mapped_column(default=False, server_default=false())
    """Whether the host made this member, or its pass was used. It then stays without a player."""
    passes_replaced: Mapped[int] = mapped_column(default=0, server_default="0")
    came_ms: Mapped[int] = mapped_column(BigInteger, default=0, server_default="0")
    """When its browser last opened the room, to within an hour."""

    @classmethod
    def present_at(cls, at_ms: int) -> ColumnElement[bool]:
        """Matches the members who are here today, and not only were last week."""
        return cls.player_id.is_not(None) & (cls.came_ms > at_ms - PRESENT_FOR_MS)

    @property
    def has_played(self) -> bool:
        return bool(self.attempts or any(self.earlier))


class RoomRound(Model):
    """A room's past round."""

    __tablename__ = "room_rounds"

    room_code: Mapped[str] = mapped_column(
        ForeignKey("rooms.code", ondelete="CASCADE"), primary_key=True
    )
    number: Mapped[int] = mapped_column(primary_key=True)
    game: Mapped[str] = mapped_column(String(32))
    mode: Mapped[str] = mapped_column(String(32))
    variant: Mapped[str] = mapped_column(String(48))
    seconds: Mapped[int]
    started_ms: Mapped[int | None] = mapped_column(BigInteger)
    """None for a round from release 1.1, which did not keep it."""


class RoomResult(Model):
    """What a member made of a past round."""

    __tablename__ = "room_results"

    member_id: Mapped[int] = mapped_column(
        ForeignKey("room_members.id", ondelete="CASCADE"), primary_key=True
    )
    round: Mapped[int] = mapped_column(primary_key=True)
    score: Mapped[int] = mapped_column(BigInteger)
    solved: Mapped[int]
    rank: Mapped[int | None]
    points: Mapped[int]


class RoomAttempt(Model):
    """A deal that a member had. Its figures are copied from its play once that has ended."""

    __tablename__ = "room_attempts"

    member_id: Mapped[int] = mapped_column(
        ForeignKey("room_members.id", ondelete="CASCADE"), primary_key=True
    )
    round: Mapped[int] = mapped_column(primary_key=True)
    number: Mapped[int] = mapped_column(primary_key=True)
    """From 1. Within a round, the same number is the same deal for everybody."""
    play_id: Mapped[str | None] = mapped_column(
        ForeignKey("plays.id", ondelete="SET NULL"), index=True
    )
    status: Mapped[Status] = mapped_column(String(8), default="over")
    score: Mapped[int] = mapped_column(BigInteger, default=0)
    moves: Mapped[int] = mapped_column(default=0)
