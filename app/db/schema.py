"""The metadata that each feature's `tables.py` adds to, and SQL that both databases take."""

from sqlalchemy import Connection, MetaData, Table
from sqlalchemy.dialects import postgresql, sqlite

metadata = MetaData(
    naming_convention={
        "pk": "pk_%(table_name)s",
        "fk": "fk_%(table_name)s_%(column_0_name)s",
        "uq": "uq_%(table_name)s_%(column_0_N_name)s",
        "ix": "ix_%(table_name)s_%(column_0_N_name)s",
    }
)

CLAIMED = {"claimed": True}
"""As `info` of a column that names a player: a guest's rows pass to the account at log-in."""


def upsert(tx: Connection, table: Table) -> postgresql.Insert | sqlite.Insert:
    """An INSERT that can say what happens on a conflict."""
    return sqlite.insert(table) if tx.dialect.name == "sqlite" else postgresql.insert(table)
