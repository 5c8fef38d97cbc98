"""Private profiles, generated names, teachers, when a player last came, and short log-ins."""

import sqlalchemy as sa
from alembic import op

revision = "0023"
down_revision = "0022"

LAST_SIGNS = (
    "SELECT max(created_ms) FROM sessions WHERE player_id = players.id",
    "SELECT max(updated_ms) FROM plays WHERE seat1_id = players.id",
    "SELECT max(updated_ms) FROM plays WHERE seat2_id = players.id",
    "SELECT max(created_ms) FROM rooms WHERE host_id = players.id",
)


def upgrade() -> None:
    for name in ("is_private", "is_teacher"):
        op.add_column(
            "players", sa.Column(name, sa.Boolean, nullable=False, server_default=sa.false())
        )
    op.add_column("players", sa.Column("alias", sa.Text))
    op.add_column("players", sa.Column("alias_skeleton", sa.Text))
    op.create_index("ix_players_alias_skeleton", "players", ["alias_skeleton"], unique=True)
    op.add_column(
        "players", sa.Column("active_ms", sa.BigInteger, nullable=False, server_default="0")
    )
    op.execute("UPDATE players SET active_ms = created_ms")
    for latest in LAST_SIGNS:
        op.execute(f"UPDATE players SET active_ms = ({latest}) WHERE active_ms < ({latest})")
    op.add_column(
        "sessions", sa.Column("is_kept", sa.Boolean, nullable=False, server_default=sa.true())
    )
