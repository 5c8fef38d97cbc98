"""Games in progress, forks, seats that were left, look-alike names, and faster lists."""

import sqlalchemy as sa
from alembic import op

revision = "0006"
down_revision = "0005"


def upgrade() -> None:
    for table, name, kind in (
        ("plays", "head_start_ms", sa.BigInteger),
        ("plays", "left_seats", sa.Integer),
        ("saves", "saved_ms", sa.BigInteger),
    ):
        op.add_column(table, sa.Column(name, kind, nullable=False, server_default="0"))
    # Each save stays the save until its player's next move.
    op.execute(
        "UPDATE saves SET saved_ms = coalesce((SELECT max(updated_ms) FROM plays "
        "WHERE plays.seat1_id = saves.player_id AND plays.game = saves.game), 0)"
    )
    playing = sa.text("status = 'playing'")
    op.create_index(
        "ix_plays_unfinished",
        "plays",
        ["seat1_id", "game"],
        sqlite_where=playing,
        postgresql_where=playing,
    )
    op.create_index("ix_results_by_score", "results", ["player_id", "game", "score"])
    op.create_index(
        "ix_results_by_mode", "results", ["player_id", "game", "mode", "daily", "earned_ms"]
    )
    op.add_column("players", sa.Column("name_skeleton", sa.Text))
    op.create_index("ix_players_name_skeleton", "players", ["name_skeleton"], unique=True)
    op.create_table(
        "claimed_sessions",
        sa.Column("token_hash", sa.String(64), primary_key=True),
        sa.Column(
            "player_id", sa.Integer, sa.ForeignKey("players.id", ondelete="CASCADE"), nullable=False
        ),
        sa.Column("claimed_ms", sa.BigInteger, nullable=False),
    )
    op.create_index("ix_claimed_sessions_player_id", "claimed_sessions", ["player_id"])
