"""A wall's own page, the page of a phone that joins it, and its poster."""

from flask import Blueprint, render_template

from app.accounts.login import current_player
from app.core.links import link_document
from app.core.problems import Problem
from app.core.tokens import tokens_match
from app.duels import names as duel_names
from app.walls import codes, controls, hosting, queue, registry
from app.web.context import public_link

pages = Blueprint("walls", __name__)


@pages.get("/walls/<name>")
def wall(name: str) -> str:
    """Shows a wall. Its key comes in the fragment, which no server or proxy ever logs."""
    shown, game = registry.load_wall(name), hosting.queue_game()
    return render_template(
        f"games/{game.id}/wall.html", wall=shown, game=game, max_streak_cap=controls.MAX_STREAK_CAP
    )


@pages.get("/walls/<name>/join/<code>")
def join(name: str, code: str) -> str:
    joined, game = registry.load_wall(name), hosting.queue_game()
    player = current_player()
    visitor = queue.find_visitor(joined, player)
    return render_template(
        f"games/{game.id}/join.html",
        wall=joined,
        code=code,
        code_lasts_ms=codes.lasts_ms(joined, code),
        game=game,
        nickname=duel_names.suggest_name(duel_names.wall_venue(joined.id), player),
        has_joined=visitor and not (visitor.is_dismissed and codes.admits(joined, code)),
    )


@pages.get("/walls/<name>/poster/<code>")
def poster(name: str, code: str) -> str:
    """Shows the poster to whoever has its code already."""
    shown, game = registry.load_wall(name), hosting.queue_game()
    if not tokens_match(code, shown.poster_code):
        raise Problem(404, "no_such_poster", "This poster was replaced or switched off.")
    link = link_document(public_link(codes.join_path(shown, code)))
    return render_template("walls/poster.html", wall=shown, game=game, link=link)
