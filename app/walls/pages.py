"""A wall's own page, and the page of a phone that joins it."""

from flask import Blueprint, render_template

from app.walls import hosting, registry

pages = Blueprint("walls", __name__)


@pages.get("/walls/<name>")
def wall(name: str) -> str:
    """Shows a wall. Its key comes in the fragment, which no server or proxy ever logs."""
    shown = registry.load_wall(name)
    return render_template("walls/wall.html", wall=shown, game=hosting.queue_game())


@pages.get("/walls/<name>/join/<code>")
def join(name: str, code: str) -> str:
    joined = registry.load_wall(name)
    return render_template("walls/join.html", wall=joined, code=code, game=hosting.queue_game())
