"""Alembic's entry point, for `afterglow migrate` and for Flask-Migrate's `flask db` alike."""

from typing import Any, Literal

import click
from alembic import context
from alembic.util import CommandError
from flask import current_app
from sqlalchemy import Connection, TypeDecorator

from app.db import db
from app.db.engine import open_engine
from app.db.migrate import known_revisions, migration_transaction
from app.ops.startup import back_up_before_upgrade, check_site


def number_revision(_context: object, _revision: object, scripts: list[Any]) -> None:
    """Gives a generated migration the next number, in place of a random id."""
    scripts[0].rev_id = f"{int(known_revisions()[0]) + 1:04}"


def render_stored_type(kind: str, item: Any, _context: object) -> str | Literal[False]:
    """Writes a column's plain type, so that a released migration never imports the app."""
    return f"sa.{item.impl!r}" if kind == "type" and isinstance(item, TypeDecorator) else False


def run(connection: Connection) -> None:
    context.configure(
        connection=connection,
        target_metadata=db.metadata,
        render_as_batch=True,
        render_item=render_stored_type,
        process_revision_directives=number_revision,
    )
    context.run_migrations()


if "connection" in context.config.attributes:
    run(context.config.attributes["connection"])
else:
    settings = current_app.extensions["afterglow"].settings
    command = click.get_current_context().info_name
    if command == "downgrade":
        raise CommandError("Migrations only go forward. To go back, restore a backup.")
    if command == "upgrade" and (revision := check_site(settings)) not in (
        None,
        known_revisions()[0],
    ):
        back_up_before_upgrade(settings, revision)
    with migration_transaction(open_engine(settings.engine_url)) as locked:
        run(locked)
