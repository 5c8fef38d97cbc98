"""A wall's own page, the page of a phone that joins it, and its poster."""

from flask import Blueprint, render_template, request

from app.accounts.login import current_player
from app.core.links import link_document
from app.core.problems import Problem
from app.core.tokens import tokens_match
from app.duels import names as duel_names
from app.rules.messages import Message
from app.walls import codes, controls, offer, queue, registry
from app.web.context import public_link

pages = Blueprint("walls", __name__)


@pages.get("/walls/<name>")
def wall(name: str) -> str:
    """Shows a wall. Its key comes in the fragment, which no server or proxy ever logs."""
    shown = registry.load_wall(name)
    offered = offer.games_at(shown)
    duel = next((game for game in offered if not game.is_solo), None)
    return render_template(
        f"games/{duel.id}/wall.html" if duel else "walls/screen.html",
        wall=shown,
        game=duel,
        offered=offered,
        possible_games=offer.possible_games(),
        controls=controls,
    )


@pages.get("/walls/<name>/join/<code>")
def join(name: str, code: str) -> str:
    """Lets a phone pick a game and queue. A duel has a page of its own, with its controller."""
    joined, player = registry.load_wall(name), current_player()
    offered = offer.games_at(joined)
    is_duel_wanted = len(offered) == 1 or "duel" in request.args
    duel = next((game for game in offered if is_duel_wanted and not game.is_solo), None)
    visitor = queue.find_visitor(joined, player)
    return render_template(
        f"games/{duel.id}/join.html" if duel else "walls/join.html",
        wall=joined,
        code=code,
        code_lasts_ms=codes.lasts_ms(joined, code),
        game=duel,
        offered=offered,
        picked=visitor and visitor.game,
        nickname=duel_names.suggest_name(duel_names.wall_venue(joined.id), player),
        has_joined=visitor and not (visitor.is_dismissed and codes.admits(joined, code)),
    )


@pages.get("/walls/<name>/poster/<code>")
def poster(name: str, code: str) -> str:
    """Shows the poster to whoever has its code already."""
    shown = registry.load_wall(name)
    if not tokens_match(code, shown.poster_code):
        raise Problem(404, "no_such_poster", Message("This poster was replaced or switched off."))
    link = link_document(public_link(codes.join_path(shown, code)))
    return render_template(
        "walls/poster.html", wall=shown, offered=offer.games_at(shown), link=link
    )
