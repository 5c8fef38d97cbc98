"""The `afterglow` command."""

import importlib
import re

import click

from app.ops.serving import DEFAULT_BIND, DEFAULT_WORKERS, Server

# Loaded when asked for, so that `serve` imports nothing of the site before gevent has patched it.
MODULE_OF = {
    "backup": "data",
    "check": "data",
    "copy-to-postgres": "data",
    "migrate": "data",
    "prune": "data",
    "restore": "data",
    "upkeep": "data",
    "verify": "data",
    "score": "users",
    "translate": "translations",
    "user": "users",
    "wall": "walls",
}


class Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return ["serve", *sorted(MODULE_OF)]

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in MODULE_OF:
            return super().get_command(ctx, cmd_name)
        module = importlib.import_module(f"app.cli.{MODULE_OF[cmd_name]}")
        command: click.Command = getattr(module, cmd_name.replace("-", "_"))
        return command


@click.group(cls=Commands)
@click.version_option(package_name="afterglow-arcade")
def main() -> None:
    """Run and look after an Afterglow arcade. Settings come from AFTERGLOW_* variables."""


def _checked_bind(_context: click.Context, _option: click.Parameter, bind: str) -> str:
    port = re.fullmatch(r".*:([0-9]{1,5})", bind)
    if not (bind.startswith(("unix:", "fd://")) or (port and int(port[1]) < 65536)):
        raise click.BadParameter(f"write it as HOST:PORT, such as {DEFAULT_BIND}.")
    return bind


@main.command()
@click.option(
    "--bind",
    default=DEFAULT_BIND,
    show_default=True,
    metavar="HOST:PORT",
    callback=_checked_bind,
    help="Use 0.0.0.0:8000 to let other devices in.",
)
@click.option(
    "--workers",
    default=DEFAULT_WORKERS,
    show_default=True,
    type=click.IntRange(1, 64),
    help="One a core is enough.",
)
def serve(bind: str, workers: int) -> None:
    """Migrate the database, then serve the site."""
    Server(bind, workers).run()
