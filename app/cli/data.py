"""Commands for the site's data as a whole."""

import sys
import tempfile
from contextlib import suppress
from pathlib import Path

import click
from sqlalchemy import func, select

from app.admin import first_administrator
from app.cli.context import settings_context, site_context
from app.core.clock import system_clock
from app.core.setting_values import SetupError, postgres_url
from app.core.settings import POSTGRES_URL_FORM, Settings, list_warnings
from app.db import db
from app.db.database import StorageUnavailable
from app.db.migrate import known_revisions
from app.models import Play
from app.ops import backups, pruning, startup
from app.ops.upkeep import back_up_and_prune
from app.plays.verification import find_faults

OVERWRITE = click.option("--overwrite", is_flag=True, help="Replace whatever data is there.")


@click.command()
@click.option(
    "--link", is_flag=True, hidden=True, help="Print the first administrator's link, if any."
)
def migrate(link: bool) -> None:
    """Bring the database up to date. `serve` does this by itself."""
    with settings_context() as settings:
        for warning in list_warnings(settings):
            click.echo(f"Warning: {warning}", err=True)
        startup.migrate_site(settings)
        with startup.open_app(settings):
            startup.store_site_values(settings)
            with suppress(StorageUnavailable):  # A site that cannot write must still start.
                if link and (token := first_administrator.issue_token()):
                    click.echo(f"{settings.public_url or ''}/setup/{token}")


@click.command()
def check() -> None:
    """Check the settings, the data folder and the database."""
    with settings_context() as settings:
        revision = startup.check_site(settings)
        warnings = startup.inspect_site(settings)
    click.echo(f"Database: {'PostgreSQL' if settings.database_url else settings.sqlite_file}")
    if revision != known_revisions()[0]:
        click.echo(f"It will be {'migrated' if revision else 'created'} when the site starts.")
    for warning in warnings:
        click.echo(f"Warning: {warning}")
    click.echo("Ready to serve.")


@click.command()
@click.argument("file", type=click.Path(dir_okay=False, path_type=Path))
def backup(file: Path) -> None:
    """Write the whole site to FILE. People can play meanwhile."""
    with settings_context() as settings:
        _check_there_is_a_site(settings)
        _check_folder(file.absolute().parent)
        backups.write_backup(settings, file)
    click.echo(f"Wrote {file}. It holds the secret key and password hashes, so keep it private.")


@click.command()
@click.argument("file", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@OVERWRITE
def restore(file: Path, overwrite: bool) -> None:
    """Check the backup in FILE, and make it the site. Stop the site first."""
    with settings_context() as settings:
        _restore(settings, file, overwrite)
    click.echo(f"Restored {file}.")


@click.command("copy-to-postgres")
@click.argument("url")
@OVERWRITE
def copy_to_postgres(url: str, overwrite: bool) -> None:
    """Copy the SQLite site into the PostgreSQL database at URL. Stop the site first."""
    with settings_context() as settings, tempfile.TemporaryDirectory() as folder:
        try:
            target = settings.model_copy(update={"database_url": postgres_url(url)})
        except ValueError:
            raise SetupError(f"URL must look like {POSTGRES_URL_FORM}.") from None
        source, copy = settings.model_copy(update={"database_url": None}), Path(folder) / "site"
        _check_there_is_a_site(source)
        backups.write_backup(source, copy)
        _restore(target, copy, overwrite)
    click.echo("Copied. Set AFTERGLOW_DATABASE_URL to that URL, and start the site.")


@click.command()
def prune() -> None:
    """Remove expired plays, guests, pictures and log-ins."""
    with site_context():
        for kind, count in pruning.prune():
            click.echo(f"{count:>8,} {kind}")


@click.command()
@click.option(
    "--now-ms", type=int, hidden=True, help="The time by the clock of the site that asks."
)
def upkeep(now_ms: int | None) -> None:
    """Write last night's backup if it is missing, and then prune. `serve` does this by itself."""
    ahead_ms = now_ms - system_clock() if now_ms else 0
    with site_context(lambda: system_clock() + ahead_ms):
        if not back_up_and_prune() and now_ms is None:
            click.echo("No backup is due.")


@click.command()
def verify() -> None:
    """Run every stored play through the rules again, and list those that differ."""
    with site_context():
        play_ids = db.session.scalars(select(Play.id).where(Play.has_rules())).all()
        retired = select(Play.game, Play.rules_version, func.count()).where(~Play.has_rules())
        for game, version, count in db.session.execute(
            retired.group_by(Play.game, Play.rules_version)
        ):
            click.echo(f"Passed over {count:,} plays of {game}, whose rules {version} are retired.")
        with click.progressbar(play_ids, label="Verifying", show_pos=True, file=sys.stderr) as bar:
            found = {play_id: wrong for play_id in bar if (wrong := find_faults(play_id))}
    for play_id, wrong in found.items():
        click.echo(f"{play_id}: {'; '.join(wrong)}")
    click.echo(f"Plays checked: {len(play_ids):,}. Plays that differ: {len(found):,}.")
    sys.exit(1 if found else 0)


def _check_there_is_a_site(settings: Settings) -> None:
    exists = settings.database_url or settings.sqlite_file.exists()
    if not exists or startup.check_site(settings) is None:
        where = "that database" if settings.database_url else settings.data_dir
        raise SetupError(f"There is no site in {where}. Check the AFTERGLOW_* settings.")


def _check_folder(folder: Path) -> None:
    try:
        tempfile.TemporaryFile(dir=folder).close()
    except (FileNotFoundError, NotADirectoryError):
        raise SetupError(f"There is no folder {folder}.") from None
    except OSError as error:
        raise SetupError(
            f"This user cannot write to {folder}: {error.strerror}. Name a file in another folder."
        ) from None


def _restore(settings: Settings, file: Path, overwrite: bool) -> None:
    if settings.database_url:
        startup.check_site(settings)
    backups.restore_backup(settings, file, overwrite)
