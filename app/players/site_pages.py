"""The pages about the site itself: what it stores, and who runs it."""

import re

from flask import Blueprint, abort, redirect, render_template
from werkzeug.wrappers import Response

from app.accounts.sessions import LIFETIME_DAYS
from app.catalogue import current_games
from app.core import limits, retention
from app.core.site import current_site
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


@pages.get("/imprint")
def imprint() -> Response | str:
    """Shows the imprint, or leads to it if the setting is a web address."""
    if not (text := current_site.settings.imprint):
        abort(404)
    if re.fullmatch(r"https?://\S+", text):
        return redirect(text)
    return render_template("site/imprint.html")
