"""An index for counting each day's plays."""

from alembic import op

revision = "0025"
down_revision = "0024"


def upgrade() -> None:
    op.create_index("ix_plays_created_ms", "plays", ["created_ms"])
