"""Alembic's entry point. `app.db.migrate` hands in a connection whose transaction it commits."""

from alembic import context

context.configure(connection=context.config.attributes["connection"], render_as_batch=True)
context.run_migrations()
