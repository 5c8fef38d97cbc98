from sqlalchemy import BigInteger, Column, ForeignKey, Integer, String, Table, Text

from app.db.schema import metadata

# A guest is a player with no username.
players = Table(
    "players",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("username", Text),
    Column("name_key", Text, unique=True),
    Column("password_hash", Text),
    Column("recovery_hash", String(64)),
    Column("created_ms", BigInteger, nullable=False),
    Column("banned_ms", BigInteger),
    sqlite_autoincrement=True,
)

sessions = Table(
    "sessions",
    metadata,
    Column("token_hash", String(64), primary_key=True),
    Column("player_id", ForeignKey(players.c.id, ondelete="CASCADE"), nullable=False, index=True),
    Column("created_ms", BigInteger, nullable=False),
)
