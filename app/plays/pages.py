"""The pages of games, replays and "Beat this" links."""

from flask import Blueprint, abort, current_app, render_template, request

from app.accounts.login import current_player
from app.catalogue import current_games, find_game
from app.core.problems import Problem
from app.plays import replays, rivals
from app.plays.documents import is_deal_live, rival_document
from app.web.robots import indexable

pages = Blueprint("plays", __name__)


@pages.get("/play/<game_id>")
@indexable
def play(game_id: str) -> str:
    game = find_game(game_id)
    mode = game.page_mode(request.args.get("mode"))
    return render_template(f"{game.page_folder(mode)}/play.html", game=game, page_mode=mode)


@pages.get("/<game_id>", defaults={"page": "index"})
@pages.get("/<game_id>/<page>")
@indexable
def game_page(game_id: str, page: str) -> str:
    """Shows a page that a game brings with it, such as its front page."""
    template = f"games/{game_id}/pages/{page}.html"
    if game_id not in current_games or template not in current_app.jinja_env.list_templates():
        abort(404)
    return render_template(template, game=current_games[game_id])


@pages.get("/replay/<game_id>/<play_id>")
def replay(game_id: str, play_id: str) -> tuple[str, int]:
    try:
        play = replays.load_watchable(play_id, current_player())
    except Problem:
        return _gone(game_id, "replay")
    is_coached = play.is_solo and play.kind != "contest" and not is_deal_live(play)
    is_own = bool(play.seats_of(current_player()))
    shown = {
        "names": replays.player_names(play),
        "is_public": replays.is_public(play),
        "is_own": is_own,
        "page_mode": play.catalogue_entry.page_mode(play.mode),
        "may_fork": is_coached and is_own and play.mode not in play.catalogue_entry.paged_modes,
        # An unfinished play may still be ranked.
        "is_solution": is_coached and play.status != "playing" and "solution" in request.args,
    }
    return render_template(
        "plays/replay.html", game=current_games[play.game], play=play, **shown
    ), 200


@pages.get("/beat/<game_id>/<play_id>")
def beat(game_id: str, play_id: str) -> tuple[str, int]:
    try:
        play = replays.load_beatable(play_id, current_player())
    except Problem:
        return _gone(game_id, "challenge")
    if (rival := rival_document(play.id)) is None:
        return _gone(game_id, "challenge")
    viewer = current_player()
    return render_template(
        "plays/beat.html",
        game=current_games[play.game],
        play=play,
        rival=rival,
        viewer=viewer,
        results=rivals.link_results(play, viewer),
    ), 200


def _gone(game_id: str, kind: str) -> tuple[str, int]:
    """Shows that a play cannot be seen, with a way on to the game that the link names."""
    return render_template("plays/gone.html", game=current_games.get(game_id), kind=kind), 404
