from flask import Blueprint, render_template

from app.catalogue import GAMES
from app.walls import registry
from app.web.context import site

pages = Blueprint("walls", __name__)


@pages.get("/walls/<name>")
def wall(name: str) -> str:
    """The key comes in the fragment, which no server or proxy ever logs."""
    return render_template(
        "walls/wall.html", wall=registry.named(site(), name), game=GAMES["blinks"]
    )


@pages.get("/walls/<name>/join/<code>")
def join(name: str, code: str) -> str:
    wall = registry.named(site(), name)
    return render_template("walls/join.html", wall=wall, code=code, game=GAMES["blinks"])
