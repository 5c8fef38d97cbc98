from sqlalchemy import BigInteger, Column, ForeignKey, Index, String, Table

from app.accounts.tables import players
from app.db.schema import CLAIMED, metadata
from app.plays.tables import plays

# Every ranked score, guests' too.
results = Table(
    "results",
    metadata,
    Column("play_id", ForeignKey(plays.c.id, ondelete="CASCADE"), primary_key=True),
    Column(
        "player_id", ForeignKey(players.c.id, ondelete="CASCADE"), primary_key=True, info=CLAIMED
    ),
    Column("game", String(32), nullable=False),
    Column("mode", String(32), nullable=False),
    Column("daily", String(10)),
    Column("score", BigInteger, nullable=False),
    Column("tie1", BigInteger, nullable=False),
    Column("tie2", BigInteger, nullable=False),
    Column("earned_ms", BigInteger, nullable=False),
    Index(None, "player_id", "earned_ms"),
)

# Each account's best result on each board. The score is negated so that every column of the
# order rises, and a rank is one range of the index.
bests = Table(
    "bests",
    metadata,
    Column("player_id", ForeignKey(players.c.id, ondelete="CASCADE"), primary_key=True),
    Column("board", String(96), primary_key=True),
    Column("play_id", ForeignKey(plays.c.id, ondelete="CASCADE"), nullable=False, index=True),
    Column("minus_score", BigInteger, nullable=False),
    Column("tie1", BigInteger, nullable=False),
    Column("tie2", BigInteger, nullable=False),
    Column("earned_ms", BigInteger, nullable=False),
    Index("ix_bests_order", "board", "minus_score", "tie1", "tie2", "earned_ms", "player_id"),
)
