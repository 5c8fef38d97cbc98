"""The site without its metrics, to compare with."""

from types import SimpleNamespace

from app import factory
from app.ops.serving import load_app

factory.Timing = lambda app, _metrics: app
app = load_app()
app.extensions["afterglow"].metrics.moves = SimpleNamespace(inc=bool)
