"""Copies a whole site from one database to another, of either kind."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from sqlalchemy import Connection, Engine, Integer, MetaData, Table, func, select, tuple_

from app.db.migrate import migrate, stored_revision
from app.ops.progress import progress

BATCH_SIZE = 200
NOT_COPIED = ("alembic_version", "notices", "counters")


def holds_data(engine: Engine) -> bool:
    with engine.connect() as connection:
        tables = [table for table in _tables(connection) if table.name in ("players", "walls")]
        return any(connection.execute(select(table).limit(1)).first() for table in tables)


def copy_site(source: Engine, target: Engine) -> None:
    """Replaces all that `target` holds, in one transaction, with one moment of `source`.

    `target` is migrated to the schema of `source`, and must not be ahead of it.
    """
    with _transaction(source) as reading:
        migrate(target, target=stored_revision(reading) or "head")
        with _transaction(target) as writing:
            tables = _tables(writing)
            for table in reversed(tables):
                writing.execute(table.delete())
            total = sum(
                reading.scalar(select(func.count()).select_from(each)) or 0 for each in tables
            )
            with progress(f"Copying {total:,} rows", total) as advance:
                for table in tables:
                    _copy_table(reading, writing, table, advance)


def _tables(connection: Connection) -> list[Table]:
    """Lists the tables as they are in the database, which may be older than this release."""
    found = MetaData()
    found.reflect(connection)
    ours = "alembic_version" in found.tables
    return [table for table in found.sorted_tables if ours and table.name not in NOT_COPIED]


@contextmanager
def _transaction(engine: Engine) -> Iterator[Connection]:
    with engine.connect() as connection:
        is_sqlite = engine.dialect.name == "sqlite"
        connection.exec_driver_sql(
            "BEGIN" if is_sqlite else "BEGIN ISOLATION LEVEL REPEATABLE READ"
        )
        try:
            yield connection
            connection.exec_driver_sql("COMMIT")
        finally:
            connection.invalidate()  # Closing it undoes whatever was not committed.


def _copy_table(
    reading: Connection, writing: Connection, table: Table, advance: Callable[[int], None]
) -> None:
    # Page by key: a cursor on PostgreSQL would need a transaction that the driver began itself.
    key = list(table.primary_key)
    page = select(table).order_by(*key).limit(BATCH_SIZE)
    rows = reading.execute(page).mappings().all()
    while rows:
        writing.execute(table.insert(), [dict(row) for row in rows])
        advance(len(rows))
        last = [rows[-1][column.name] for column in key]
        rows = reading.execute(page.where(tuple_(*key) > tuple_(*last))).mappings().all()
    if writing.dialect.name == "postgresql" and len(key) == 1 and isinstance(key[0].type, Integer):
        sequence = func.pg_get_serial_sequence(table.name, key[0].name)
        writing.execute(
            select(func.setval(sequence, func.coalesce(func.max(key[0]), 0) + 1, False))
        )
