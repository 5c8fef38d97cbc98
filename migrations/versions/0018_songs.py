"""Players' songs, and the variant of a play, a result and a room."""

import sqlalchemy as sa
from alembic import op

revision = "0018"
down_revision = "0017"


def upgrade() -> None:
    for table in ("plays", "results", "rooms"):
        op.add_column(table, sa.Column("variant", sa.String(48), nullable=False, server_default=""))
    with op.batch_alter_table("bests") as bests:
        bests.alter_column("board", type_=sa.String(160))
    op.create_table(
        "songs",
        sa.Column("id", sa.String(24), primary_key=True),
        sa.Column(
            "owner_id", sa.Integer, sa.ForeignKey("players.id", ondelete="CASCADE"), nullable=False
        ),
        sa.Column("title", sa.Text, nullable=False),
        sa.Column("seconds", sa.Integer, nullable=False),
        sa.Column("is_shared", sa.Boolean, nullable=False),
        sa.Column("digest", sa.String(64), nullable=False),
        sa.Column("created_ms", sa.BigInteger, nullable=False),
        sa.Column("music", sa.Text, nullable=False),
    )
    op.create_index("ix_songs_owner_id", "songs", ["owner_id"])
