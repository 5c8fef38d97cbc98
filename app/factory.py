"""Puts the site together."""

import functools
from typing import Any

from flask import Flask, Response
from flask_compress import Compress
from flask_wtf.csrf import CSRFProtect, generate_csrf
from werkzeug.middleware.proxy_fix import ProxyFix

from app.accounts import api as accounts_api
from app.accounts import pages as accounts_pages
from app.catalogue import GAMES
from app.core import limits
from app.core.clock import Clock, day_of, system_clock
from app.core.settings import Settings, read_settings
from app.core.site import Site
from app.pictures import api as pictures_api
from app.plays import api as plays_api
from app.plays import duels_api
from app.plays import pages as plays_pages
from app.scores import api as scores_api
from app.scores import pages as scores_pages
from app.walls import api as walls_api
from app.walls import pages as walls_pages
from app.web import context, errors, guards, home
from app.web.api import PREFIX, to_json
from app.web.assets import Assets

APIS = [
    each.api for each in (accounts_api, plays_api, duels_api, scores_api, pictures_api, walls_api)
]
PAGES = [each.pages for each in (home, accounts_pages, plays_pages, scores_pages, walls_pages)]


def create_app(settings: Settings | None = None, clock: Clock = system_clock) -> Flask:
    """The database must be migrated already: see `app.ops.preparing`."""
    settings = settings or read_settings()
    site = Site(settings, clock)
    app = Flask("app", static_folder=None)
    app.extensions["afterglow"] = site
    app.config.update(
        SESSION_COOKIE_NAME="afterglow_forms",
        SESSION_COOKIE_SAMESITE="Lax",
        MAX_CONTENT_LENGTH=limits.BODY_BYTES,
        WTF_CSRF_TIME_LIMIT=None,
        WTF_CSRF_SSL_STRICT=False,  # `guards` checks the origin of every write.
        WTF_CSRF_CHECK_DEFAULT=False,
        COMPRESS_REGISTER=False,
        COMPRESS_STREAMS=False,
        COMPRESS_ALGORITHM=["br", "gzip"],
        COMPRESS_MIN_SIZE=200,
    )
    if settings.proxies:
        hops = settings.proxies
        app.wsgi_app = ProxyFix(app.wsgi_app, x_for=hops, x_proto=hops)  # type: ignore[method-assign]
    guards.install(app, settings)
    errors.install(app)
    Assets().install(app)
    _protect_forms(app)
    _compress(app)
    _prepare_templates(app, settings)
    for blueprint in (*APIS, *PAGES):
        app.register_blueprint(blueprint)
    app.add_url_rule(
        f"{PREFIX}/openapi.json",
        "openapi",
        lambda: Response(_openapi(), mimetype="application/json"),
    )
    return app


@functools.cache
def _openapi() -> str:
    from app.web import openapi  # Large, and seldom needed.

    return to_json(openapi.build(APIS))


def _protect_forms(app: Flask) -> None:
    protect = CSRFProtect(app).protect
    app.before_request_funcs.setdefault(accounts_pages.pages.name, []).append(protect)


def _compress(app: Flask) -> None:
    compress = Compress(app).after_request

    @app.after_request
    def unless_small(response: Response) -> Any:
        """The answer to a move fits one packet as it is."""
        if response.content_type == "application/json" and (response.content_length or 0) < 1400:
            return response
        return compress(response)


def _prepare_templates(app: Flask, settings: Settings) -> None:
    jinja = app.jinja_env
    jinja.trim_blocks = jinja.lstrip_blocks = True
    jinja.globals.update(
        games=GAMES,
        me=context.caller,
        here=context.here,
        public_link=context.public_link,
        csrf_token=generate_csrf,
        google_fonts=settings.google_fonts,
    )
    jinja.filters.update(
        label=lambda name: name.replace("-", " ").capitalize(),
        number=lambda value: f"{value:,}",
        day=day_of,
        date=lambda day: f"{day.day} {day:%b} {day.year}",
    )
