from flask import Blueprint, abort, current_app, render_template

from app.catalogue import GAMES, find_game
from app.core.problems import Problem
from app.plays import replays
from app.plays.documents import rival_document
from app.web.context import caller, site

pages = Blueprint("plays", __name__)


@pages.get("/play/<game_id>")
def play(game_id: str) -> str:
    game = find_game(game_id)
    return render_template(f"games/{game.id}/play.html", game=game)


@pages.get("/<game_id>", defaults={"page": "index"})
@pages.get("/<game_id>/<page>")
def game_page(game_id: str, page: str) -> str:
    """A game may bring pages of its own, such as a front page."""
    template = f"games/{game_id}/pages/{page}.html"
    if game_id not in GAMES or template not in current_app.jinja_env.list_templates():
        abort(404)
    return render_template(template, game=GAMES[game_id])


@pages.get("/replay/<game_id>/<play_id>")
def replay(game_id: str, play_id: str) -> tuple[str, int]:
    try:
        play = replays.watchable(site(), play_id, caller())
    except Problem:
        return _gone(game_id, "replay")
    names = replays.player_names(site(), play)
    return render_template("plays/replay.html", game=GAMES[play.game], play=play, names=names), 200


@pages.get("/beat/<game_id>/<play_id>")
def beat(game_id: str, play_id: str) -> tuple[str, int]:
    try:
        play = replays.beatable(site(), play_id, caller())
    except Problem:
        return _gone(game_id, "challenge")
    rival = rival_document(site(), play.id)
    return render_template("plays/beat.html", game=GAMES[play.game], play=play, rival=rival), 200


def _gone(game_id: str, kind: str) -> tuple[str, int]:
    """The link names its game, so that this page can lead on when the play is no more."""
    return render_template("plays/gone.html", game=GAMES.get(game_id), kind=kind), 404
