"""The name that a renamed account's player still knows."""

import sqlalchemy as sa
from alembic import op

revision = "0014"
down_revision = "0013"


def upgrade() -> None:
    op.add_column("players", sa.Column("former_name_key", sa.Text))
    op.create_index("ix_players_former_name_key", "players", ["former_name_key"])
