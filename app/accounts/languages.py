"""Chooses a request's language: the player's own, then the browser's, then the site's."""

import functools
from collections.abc import Iterator
from contextlib import suppress

from babel import Locale
from flask import Flask, current_app, g, request
from flask_babel import Babel
from sqlalchemy import update
from werkzeug.wrappers import Response

from app.accounts.cookies import COOKIE_SECONDS
from app.accounts.login import current_player
from app.core.setting_values import SetupError
from app.core.settings import Settings
from app.core.site import current_site
from app.core.translations import Translations
from app.db import execute_write
from app.db.database import StorageUnavailable
from app.models import Player
from app.web.api import is_api_request
from app.web.context import cookie_path, is_https

COOKIE = "afterglow_language"
PAGE_HEADER = "Afterglow-Language"
"""A page's script names the page's language, so that answering it takes no query."""
_parse = functools.cache(Locale.parse)


def init_app(app: Flask, settings: Settings) -> None:
    add_ons = [game.folder / "translations" for game in app.extensions["games"].values()]
    found = app.extensions["translations"] = Translations(
        settings.data_dir / "translations", add_ons
    )
    if settings.language not in found.languages:
        raise SetupError(f"AFTERGLOW_LANGUAGE must be one of these: {', '.join(found.languages)}.")
    Babel(app, configure_jinja=False, locale_selector=lambda: _parse(_choose()))
    app.jinja_env.globals.update(language_names=functools.cache(lambda: _names(found.languages)))


def find_language(tag: str | None) -> str | None:
    """Returns the site's language for a tag such as `de-AT`, if it has one."""
    known = {name.lower(): name for name in current_app.extensions["translations"].languages}
    wanted = (tag or "").lower().replace("-", "_")
    found: str | None = known.get(wanted) or known.get(wanted.partition("_")[0])
    return found


def chosen_in_browser() -> str | None:
    return find_language(request.cookies.get(COOKIE))


def store_choice(language: str, response: Response) -> None:
    """Keeps a choice with the account, or else with the browser, which others may use next."""
    if (player := current_player()) and player.is_authenticated:
        execute_write(update(Player).filter_by(id=player.id).values(language=language))
    else:
        response.set_cookie(
            COOKIE,
            language,
            COOKIE_SECONDS,
            secure=is_https(),
            httponly=True,
            path=cookie_path(),
            samesite="Lax",
        )


def _choose() -> str:
    return next(filter(None, map(find_language, _wishes())), current_site.settings.language)


def _wishes() -> Iterator[str | None]:
    yield request.headers.get(PAGE_HEADER)
    if request.endpoint in ("static", "offline.manifest", "offline.service_worker"):
        yield request.args.get("language")  # What is cached depends on its URL alone.
        return
    with suppress(StorageUnavailable):
        # The API may be in the middle of a transaction, or of finding its player.
        player = g.get("_login_user") if is_api_request() else current_player()
        yield vars(player).get("language") if player else None
    yield request.cookies.get(COOKIE)
    yield from (tag for tag, quality in request.accept_languages if quality)


def _names(languages: tuple[str, ...]) -> dict[str, str]:
    """Returns what each language calls itself."""
    names = {language: _parse(language).display_name or language for language in languages}
    return {language: name[0].upper() + name[1:] for language, name in names.items()}
