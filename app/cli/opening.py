"""Gives a command the site, and turns a refusal into one line and exit status 1."""

import logging
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager

import click

from app.core.problems import Problem
from app.core.settings import Settings, SetupError, read_settings
from app.core.site import Site
from app.db.database import StorageUnavailable
from app.ops.preparing import prepare


@contextmanager
def open_settings() -> Iterator[Settings]:
    logging.basicConfig(format="%(message)s")
    logging.getLogger("app.ops").setLevel(logging.INFO)
    try:
        yield read_settings()
    except (SetupError, Problem) as error:
        raise click.ClickException(str(error)) from None
    except (StorageUnavailable, sqlite3.Error) as error:
        raise click.ClickException(f"The database cannot be used: {error}") from None
    except BrokenPipeError:
        raise
    except OSError as error:
        raise click.ClickException(f"{error.filename}: {error.strerror}") from None


@contextmanager
def open_site() -> Iterator[Site]:
    with open_settings() as settings:
        prepare(settings)
        with closing(Site(settings)) as site:
            yield site
