"""The bracket of a room's knockout."""

import sqlalchemy as sa
from alembic import op

revision = "0021"
down_revision = "0020"


def upgrade() -> None:
    op.add_column("rooms", sa.Column("bracket", sa.Text, nullable=False, server_default="[]"))
