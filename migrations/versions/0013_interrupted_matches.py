"""A wall notes why a visitor lost their seat, and who came by a poster that was replaced."""

import sqlalchemy as sa
from alembic import op

revision = "0013"
down_revision = "0012"


def upgrade() -> None:
    op.add_column("visitors", sa.Column("unseated", sa.String(16)))
    op.add_column(
        "visitors", sa.Column("is_dismissed", sa.Boolean, nullable=False, server_default=sa.false())
    )
