"""The pages about the site itself: what it stores, who runs it, and its language."""

import re

from flask import Blueprint, abort, redirect, render_template, request
from werkzeug.wrappers import Response

from app.accounts import languages
from app.accounts.sessions import LIFETIME_DAYS
from app.catalogue import current_games
from app.core import limits, retention
from app.core.i18n import gettext
from app.core.problems import invalid
from app.core.site import current_site
from app.players.access_forms import next_path
from app.web.robots import indexable

pages = Blueprint("site", __name__)


@pages.get("/privacy")
@indexable
def privacy() -> str:
    """Says what is stored, who sees it and for how long, by the settings in effect."""
    allowed = current_site.throttle.allowed
    return render_template(
        "site/privacy.html",
        retention=retention,
        room_days=allowed(limits.ROOM_LIFETIME_DAYS),
        kept_room_days=allowed(limits.KEPT_ROOM_LIFETIME_DAYS),
        log_in_days=LIFETIME_DAYS,
        takes_pictures=any(game.takes_picture for game in current_games.values()),
        takes_songs=any(game.song_mode for game in current_games.values()),
    )


@pages.post("/language")
def choose_language() -> Response:
    """Stores the player's language, and goes back to the page that they were on."""
    if (language := languages.find_language(request.form.get("language"))) is None:
        raise invalid("language", gettext("This site does not have that language."))
    response = redirect(next_path(), 303)
    languages.store_choice(language, response)
    return response


@pages.get("/imprint")
def imprint() -> Response | str:
    """Shows the imprint, or leads to it if the setting is a web address."""
    if not (text := current_site.settings.imprint):
        abort(404)
    if re.fullmatch(r"https?://\S+", text):
        return redirect(text)
    return render_template("site/imprint.html")
