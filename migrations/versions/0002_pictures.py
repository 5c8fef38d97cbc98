"""Players' own pictures."""

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    op.create_table(
        "pictures",
        sa.Column("id", sa.String(24), primary_key=True),
        sa.Column(
            "owner_id", sa.Integer, sa.ForeignKey("players.id", ondelete="CASCADE"), nullable=False
        ),
        sa.Column("created_ms", sa.BigInteger, nullable=False),
        sa.Column("webp", sa.LargeBinary, nullable=False),
    )
    op.create_index("ix_pictures_owner_id", "pictures", ["owner_id"])
