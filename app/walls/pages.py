"""A wall's own page, and the page of a phone that joins it."""

from flask import Blueprint, render_template

from app.walls import hosting, registry

pages = Blueprint("walls", __name__)


@pages.get("/walls/<name>")
def wall(name: str) -> str:
    """Shows a wall. Its key comes in the fragment, which no server or proxy ever logs."""
    shown, game = registry.load_wall(name), hosting.queue_game()
    return render_template(f"games/{game.id}/wall.html", wall=shown, game=game)


@pages.get("/walls/<name>/join/<code>")
def join(name: str, code: str) -> str:
    joined, game = registry.load_wall(name), hosting.queue_game()
    return render_template(f"games/{game.id}/join.html", wall=joined, code=code, game=game)
