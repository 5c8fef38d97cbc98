"""A play knows its built-in picture, and the fork that replaced it."""

import sqlalchemy as sa
from alembic import op

revision = "0017"
down_revision = "0016"


def upgrade() -> None:
    op.add_column("plays", sa.Column("built_in_picture", sa.String(32)))
    op.add_column("plays", sa.Column("replaced_by", sa.String(24)))
