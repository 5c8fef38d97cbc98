"""Commands for accounts and their scores."""

import click
from sqlalchemy import func, select

from app.accounts import credentials
from app.admin import players
from app.admin.log import COMMAND_LINE
from app.cli.context import site_context
from app.core.site import current_site
from app.db import db
from app.models import Player, Result
from app.ops.progress import announce_step


@click.group()
def user() -> None:
    """List, rename, ban, delete or promote users, or reset a password."""


@user.command("list")
def list_users() -> None:
    """List the accounts: name, day of sign-up, number of scores."""
    scores = select(func.count()).where(Result.player_id == Player.id).scalar_subquery()
    accounts = select(Player, scores).where(Player.username.is_not(None)).order_by(Player.name_key)
    with site_context():
        for account, count in db.session.execute(accounts):
            banned = "" if account.is_active else "\tbanned"
            day = current_site.calendar.day_of(account.created_ms)
            click.echo(f"{account.username}\t{day}\t{count}{banned}")


@user.command("reset-password")
@click.argument("name")
def reset_password(name: str) -> None:
    """Log NAME out everywhere, end their recovery code, and print a new password last."""
    with site_context():
        password = players.reset_password(COMMAND_LINE, _load_account(name))
    click.echo("Their recovery code has ended. They can get a new one on their account's page.")
    click.echo(f"The new password of {name}:\n{password}")


@user.command()
@click.argument("name")
@click.argument("new_name")
def rename(name: str, new_name: str) -> None:
    """Change NAME to NEW_NAME. The old name stays taken."""
    with site_context():
        stored = players.rename(COMMAND_LINE, _load_account(name), new_name)
    click.echo(f"Renamed to {stored}.")


@user.command()
@click.argument("name")
def ban(name: str) -> None:
    """Lock NAME out and hide their scores. Their data is kept."""
    with site_context():
        players.set_banned(COMMAND_LINE, _load_account(name), True)
    click.echo(f"Banned {name}.")


@user.command()
@click.argument("name")
def unban(name: str) -> None:
    """Let NAME back in, with their scores."""
    with site_context():
        players.set_banned(COMMAND_LINE, _load_account(name), False)
    click.echo(f"Unbanned {name}.")


@user.command()
@click.argument("name")
@click.confirmation_option(prompt="Delete this account and all its data for good?")
def delete(name: str) -> None:
    """Delete NAME and all their data. The name stays taken."""
    with site_context():
        account = _load_account(name)
        announce_step("Deleting")
        players.delete(COMMAND_LINE, account)
    click.echo(f"Deleted {name}.")


@user.command()
@click.argument("name")
@click.option("--teacher", is_flag=True, help="Make a teacher instead, who can only host rooms.")
def promote(name: str, teacher: bool) -> None:
    """Make NAME an administrator, who can open /admin."""
    with site_context():
        set_role = players.set_teacher if teacher else players.set_administrator
        set_role(COMMAND_LINE, _load_account(name), True)
    click.echo(
        f"{name} is a teacher." if teacher else f"{name} is an administrator, and can open /admin."
    )


@user.command()
@click.argument("name")
def demote(name: str) -> None:
    """Make NAME an ordinary user again."""
    with site_context():
        players.set_administrator(COMMAND_LINE, _load_account(name), False)
        players.set_teacher(COMMAND_LINE, _load_account(name), False)
    click.echo(f"{name} is not an administrator or a teacher.")


@user.command("free-name")
@click.argument("name")
def free_name(name: str) -> None:
    """Let anybody take NAME again, after its user was renamed or deleted."""
    with site_context():
        players.free_name(COMMAND_LINE, name)
    click.echo(f"{name} can be taken again.")


@click.group()
def score() -> None:
    """List or remove a user's scores."""


@score.command("list")
@click.argument("name")
def list_scores(name: str) -> None:
    """List NAME's scores, newest first: play, game, mode, score, day."""
    with site_context():
        own = select(Result).filter_by(player_id=_load_account(name).id)
        for result in db.session.scalars(own.order_by(Result.earned_ms.desc())):
            mode, day = (
                "daily" if result.daily else result.mode,
                current_site.calendar.day_of(result.earned_ms),
            )
            click.echo(f"{result.play_id}\t{result.game}\t{mode}\t{result.score}\t{day}")


@score.command()
@click.argument("name")
@click.argument("play")
def remove(name: str, play: str) -> None:
    """Remove the score that NAME earned in PLAY, whose id ends the link to its replay."""
    with site_context():
        players.remove_score(COMMAND_LINE, _load_account(name), play)
    click.echo("Removed.")


def _load_account(name: str) -> Player:
    if account := credentials.find_account(name):
        return account
    raise click.ClickException(f"There is no user named {name}. See `afterglow user list`.")
