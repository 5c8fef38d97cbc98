"""Administrators, the log of what they did, and the names that they removed."""

import sqlalchemy as sa
from alembic import op

revision = "0007"
down_revision = "0006"


def upgrade() -> None:
    is_admin = sa.Column("is_admin", sa.Boolean, nullable=False, server_default=sa.false())
    op.add_column("players", is_admin)
    op.create_table(
        "removed_names",
        sa.Column("skeleton", sa.Text, primary_key=True),
        sa.Column("name", sa.Text, nullable=False),
        sa.Column("removed_ms", sa.BigInteger, nullable=False),
    )
    op.create_table(
        "admin_actions",
        sa.Column("id", sa.Integer, primary_key=True),
        sa.Column("at_ms", sa.BigInteger, nullable=False),
        sa.Column("actor", sa.Text),
        sa.Column("action", sa.String(64), nullable=False),
        sa.Column("subject", sa.Text, nullable=False),
        sa.Column("detail", sa.Text, nullable=False),
        sqlite_autoincrement=True,
    )
