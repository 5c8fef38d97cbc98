"""Ranked scores, and each account's best on each leaderboard."""

from sqlalchemy import BigInteger, ForeignKey, Index, String
from sqlalchemy.orm import Mapped, mapped_column, relationship

from app.db import Model
from app.models.accounts import Player


class Result(Model):
    """The ranked score that a player, guest or account, earned in a play."""

    __tablename__ = "results"
    __table_args__ = (
        Index(None, "player_id", "earned_ms"),
        Index("ix_results_by_score", "player_id", "game", "score"),
        Index("ix_results_by_variant", "player_id", "game", "mode", "variant", "score"),
        Index("ix_results_by_mode", "player_id", "game", "mode", "daily", "earned_ms"),
    )

    play_id: Mapped[str] = mapped_column(
        ForeignKey("plays.id", ondelete="CASCADE"), primary_key=True
    )
    player_id: Mapped[int] = mapped_column(
        ForeignKey("players.id", ondelete="CASCADE"), primary_key=True
    )
    game: Mapped[str] = mapped_column(String(32))
    mode: Mapped[str] = mapped_column(String(32))
    variant: Mapped[str] = mapped_column(String(48), default="", server_default="")
    daily: Mapped[str | None] = mapped_column(String(10))
    score: Mapped[int] = mapped_column(BigInteger)
    tie1: Mapped[int] = mapped_column(BigInteger)
    tie2: Mapped[int] = mapped_column(BigInteger)
    earned_ms: Mapped[int] = mapped_column(BigInteger)

    @property
    def sort_key(self) -> tuple[int, int, int, int]:
        """The better of two results has the smaller key."""
        return (-self.score, self.tie1, self.tie2, self.earned_ms)


class Best(Model):
    """An account's best result on one leaderboard.

    The score is negated so that every column of the order rises, and a rank is one range of the
    index.
    """

    __tablename__ = "bests"
    __table_args__ = (
        Index("ix_bests_order", "board", "minus_score", "tie1", "tie2", "earned_ms", "player_id"),
    )

    player_id: Mapped[int] = mapped_column(
        ForeignKey("players.id", ondelete="CASCADE"), primary_key=True
    )
    board: Mapped[str] = mapped_column(String(160), primary_key=True)
    play_id: Mapped[str] = mapped_column(ForeignKey("plays.id", ondelete="CASCADE"), index=True)
    minus_score: Mapped[int] = mapped_column(BigInteger)
    tie1: Mapped[int] = mapped_column(BigInteger)
    tie2: Mapped[int] = mapped_column(BigInteger)
    earned_ms: Mapped[int] = mapped_column(BigInteger)

    player: Mapped[Player] = relationship(lazy="raise")

    @property
    def score(self) -> int:
        return -self.minus_score

    @property
    def sort_key(self) -> tuple[int, int, int, int, int]:
        return (self.minus_score, self.tie1, self.tie2, self.earned_ms, self.player_id)
