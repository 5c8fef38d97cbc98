"""The application factory."""

import functools
import os
from collections.abc import Callable
from datetime import date
from typing import Any

from flask import Flask, Response, request
from flask_compress import Compress
from flask_wtf.csrf import CSRFProtect
from werkzeug.middleware.proxy_fix import ProxyFix

from app import catalogue
from app.accounts import languages, login, permissions
from app.admin import first_administrator_pages, metrics_page
from app.admin import pages as admin_pages
from app.core import limits
from app.core.clock import Clock, system_clock
from app.core.settings import Settings, read_settings
from app.core.site import Site, current_site
from app.core.tokens import new_token
from app.db import db
from app.duels import api as duels_api
from app.duels.hooks import DuelHooks
from app.models.types import to_json
from app.offline import api as offline_api
from app.offline import pages as offline_pages
from app.pictures import api as pictures_api
from app.play_api import api as play_api
from app.players import (
    accounts_api,
    accounts_pages,
    daily_pages,
    members_only,
    oidc_pages,
    site_pages,
)
from app.players import pages as players_pages
from app.plays import api as plays_api
from app.plays import hooks as play_hooks
from app.plays import pages as plays_pages
from app.rooms import api as rooms_api
from app.rooms import matches_api, members_api, report_api, report_pages
from app.rooms import pages as rooms_pages
from app.rooms.hooks import RoomHooks
from app.scores import api as scores_api
from app.scores import bests_api
from app.scores import pages as scores_pages
from app.songs import api as songs_api
from app.songs import variants as song_variants
from app.walls import api as walls_api
from app.walls import controls_api
from app.walls import pages as walls_pages
from app.walls.hooks import WallHooks
from app.web import context, errors, guards, health, openapi, robots, template_text
from app.web.api import JSON, PREFIX
from app.web.assets import Assets
from app.web.prefix import PathPrefix
from app.web.static_cache import StaticCache
from app.web.timing import Timing

BLUEPRINTS = (
    accounts_api.api,
    accounts_pages.pages,
    admin_pages.pages,
    daily_pages.pages,
    duels_api.api,
    first_administrator_pages.pages,
    health.pages,
    metrics_page.pages,
    play_api.api,
    offline_api.api,
    offline_pages.pages,
    oidc_pages.pages,
    pictures_api.api,
    players_pages.pages,
    plays_api.api,
    plays_pages.pages,
    rooms_api.api,
    members_api.api,
    matches_api.api,
    rooms_pages.pages,
    report_api.api,
    report_pages.pages,
    scores_api.api,
    bests_api.api,
    scores_pages.pages,
    site_pages.pages,
    songs_api.api,
    walls_api.api,
    controls_api.api,
    walls_pages.pages,
)
PLAY_HOOKS = (DuelHooks(), WallHooks(), RoomHooks(), song_variants.SongHooks())
ONE_PACKET_BYTES = 1400


class SyncFlask(Flask):
    """Flask without `async def` views, which it would otherwise check each hook for every time."""

    def ensure_sync(self, func: Callable[..., Any]) -> Callable[..., Any]:
        return func


def create_app(settings: Settings | None = None, clock: Clock = system_clock) -> Flask:
    """Builds the site. Its database must be migrated already: see `app.ops.startup`."""
    settings = settings or read_settings()
    app = SyncFlask("app", static_folder=None)
    app.config.update(
        SESSION_COOKIE_SAMESITE="Lax",
        MAX_CONTENT_LENGTH=limits.MAX_BODY_BYTES,
        WTF_CSRF_TIME_LIMIT=None,
        WTF_CSRF_SSL_STRICT=False,  # `guards` checks the origin of every write.
        WTF_CSRF_CHECK_DEFAULT=False,
        COMPRESS_REGISTER=False,
        COMPRESS_STREAMS=False,
        COMPRESS_ALGORITHM=["br", "gzip"],
        COMPRESS_MIN_SIZE=200,
    )
    site = Site(app, settings, clock)
    app.wsgi_app = StaticCache(Timing(app.wsgi_app, site.metrics))  # type: ignore[method-assign]
    if settings.proxies:
        hops = settings.proxies
        app.wsgi_app = ProxyFix(app.wsgi_app, x_for=hops, x_proto=hops)  # type: ignore[method-assign]
    if settings.base_path:
        app.wsgi_app = PathPrefix(app.wsgi_app, settings.base_path, app.url_map)  # type: ignore[method-assign]
    catalogue.init_app(app, settings.games)
    song_variants.init_app(app)
    play_hooks.init_app(app, PLAY_HOOKS)
    _add_migration_commands(app)
    login.init_app(app)
    languages.init_app(app, settings)
    guards.init_app(app, settings)
    if settings.access == "members":
        members_only.init_app(app)
    robots.init_app(app)
    errors.init_app(app)
    Assets(app.extensions["games"].values(), app.extensions["translations"]).init_app(app)
    _protect_forms(app)
    _compress_responses(app)
    _configure_templates(app, settings)
    for blueprint in BLUEPRINTS:
        app.register_blueprint(blueprint)
    document = functools.cache(lambda: _openapi_json(settings.base_path))
    app.add_url_rule(
        f"{PREFIX}/openapi.json",
        "openapi",
        lambda: Response(document(), mimetype=JSON),
    )
    return app


def _openapi_json(base_path: str) -> str:
    document = openapi.build_document(
        {"add_picture": pictures_api.FILE_OR_URL, "add_song": songs_api.request_body()},
        [each.fields_type for each in PLAY_HOOKS if each.fields_type],
    )
    return to_json(document | {"servers": [{"url": base_path or "/"}]})


def _add_migration_commands(app: Flask) -> None:
    """Adds `flask db`, except in gunicorn's workers, where Alembic would only take up memory."""
    if not os.environ.get("SERVER_SOFTWARE", "").startswith("gunicorn"):
        from flask_migrate import Migrate

        from app.db.migrate import MIGRATIONS

        Migrate(app, db, directory=str(MIGRATIONS))


def _protect_forms(app: Flask) -> None:
    csrf = CSRFProtect(app)

    def check_token() -> None:
        # Logging out must work from any old page. `guards` has checked where it came from.
        if request.endpoint != "accounts.log_out":
            csrf.protect()

    for blueprint in (accounts_pages.pages, oidc_pages.pages):
        app.before_request_funcs.setdefault(blueprint.name, []).append(check_token)


def _compress_responses(app: Flask) -> None:
    compress = Compress(app).after_request

    @app.after_request
    def compress_unless_small(response: Response) -> Any:
        if response.content_type == JSON and (response.content_length or 0) < ONE_PACKET_BYTES:
            return response
        return compress(response)


def _configure_templates(app: Flask, settings: Settings) -> None:
    jinja = app.jinja_env
    template_text.init_app(app)
    jinja.trim_blocks = jinja.lstrip_blocks = True
    jinja.globals.update(
        current_path=context.current_path,
        public_link=context.public_link,
        new_token=new_token,
        is_administrator=permissions.is_administrator,
        sign_ups_open=permissions.sign_ups_open,
        hosting_refusal=lambda: permissions.hosting_refusal(login.current_player()),
        settings=settings,
        site_name=settings.site_name,
        time_zone=settings.timezone,
        google_fonts=settings.google_fonts,
    )
    jinja.filters.update(
        day=lambda at_ms: current_site.calendar.day_of(at_ms),
        parse_day=date.fromisoformat,
    )
