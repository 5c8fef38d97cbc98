from sqlalchemy import BigInteger, Column, ForeignKey, LargeBinary, String, Table

from app.accounts.tables import players
from app.db.schema import CLAIMED, metadata

pictures = Table(
    "pictures",
    metadata,
    Column("id", String(24), primary_key=True),
    Column(
        "owner_id",
        ForeignKey(players.c.id, ondelete="CASCADE"),
        nullable=False,
        index=True,
        info=CLAIMED,
    ),
    Column("created_ms", BigInteger, nullable=False),
    Column("webp", LargeBinary, nullable=False),
)
