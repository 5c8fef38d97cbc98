"""A play's kind gets a column of its own, and so do a duel's removed scores."""

import sqlalchemy as sa
from alembic import op

revision = "0011"
down_revision = "0010"


def upgrade() -> None:
    op.add_column(
        "plays", sa.Column("kind", sa.String(16), nullable=False, server_default="standard")
    )
    op.add_column(
        "plays", sa.Column("removed_seats", sa.Integer, nullable=False, server_default="0")
    )
    op.execute("UPDATE plays SET kind = 'daily' WHERE daily_entry IS NOT NULL")
    op.execute(
        "UPDATE plays SET unranked = NULL, kind = CASE unranked "
        "WHEN 'known_deal' THEN 'rival' WHEN 'room' THEN 'contest' ELSE 'practice' END "
        "WHERE unranked IN ('practice', 'known_deal', 'room')"
    )
    op.drop_index("ix_rival_attempts_challenge_id_created_ms", "rival_attempts")
    op.execute("ALTER TABLE rival_attempts RENAME COLUMN challenge_id TO sent_play_id")
    op.create_index(
        "ix_rival_attempts_sent_play_id_created_ms",
        "rival_attempts",
        ["sent_play_id", "created_ms"],
    )
