"""Shows how far a long command has come, on standard error."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager

import click


@contextmanager
def progress(label: str, total: int) -> Iterator[Callable[[int], None]]:
    """Yields a function that takes how much more is done. A log gets only the label."""
    with click.progressbar(length=total, label=label, file=sys.stderr) as bar:
        yield bar.update


def announce_step(label: str) -> None:
    """Names a step whose progress cannot be measured."""
    click.echo(f"{label}…", err=True)
