from sqlalchemy import BigInteger, Column, ForeignKey, Index, Integer, String, Table, Text

from app.accounts.tables import players
from app.db.schema import CLAIMED, metadata
from app.pictures.tables import pictures
from app.walls.tables import walls

# `app.plays.play.Play` says what each column means.
plays = Table(
    "plays",
    metadata,
    Column("id", String(24), primary_key=True),
    Column("game", String(32), nullable=False),
    Column("mode", String(32), nullable=False),
    Column("rules_version", Integer, nullable=False),
    Column("secret", String(64), nullable=False),
    Column("opening", Text, nullable=False),
    Column("state", Text, nullable=False),
    Column("status", String(8), nullable=False),
    Column("score", BigInteger, nullable=False),
    Column("unranked", String(32)),
    Column("revision", Integer, nullable=False),
    Column("logged", Integer, nullable=False),
    Column("turn1", Integer, nullable=False),
    Column("turn2", Integer, nullable=False),
    Column("created_ms", BigInteger, nullable=False),
    Column("updated_ms", BigInteger, nullable=False),
    Column("owner_id", ForeignKey(players.c.id, ondelete="SET NULL"), info=CLAIMED),
    Column("seat1_id", ForeignKey(players.c.id, ondelete="SET NULL"), info=CLAIMED),
    Column("seat2_id", ForeignKey(players.c.id, ondelete="SET NULL"), info=CLAIMED),
    Column("house_seat", Integer),
    Column("invite", String(24)),
    Column("next_play_id", String(24)),
    Column("wall_id", ForeignKey(walls.c.id, ondelete="SET NULL"), index=True, unique=True),
    Column("picture_id", ForeignKey(pictures.c.id, ondelete="SET NULL"), index=True),
    Column("daily", String(10)),
    Column("rival_id", String(24)),
    Column("idempotency_key", String(64)),
    Column("daily_entry", String(48)),
    Index(None, "owner_id", "idempotency_key", unique=True),
    Index(None, "owner_id", "daily_entry", unique=True),
    Index(None, "seat1_id", "created_ms"),
    Index(None, "seat2_id", "created_ms"),
)

moves = Table(
    "moves",
    metadata,
    Column("play_id", ForeignKey(plays.c.id, ondelete="CASCADE"), primary_key=True),
    Column("seq", Integer, primary_key=True),
    Column("seat", Integer, nullable=False),
    Column("turn", Integer),
    Column("at_ms", BigInteger, nullable=False),
    Column("move", Text, nullable=False),
    sqlite_with_rowid=False,
)

saves = Table(
    "saves",
    metadata,
    Column("player_id", ForeignKey(players.c.id, ondelete="CASCADE"), primary_key=True),
    Column("game", String(32), primary_key=True),
    Column("play_id", ForeignKey(plays.c.id, ondelete="CASCADE"), nullable=False, index=True),
)
