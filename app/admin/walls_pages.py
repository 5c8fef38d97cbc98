"""The pages that list the site's walls, and operate one."""

from flask import Blueprint, redirect, request, session, url_for
from werkzeug.wrappers import Response
from wtforms import SelectChoice

from app.accounts.login import current_account
from app.admin import walls
from app.admin.forms import ID, NewWallForm, WallRulesForm, done
from app.db import transactional
from app.rules.messages import Message
from app.walls import controls, offer, registry
from app.web.forms import handle_form

pages = Blueprint("walls", __name__, url_prefix="/walls")


@pages.route("", methods=["GET", "POST"])
def index() -> Response:
    """Lists the walls. A POST adds one."""
    form = NewWallForm()

    def add() -> Response:
        name = form.name.data.strip()
        return _show_key(name, walls.add(current_account(), name))

    listed = [(wall, controls.status(wall)) for wall in registry.list_walls()]
    return handle_form(form, add, "admin/walls.html", listed=listed)


@pages.route("/<name>", methods=["GET", "POST"])
def show(name: str) -> Response:
    """Shows a wall's controls. A POST sets its games, its opening hours and its limits."""
    wall = registry.load_wall(name)
    stored = {"max_streak": wall.max_streak, "opens": wall.opens_at, "closes": wall.closes_at}
    games = {"games": [game.id for game in offer.games_at(wall)], "turn_seconds": wall.turn_seconds}
    form = WallRulesForm(data=None if request.method == "POST" else stored | games)
    form.games.choices = [SelectChoice(game.id, game.title) for game in offer.possible_games()]

    @transactional
    def save() -> Response:
        hours = (form.opens.data or "", form.closes.data or "")
        walls.set_rules(current_account(), wall, form.max_streak.data, *hours)
        if form.turn_seconds.data:
            walls.set_games(current_account(), wall, form.games.data or [], form.turn_seconds.data)
        return _done(Message("Saved."), name)

    key_for, key = session.pop("wall_key", (None, None))
    shown = {"wall": wall, "status": controls.status(wall), "key": key if key_for == name else None}
    return handle_form(form, save, "admin/wall.html", **shown)


@pages.post("/<name>/pause", defaults={"paused": True})
@pages.post("/<name>/resume", defaults={"paused": False})
def set_paused(name: str, paused: bool) -> Response:
    walls.set_paused(current_account(), registry.load_wall(name), paused)
    return _done(
        Message("Paused. A running match is played out.") if paused else Message("Resumed."), name
    )


@pages.post("/<name>/black-out", defaults={"blacked_out": True})
@pages.post("/<name>/light", defaults={"blacked_out": False})
def set_blacked_out(name: str, blacked_out: bool) -> Response:
    walls.set_blacked_out(current_account(), registry.load_wall(name), blacked_out)
    return _done(
        Message("The lamps are dark.") if blacked_out else Message("The blackout is over."), name
    )


@pages.post(f"/<name>/people/<{ID}:player_id>/skip", defaults={"remove_name": False})
@pages.post(f"/<name>/people/<{ID}:player_id>/remove", defaults={"remove_name": True})
def skip_player(name: str, player_id: int, remove_name: bool) -> Response:
    walls.skip_player(current_account(), registry.load_wall(name), player_id, remove_name)
    return _done(
        Message("Removed, with their nickname.") if remove_name else Message("Skipped."), name
    )


@pages.post("/<name>/poster/<any(on, off):state>")
def set_poster(name: str, state: str) -> Response:
    wall, wanted = registry.load_wall(name), state == "on"
    if wanted != bool(wall.poster_code):
        walls.set_poster(current_account(), wall, wanted)
    return _done(
        Message("The poster is ready to print.")
        if wanted
        else Message("Its posters no longer work."),
        name,
    )


@pages.post("/<name>/rekey")
def replace_key(name: str) -> Response:
    return _show_key(name, walls.replace_key(current_account(), registry.load_wall(name)))


@pages.post("/<name>/remove")
def remove(name: str) -> Response:
    walls.remove(current_account(), registry.load_wall(name))
    return done(Message("Removed {name}.", name=name), url_for(".index"))


def _done(message: str, name: str) -> Response:
    return done(message, url_for(".show", name=name))


def _show_key(name: str, key: str) -> Response:
    session["wall_key"] = (name, key)
    return redirect(url_for(".show", name=name), 303)
