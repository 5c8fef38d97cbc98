"""Who took up whose "Beat this" link."""

import sqlalchemy as sa
from alembic import op

revision = "0010"
down_revision = "0009"


def upgrade() -> None:
    op.create_table(
        "rival_attempts",
        sa.Column(
            "play_id",
            sa.String(24),
            sa.ForeignKey("plays.id", ondelete="CASCADE"),
            primary_key=True,
        ),
        sa.Column(
            "challenge_id",
            sa.String(24),
            sa.ForeignKey("plays.id", ondelete="CASCADE"),
            nullable=False,
        ),
        sa.Column("sender_id", sa.Integer, sa.ForeignKey("players.id", ondelete="SET NULL")),
        sa.Column(
            "friend_id", sa.Integer, sa.ForeignKey("players.id", ondelete="CASCADE"), nullable=False
        ),
        sa.Column("created_ms", sa.BigInteger, nullable=False),
    )
    for column in ("challenge_id", "sender_id", "friend_id"):
        op.create_index(
            f"ix_rival_attempts_{column}_created_ms", "rival_attempts", [column, "created_ms"]
        )
    op.create_index(
        "ix_rival_attempts_pair", "rival_attempts", ["sender_id", "friend_id", "created_ms"]
    )
    op.execute(
        "INSERT INTO rival_attempts (play_id, challenge_id, sender_id, friend_id, created_ms) "
        "SELECT attempt.id, challenge.id, challenge.seat1_id, attempt.seat1_id, attempt.created_ms "
        "FROM plays AS attempt JOIN plays AS challenge ON challenge.id = attempt.rival_id "
        "WHERE attempt.seat1_id IS NOT NULL"
    )
