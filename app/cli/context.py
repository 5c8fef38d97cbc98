"""Gives a command its settings or an app context, and turns a refusal into one line of error."""

import logging
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager

import click

from app.core.clock import Clock, system_clock
from app.core.problems import Problem
from app.core.setting_values import SetupError
from app.core.settings import Settings, read_settings
from app.db.database import StorageUnavailable
from app.ops.startup import hand_files_back, migrate_site, open_app


@contextmanager
def settings_context() -> Iterator[Settings]:
    logging.basicConfig(format="%(message)s")
    logging.getLogger("app.ops").setLevel(logging.INFO)
    try:
        settings = read_settings()
        try:
            yield settings
        finally:
            hand_files_back(settings)
    except (SetupError, Problem) as error:
        raise click.ClickException(str(error)) from None
    except (StorageUnavailable, sqlite3.Error) as error:
        raise click.ClickException(f"The database cannot be used: {error}") from None
    except BrokenPipeError:
        raise
    except OSError as error:
        raise click.ClickException(f"{error.filename}: {error.strerror}") from None


@contextmanager
def site_context(clock: Clock = system_clock) -> Iterator[None]:
    """Migrates the database, and enters an app context."""
    with settings_context() as settings:
        migrate_site(settings)
        with open_app(settings, clock):
            yield
