"""What a profile and the home page say about one player."""

from collections.abc import Sequence
from typing import NamedTuple

from sqlalchemy import func, select

from app.catalogue import GAMES, Game
from app.core.clock import day_of
from app.core.site import now_ms
from app.db import db
from app.models import Play, Player, Result
from app.plays import saves
from app.scores import boards
from app.scores.periods import board_name

RECENT_PLAYS = 15
RECENT_PLAYS_SEARCHED = 30
CHARTED_SCORES = 30


class RankedBest(NamedTuple):
    game: Game
    mode: str
    entry: boards.BoardEntry
    latest_scores: list[int]
    """Oldest first."""


def best_scores(player: Player) -> dict[str, int]:
    """Returns the highest score in each game, whatever the mode."""
    query = select(Result.game, func.max(Result.score)).filter_by(player_id=player.id)
    return dict(db.session.execute(query.group_by(Result.game)).all())


def ranked_bests(account: Player) -> list[RankedBest]:
    """Lists the account's place on each all-time leaderboard that it is on."""
    found = []
    for game in GAMES.values():
        for mode in game.modes:
            if entry := boards.own_entry(board_name(game.id, mode, "all", now_ms()), account):
                latest = db.session.scalars(
                    select(Result.score)
                    .filter_by(player_id=account.id, game=game.id, mode=mode, daily=None)
                    .order_by(Result.earned_ms.desc())
                    .limit(CHARTED_SCORES)
                )
                found.append(RankedBest(game, mode, entry, list(latest)[::-1]))
    return found


def recent_plays(account: Player, for_owner: bool) -> Sequence[Play]:
    """Lists the latest plays. Others see only the finished, ranked ones with a public replay."""
    query = Play.newest_of(account.id).where(Play.turn1 + Play.turn2 > 0)
    if not for_owner:
        day_is_over = Play.daily < day_of(now_ms()).isoformat()
        query = query.where(
            Play.status != "playing", Play.unranked.is_(None), Play.daily.is_(None) | day_is_over
        )
    return db.session.scalars(query.limit(RECENT_PLAYS)).all()


def plays_to_continue(player: Player) -> list[Play]:
    """Lists, for each solo game, its save or else its latest unfinished play."""
    begun = Play.newest_of(player.id).where(
        Play.status == "playing", Play.turn1 > 0, Play.daily.is_(None)
    )
    found = [
        *reversed(db.session.scalars(begun.limit(RECENT_PLAYS_SEARCHED)).all()),
        *saves.list_saves(player),
    ]
    by_game = {play.game: play for play in found if play.is_solo}
    return sorted(by_game.values(), key=lambda play: -play.updated_ms)
