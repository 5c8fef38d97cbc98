"""The API for a player's own best scores, which a game's page shows beside the score."""

from sqlalchemy import func, select
from typing_extensions import TypedDict

from app.accounts.login import current_player
from app.catalogue import find_game
from app.db import db
from app.models import Result
from app.web.api import api_blueprint, returns

api = api_blueprint("bests")


class Bests(TypedDict):
    """The best ranked score in each mode that has one. Daily challenges are left out."""

    bests: dict[str, int]


@api.get("/games/<game>/bests")
@returns(Bests)
def get_bests(game: str) -> Bests:
    """Get the caller's best scores in a game, whether guest or account."""
    found, player = find_game(game), current_player()
    if player is None:
        return {"bests": {}}
    rows = db.session.execute(
        select(Result.mode, func.max(Result.score))
        .filter_by(player_id=player.id, game=found.id, daily=None)
        .group_by(Result.mode)
    )
    return {"bests": dict(rows.all())}
