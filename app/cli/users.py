"""Commands for accounts and their scores."""

import click
from sqlalchemy import func, select

from app.accounts import access, moderation
from app.accounts.sessions import Player
from app.accounts.tables import players
from app.cli.opening import open_site
from app.core.clock import day_of
from app.core.site import Site
from app.core.tokens import new_token
from app.scores import recording
from app.scores.tables import results


@click.group()
def user() -> None:
    """List, rename, ban or delete users, or reset a password."""


@user.command("list")
def list_users() -> None:
    """List the accounts: name, day of sign-up, number of scores."""
    scores = select(func.count()).where(results.c.player_id == players.c.id).scalar_subquery()
    accounts = select(players, scores.label("scores")).where(players.c.username.is_not(None))
    with open_site() as site:
        for row in site.db.all(accounts.order_by(players.c.name_key)):
            banned = "\tbanned" if row.banned_ms is not None else ""
            click.echo(f"{row.username}\t{day_of(row.created_ms)}\t{row.scores}{banned}")


@user.command("reset-password")
@click.argument("name")
def reset_password(name: str) -> None:
    """Log NAME out everywhere, and print a new password as the last line."""
    password = "-".join(new_token(4) for _ in range(4))
    with open_site() as site:
        access.set_password(site, _account(site, name), password)
    click.echo(f"The new password of {name}:\n{password}")


@user.command()
@click.argument("name")
@click.argument("new_name")
def rename(name: str, new_name: str) -> None:
    """Change NAME to NEW_NAME."""
    with open_site() as site:
        click.echo(f"Renamed to {moderation.rename(site, _account(site, name).id, new_name)}.")


@user.command()
@click.argument("name")
def ban(name: str) -> None:
    """Lock NAME out and hide their scores. Their data is kept."""
    with open_site() as site:
        moderation.set_banned(site, _account(site, name).id, True)
    click.echo(f"Banned {name}.")


@user.command()
@click.argument("name")
def unban(name: str) -> None:
    """Let NAME back in, with their scores."""
    with open_site() as site:
        moderation.set_banned(site, _account(site, name).id, False)
    click.echo(f"Unbanned {name}.")


@user.command()
@click.argument("name")
@click.confirmation_option(prompt="Delete this account and all its data for good?")
def delete(name: str) -> None:
    """Delete NAME and all their data."""
    with open_site() as site:
        moderation.delete(site, _account(site, name).id)
    click.echo(f"Deleted {name}.")


@click.group()
def score() -> None:
    """List or remove a user's scores."""


@score.command("list")
@click.argument("name")
def list_scores(name: str) -> None:
    """List NAME's scores, newest first: play, game, mode, score, day."""
    with open_site() as site:
        own = select(results).filter_by(player_id=_account(site, name).id)
        for row in site.db.all(own.order_by(results.c.earned_ms.desc())):
            mode = "daily" if row.daily else row.mode
            click.echo(f"{row.play_id}\t{row.game}\t{mode}\t{row.score}\t{day_of(row.earned_ms)}")


@score.command()
@click.argument("name")
@click.argument("play")
def remove(name: str, play: str) -> None:
    """Remove the score that NAME earned in PLAY, whose id ends the link to its replay."""
    with open_site() as site:
        recording.remove_score(site, play, _account(site, name).id)
    click.echo("Removed.")


def _account(site: Site, name: str) -> Player:
    if account := access.find_account(site, name):
        return Player(account.id, account.username)
    raise click.ClickException(f"There is no user named {name}. See `afterglow user list`.")
