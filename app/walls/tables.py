from sqlalchemy import BigInteger, Column, ForeignKey, Integer, String, Table

from app.accounts.tables import players
from app.db.schema import metadata

walls = Table(
    "walls",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("name", String(64), nullable=False, unique=True),
    Column("key_hash", String(64), nullable=False),
    Column("poster_code", String(24)),
    Column("created_ms", BigInteger, nullable=False),
    sqlite_autoincrement=True,
)

# Everyone who joined with a code and is still there, seated or queueing.
visitors = Table(
    "visitors",
    metadata,
    Column("wall_id", ForeignKey(walls.c.id, ondelete="CASCADE"), primary_key=True),
    Column("player_id", ForeignKey(players.c.id, ondelete="CASCADE"), primary_key=True),
    Column("queued_ms", BigInteger, nullable=False),
    Column("seen_ms", BigInteger, nullable=False),
)
