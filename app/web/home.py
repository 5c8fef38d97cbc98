"""The routes that belong to no one feature."""

from flask import Blueprint, Response, render_template
from sqlalchemy import select

from app.accounts.tables import players
from app.catalogue import GAMES
from app.plays import daily, saves
from app.plays.play import Play, find_all, newest_of
from app.plays.tables import plays
from app.scores import profiles
from app.web.context import caller, site

pages = Blueprint("home", __name__)
RECENT_PLAYS_SEARCHED = 30


@pages.get("/")
def home() -> str:
    player = caller()
    return render_template(
        "home.html",
        today=daily.today(site(), player),
        bests=profiles.best_scores(site(), player.id) if player else {},
        unfinished=_to_continue(),
    )


@pages.get("/healthz")
def health() -> dict[str, str]:
    site().db.one(select(players.c.id).limit(1))
    return {"status": "ok"}


@pages.get("/favicon.ico")
def no_favicon() -> Response:
    """Pages name an SVG. This spares the browsers that still ask an error page."""
    return Response(status=204, headers={"Cache-Control": "public, max-age=604800"})


def _to_continue() -> list[Play]:
    """For each game its save, or else its latest unfinished play."""
    player = caller()
    if player is None:
        return []
    begun = newest_of(player.id).where(
        plays.c.status == "playing", plays.c.turn1 > 0, plays.c.daily.is_(None)
    )
    found = [
        *reversed(find_all(site(), begun.limit(RECENT_PLAYS_SEARCHED))),
        *saves.all_of(site(), player),
    ]
    by_game = {play.game: play for play in found if GAMES[play.game].is_solo}
    return sorted(by_game.values(), key=lambda play: -play.updated_ms)
