"""The long-lived parts of a running site, which any code in an app context can reach."""

import hmac
from functools import cached_property
from typing import cast

from flask import Flask
from werkzeug.local import LocalProxy

from app.core import limits
from app.core.calendar import Calendar, load_zone_changes
from app.core.clock import Clock
from app.core.metrics import Metrics
from app.core.secret import load_secret_key
from app.core.settings import Settings
from app.core.throttle import Throttle
from app.core.work_queue import WorkQueue
from app.db import db
from app.db.database import Database, Pool, current_extension
from app.db.engine import engine_options, parse_url
from app.db.fast import FastPath
from app.db.pubsub import PubSub
from app.rules.messages import Message


class Site:
    """A Flask extension that holds the settings, the clock, the database and the throttle."""

    def __init__(self, app: Flask, settings: Settings, clock: Clock) -> None:
        app.extensions["afterglow"] = self
        app.config["SQLALCHEMY_DATABASE_URI"] = parse_url(settings.engine_url)
        app.config["SQLALCHEMY_ENGINE_OPTIONS"] = {
            **engine_options(settings.engine_url),
            "poolclass": Pool,
        }
        db.init_app(app)
        self.settings = settings
        self.clock = clock
        self.up_since_ms = clock()
        """When this worker started, or last found its storage down."""
        with app.app_context():
            self.database = Database(db.engine, on_outage=self._note_outage)
        self.fast_path = FastPath(app, self.database)
        self.pubsub = PubSub(app, self.database)
        self.metrics = Metrics()
        self.throttle = Throttle(clock, settings)
        self.hashing = WorkQueue(
            Message("The server is busy with other log-ins. Try again in a moment."),
            self.throttle.allowed(limits.MAX_WAITING_PASSWORDS),
        )
        self._secret_key: str | None = None

    @cached_property
    def calendar(self) -> Calendar:
        return Calendar(self.settings.timezone, load_zone_changes())

    def derive_key(self, purpose: str) -> bytes:
        """Returns 32 bytes that every worker agrees on, and that nobody else can work out."""
        # Not read at the start: a worker must boot while PostgreSQL is down, or gunicorn stops.
        self._secret_key = self._secret_key or load_secret_key(self.settings)
        return hmac.digest(self._secret_key.encode(), purpose.encode(), "sha256")

    def close(self) -> None:
        """Ends the streams, and closes the database's connections."""
        self.pubsub.close()
        self.fast_path.close()
        self.database.engine.dispose()

    def _note_outage(self) -> None:
        self.up_since_ms = self.clock()


current_site = cast(Site, LocalProxy(current_extension))


def now_ms() -> int:
    """Returns the time by the site's clock."""
    site: Site = current_extension()
    return site.clock()
