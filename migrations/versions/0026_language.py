"""The language that an account has chosen."""

import sqlalchemy as sa
from alembic import op

revision = "0026"
down_revision = "0025"


def upgrade() -> None:
    op.add_column("players", sa.Column("language", sa.String(16)))
