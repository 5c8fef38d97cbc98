"""A wall's controls and its evening's matches, calls to a seat, and duellists' nicknames."""

import sqlalchemy as sa
from alembic import op

revision = "0009"
down_revision = "0008"


def upgrade() -> None:
    for column in (
        sa.Column("is_paused", sa.Boolean, nullable=False, server_default=sa.false()),
        sa.Column("is_blacked_out", sa.Boolean, nullable=False, server_default=sa.false()),
        sa.Column("opens_at", sa.String(5)),
        sa.Column("closes_at", sa.String(5)),
        sa.Column("max_streak", sa.Integer),
        sa.Column("streak", sa.Integer, nullable=False, server_default="0"),
        sa.Column("streak_player_id", sa.Integer),
        sa.Column("streak_seat", sa.Integer),
        sa.Column("bridge_seen_ms", sa.BigInteger),
    ):
        op.add_column("walls", column)
    op.add_column("visitors", sa.Column("called_ms", sa.BigInteger))
    op.create_table(
        "wall_matches",
        sa.Column("play_id", sa.String(24), primary_key=True),
        sa.Column(
            "wall_id", sa.Integer, sa.ForeignKey("walls.id", ondelete="CASCADE"), nullable=False
        ),
        sa.Column("dealt_ms", sa.BigInteger, nullable=False),
    )
    op.create_index("ix_wall_matches_wall_id_dealt_ms", "wall_matches", ["wall_id", "dealt_ms"])
    op.create_table(
        "duel_names",
        sa.Column("venue", sa.String(48), primary_key=True),
        sa.Column(
            "player_id",
            sa.Integer,
            sa.ForeignKey("players.id", ondelete="CASCADE"),
            primary_key=True,
        ),
        sa.Column("nickname", sa.Text, nullable=False),
        sa.Column("skeleton", sa.Text, nullable=False),
        sa.Column("expires_ms", sa.BigInteger, nullable=False),
    )
    op.create_index(
        "ix_duel_names_venue_skeleton", "duel_names", ["venue", "skeleton"], unique=True
    )
    op.create_index("ix_duel_names_player_id", "duel_names", ["player_id"])
    op.create_index("ix_duel_names_expires_ms", "duel_names", ["expires_ms"])
