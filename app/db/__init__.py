"""Storage on SQLite or PostgreSQL.

`db.session` reads, writes and commits as in any Flask-SQLAlchemy app. `@transactional` commits a
function's writes, or undoes them. What moves and streams need beyond that is in `app.db.fast`.
"""

from app.db.session import Model, db, release_connection
from app.db.transactions import execute_write, take_lock, transactional, upsert

__all__ = [
    "Model",
    "db",
    "execute_write",
    "release_connection",
    "take_lock",
    "transactional",
    "upsert",
]
