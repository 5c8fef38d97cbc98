"""Commands for walls of lamps."""

from pathlib import Path
from urllib.parse import quote

import click
import segno

from app.admin import walls
from app.admin.log import COMMAND_LINE
from app.cli.context import site_context
from app.core.links import is_loopback
from app.core.site import current_site
from app.ops.serving import DEFAULT_BIND
from app.walls import codes, registry


@click.group()
def wall() -> None:
    """Register and look after walls of lamps."""


@wall.command()
@click.argument("name")
def add(name: str) -> None:
    """Register a wall. The last line printed is its key."""
    with site_context():
        _print_key(name, walls.add(COMMAND_LINE, name))


@wall.command("list")
def list_walls() -> None:
    """List the walls."""
    with site_context():
        for each in registry.list_walls():
            click.echo(each.name + ("\thas a poster" if each.poster_code else ""))


@wall.command()
@click.argument("name")
def rekey(name: str) -> None:
    """Replace a wall's key. The last line printed is the new one."""
    with site_context():
        _print_key(name, walls.replace_key(COMMAND_LINE, registry.load_wall(name)))


@wall.command()
@click.argument("name")
def remove(name: str) -> None:
    """Remove a wall. The matches played on it are kept."""
    with site_context():
        walls.remove(COMMAND_LINE, registry.load_wall(name))
    click.echo(f"Removed {name}.")


@wall.command()
@click.argument("name")
@click.option(
    "--svg", type=click.Path(dir_okay=False, path_type=Path), help="Write the QR code here."
)
@click.option("--new", is_flag=True, help="Replace the code, so that old posters stop working.")
@click.option("--off", is_flag=True, help="Stop taking the poster's code.")
def poster(name: str, svg: Path | None, new: bool, off: bool) -> None:
    """Give a wall a join code that never changes. The last line printed is its link."""
    with site_context():
        found = registry.load_wall(name)
        code = found.poster_code
        if off or new or not code:
            code = walls.set_poster(COMMAND_LINE, found, wanted=not off)
        if code is None:
            click.echo(f"Posters of {name} no longer work.")
            return
        url = _link(codes.join_path(found, code))
        if svg:
            segno.make_qr(url, error="q").save(str(svg), kind="svg", scale=20, light="#fff")
        page = url.removesuffix(codes.join_path(found, code)) + codes.poster_path(found, code)
    click.echo(f"The poster, as a page to print: {page}", err=True)
    click.echo(url)


def _print_key(name: str, key: str) -> None:
    click.echo(f"The wall's page: {_link(f'/walls/{quote(name)}#key={key}')}")
    click.echo(f"Its key, shown only this once:\n{key}")


def _link(path: str) -> str:
    url = (current_site.settings.public_url or f"http://{DEFAULT_BIND}") + path
    if is_loopback(url):
        click.echo(
            "Warning: this link is a loopback address, which no phone can open. "
            "Set AFTERGLOW_PUBLIC_URL to the site's address on the network.",
            err=True,
        )
    return url
