"""Rooms, their members, and what a room's plays need."""

import sqlalchemy as sa
from alembic import op

revision = "0008"
down_revision = "0007"


def upgrade() -> None:
    op.add_column("plays", sa.Column("room_code", sa.String(8)))
    op.add_column("plays", sa.Column("closes_ms", sa.BigInteger))
    op.add_column("plays", sa.Column("contest_score", sa.Text))
    op.create_table(
        "rooms",
        sa.Column("code", sa.String(8), primary_key=True),
        sa.Column(
            "host_id", sa.Integer, sa.ForeignKey("players.id", ondelete="CASCADE"), nullable=False
        ),
        sa.Column("game", sa.String(32), nullable=False),
        sa.Column("mode", sa.String(32), nullable=False),
        sa.Column("seconds", sa.Integer, nullable=False),
        sa.Column("extra_seconds", sa.Integer, nullable=False),
        sa.Column("secret", sa.String(64), nullable=False),
        sa.Column("round", sa.Integer, nullable=False),
        sa.Column("is_locked", sa.Boolean, nullable=False),
        sa.Column("created_ms", sa.BigInteger, nullable=False),
        sa.Column("starts_ms", sa.BigInteger),
        sa.Column("ends_ms", sa.BigInteger),
        sa.Column("expires_ms", sa.BigInteger, nullable=False),
        sa.Column("idempotency_key", sa.String(64)),
    )
    op.create_index("ix_rooms_expires_ms", "rooms", ["expires_ms"])
    op.create_index(
        "ix_rooms_host_id_idempotency_key", "rooms", ["host_id", "idempotency_key"], unique=True
    )
    op.create_table(
        "room_members",
        sa.Column("id", sa.Integer, primary_key=True),
        sa.Column(
            "room_code",
            sa.String(8),
            sa.ForeignKey("rooms.code", ondelete="CASCADE"),
            nullable=False,
        ),
        sa.Column("player_id", sa.Integer, sa.ForeignKey("players.id", ondelete="CASCADE")),
        sa.Column("nickname", sa.Text, nullable=False),
        sa.Column("name_skeleton", sa.Text, nullable=False),
        sa.Column("is_removed", sa.Boolean, nullable=False),
        sa.Column("is_barred", sa.Boolean, nullable=False),
        sa.Column("movable_until_ms", sa.BigInteger, nullable=False),
        sa.Column("attempts", sa.Integer, nullable=False),
        sa.Column("play_id", sa.String(24)),
        sa.Column("tallies", sa.Text, nullable=False),
        sqlite_autoincrement=True,
    )
    for columns in (["room_code", "name_skeleton"], ["player_id", "room_code"]):
        name = f"ix_room_members_{'_'.join(columns)}"
        op.create_index(name, "room_members", columns, unique=True)
