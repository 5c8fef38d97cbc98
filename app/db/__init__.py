"""Storage on SQLite or PostgreSQL.

Read with `db.session`, as in any Flask-SQLAlchemy app. Write with it too, but only inside a
function that is marked `@transactional`: anywhere else a write raises.
"""

from app.db.session import Model, db
from app.db.transactions import execute_write, transactional, upsert

__all__ = ["Model", "db", "execute_write", "transactional", "upsert"]
