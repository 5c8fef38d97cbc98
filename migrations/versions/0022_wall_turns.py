"""The games that a wall offers, each visitor's pick, and turns at games for one."""

import sqlalchemy as sa
from alembic import op

revision = "0022"
down_revision = "0021"


def upgrade() -> None:
    op.add_column("walls", sa.Column("games", sa.Text))
    op.add_column(
        "walls", sa.Column("turn_seconds", sa.Integer, nullable=False, server_default="180")
    )
    op.add_column("walls", sa.Column("featured_game", sa.String(32)))
    op.add_column("walls", sa.Column("menu_closes_ms", sa.BigInteger))
    op.add_column("visitors", sa.Column("game", sa.String(32)))
    op.add_column(
        "wall_matches",
        sa.Column("is_by_phone", sa.Boolean, nullable=False, server_default=sa.false()),
    )
    op.add_column("plays", sa.Column("turn_began_ms", sa.BigInteger))
    op.add_column("plays", sa.Column("turn_ends_ms", sa.BigInteger))
    op.add_column("plays", sa.Column("wall_cursor", sa.Integer))
