"""Marks the plays that a stream has followed, so that the rest need no notifications."""

import sqlalchemy as sa
from alembic import op

revision = "0005"
down_revision = "0004"


def upgrade() -> None:
    op.add_column(
        "plays", sa.Column("is_watched", sa.Boolean, nullable=False, server_default=sa.false())
    )
