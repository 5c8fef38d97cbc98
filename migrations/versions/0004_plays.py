"""Plays, their moves, saves and scores."""

from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0004"
down_revision = "0003"


def upgrade() -> None:
    _create_plays()
    op.create_table(
        "moves",
        _play(primary_key=True),
        sa.Column("seq", sa.Integer, primary_key=True),
        sa.Column("seat", sa.Integer, nullable=False),
        sa.Column("turn", sa.Integer),
        sa.Column("at_ms", sa.BigInteger, nullable=False),
        sa.Column("move", sa.Text, nullable=False),
        sqlite_with_rowid=False,
    )
    op.create_table(
        "saves",
        _player(primary_key=True),
        sa.Column("game", sa.String(32), primary_key=True),
        _play(nullable=False),
    )
    op.create_index("ix_saves_play_id", "saves", ["play_id"])
    op.create_table(
        "results",
        _play(primary_key=True),
        _player(primary_key=True),
        sa.Column("game", sa.String(32), nullable=False),
        sa.Column("mode", sa.String(32), nullable=False),
        sa.Column("daily", sa.String(10)),
        sa.Column("score", sa.BigInteger, nullable=False),
        *_ties(),
    )
    op.create_index("ix_results_player_id_earned_ms", "results", ["player_id", "earned_ms"])
    op.create_table(
        "bests",
        _player(primary_key=True),
        sa.Column("board", sa.String(96), primary_key=True),
        _play(nullable=False),
        sa.Column("minus_score", sa.BigInteger, nullable=False),
        *_ties(),
    )
    order = ["board", "minus_score", "tie1", "tie2", "earned_ms", "player_id"]
    op.create_index("ix_bests_order", "bests", order)
    op.create_index("ix_bests_play_id", "bests", ["play_id"])


def _create_plays() -> None:
    op.create_table(
        "plays",
        sa.Column("id", sa.String(24), primary_key=True),
        sa.Column("game", sa.String(32), nullable=False),
        sa.Column("mode", sa.String(32), nullable=False),
        sa.Column("rules_version", sa.Integer, nullable=False),
        sa.Column("secret", sa.String(64), nullable=False),
        sa.Column("opening", sa.Text, nullable=False),
        sa.Column("state", sa.Text, nullable=False),
        sa.Column("status", sa.String(8), nullable=False),
        sa.Column("score", sa.BigInteger, nullable=False),
        sa.Column("unranked", sa.String(32)),
        sa.Column("revision", sa.Integer, nullable=False),
        sa.Column("logged", sa.Integer, nullable=False),
        sa.Column("turn1", sa.Integer, nullable=False),
        sa.Column("turn2", sa.Integer, nullable=False),
        sa.Column("created_ms", sa.BigInteger, nullable=False),
        sa.Column("updated_ms", sa.BigInteger, nullable=False),
        sa.Column("owner_id", sa.Integer, _optional("players.id")),
        sa.Column("seat1_id", sa.Integer, _optional("players.id")),
        sa.Column("seat2_id", sa.Integer, _optional("players.id")),
        sa.Column("house_seat", sa.Integer),
        sa.Column("invite", sa.String(24)),
        sa.Column("next_play_id", sa.String(24)),
        sa.Column("wall_id", sa.Integer, _optional("walls.id")),
        sa.Column("picture_id", sa.String(24), _optional("pictures.id")),
        sa.Column("daily", sa.String(10)),
        sa.Column("rival_id", sa.String(24)),
        sa.Column("idempotency_key", sa.String(64)),
        sa.Column("daily_entry", sa.String(48)),
    )
    for second in ("idempotency_key", "daily_entry"):
        op.create_index(f"ix_plays_owner_id_{second}", "plays", ["owner_id", second], unique=True)
    for first in ("seat1_id", "seat2_id"):
        op.create_index(f"ix_plays_{first}_created_ms", "plays", [first, "created_ms"])
    op.create_index("ix_plays_wall_id", "plays", ["wall_id"], unique=True)
    op.create_index("ix_plays_picture_id", "plays", ["picture_id"])


def _optional(target: str) -> sa.ForeignKey:
    return sa.ForeignKey(target, ondelete="SET NULL")


def _play(**options: Any) -> sa.Column[str]:
    target = sa.ForeignKey("plays.id", ondelete="CASCADE")
    return sa.Column("play_id", sa.String(24), target, **options)


def _player(**options: Any) -> sa.Column[int]:
    target = sa.ForeignKey("players.id", ondelete="CASCADE")
    return sa.Column("player_id", sa.Integer, target, **options)


def _ties() -> list[sa.Column[int]]:
    names = ("tie1", "tie2", "earned_ms")
    return [sa.Column(name, sa.BigInteger, nullable=False) for name in names]
