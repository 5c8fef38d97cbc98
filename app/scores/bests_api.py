"""The API for a player's own best scores, which a game's page shows beside the score."""

from typing import NotRequired

from sqlalchemy import func, select
from typing_extensions import TypedDict

from app.accounts.login import current_player
from app.catalogue import find_game
from app.db import db
from app.models import Result
from app.web.api import api_blueprint, returns

api = api_blueprint("bests")


class Bests(TypedDict):
    """The best ranked score in each mode that has one. Daily challenges are left out.

    `variants` has the best of each variant, for the modes that have them.
    """

    bests: dict[str, int]
    variants: NotRequired[dict[str, dict[str, int]]]


@api.get("/games/<game>/bests")
@returns(Bests)
def get_bests(game: str) -> Bests:
    """Get the caller's best scores in a game, whether guest or account."""
    found, player = find_game(game), current_player()
    document: Bests = {"bests": {}}
    if player is None:
        return document
    for mode, variant, score in db.session.execute(
        select(Result.mode, Result.variant, func.max(Result.score))
        .filter_by(player_id=player.id, game=found.id, daily=None)
        .group_by(Result.mode, Result.variant)
    ):
        document["bests"][mode] = max(score, document["bests"].get(mode, 0))
        if variant:
            document.setdefault("variants", {}).setdefault(mode, {})[variant] = score
    return document
