"""The web app manifest, and the service worker that opens the solo games with no network."""

import functools
import hashlib
import json
from typing import Any

from flask import Blueprint, Response, current_app, render_template, request, url_for

from app.accounts.languages import PAGE_HEADER
from app.catalogue import Game, current_games
from app.core.i18n import current_language, current_locale, gettext, translate
from app.core.site import current_site
from app.web import guards
from app.web.assets import Assets, current_assets

pages = Blueprint("offline", __name__)

NIGHT = "#070b16"
WORKER_SCRIPT = "entry/service-worker.js"
ICONS = (("192x192", "any"), ("512x512", "any"), ("512x512", "maskable"))


@pages.get("/manifest.webmanifest")
def manifest() -> Response:
    home, asset = url_for("players.home"), current_assets().url
    document = {
        "id": home,
        "name": current_site.settings.site_name,
        "short_name": current_site.settings.site_name,
        "description": gettext("Games of memory, rhythm and wits."),
        "lang": current_language().replace("_", "-"),
        "dir": current_locale().text_direction,
        "start_url": home,
        "scope": home,
        "display": "standalone",
        "background_color": NIGHT,
        "theme_color": NIGHT,
        "categories": ["games"],
        "icons": [
            {
                "src": asset(f"offline/icon-{size.partition('x')[0]}.png"),
                "type": "image/png",
                "sizes": size,
                "purpose": purpose,
            }
            for size, purpose in ICONS
        ],
        "shortcuts": [
            {"name": translate(game.title), "url": _page_of(game)} for game in _solo_games()
        ],
    }
    headers = {"Cache-Control": "public, max-age=3600"}
    return Response(json.dumps(document), mimetype="application/manifest+json", headers=headers)


@pages.get("/service-worker.js")
def service_worker() -> Response:
    """Serves the worker. A browser asks after each page, and installs it anew if it has changed."""
    version, script = _build_worker(current_assets(), request.url_root, current_language())
    headers = {"Cache-Control": "no-cache", "ETag": f'W/"{version}"'}
    if version in request.headers.get("If-None-Match", ""):
        return Response(status=304, headers=headers)
    return Response(script, mimetype="text/javascript", headers=headers)


@functools.lru_cache(maxsize=16)
def _build_worker(assets: Assets, url_root: str, language: str) -> tuple[str, str]:
    """Returns the worker's version and its script.

    The script holds the pages themselves and names their files, so the two are of one release.
    """
    games = {
        _page_of(game, mode): _render(
            url_root, f"{game.page_folder(mode)}/play.html", game=game, page_mode=mode
        )
        for game in _solo_games()
        for mode in (None, *game.paged_modes)
    }
    home = _render(url_root, "offline.html", solo_games=_solo_games())
    folders = tuple(f"games/{game.id}/" for game in _solo_games())
    release = {
        "games": games,
        "home": home,
        "headers": guards.page_headers(current_site.settings),
        "files": assets.needed_by("".join((home, *games.values())), folders),
    }
    version = f"{hashlib.sha256(json.dumps(release).encode()).hexdigest()[:16]}-{language}"
    preamble = f'"use strict";\nself.release = {json.dumps(release | {"version": version})};\n'
    return version, preamble + assets.classic_script(WORKER_SCRIPT)


def _render(url_root: str, template: str, **values: Any) -> str:
    """Renders a page in a request of its own. That has no cookie, so the page names nobody."""
    own = current_app.test_request_context(
        base_url=url_root, headers={PAGE_HEADER: current_language()}
    )
    with current_app.app_context(), own:
        return render_template(template, is_offline=True, google_fonts=False, **values)


def _solo_games() -> list[Game]:
    return [game for game in current_games.values() if game.is_solo]


def _page_of(game: Game, mode: str | None = None) -> str:
    return url_for("plays.play", game_id=game.id, mode=mode)
