"""What a profile and the home page say about one player."""

from typing import NamedTuple

from sqlalchemy import func, select

from app.catalogue import GAMES, Game
from app.core.clock import day_of
from app.core.site import Site
from app.plays.play import Play, find_all, newest_of
from app.plays.tables import plays
from app.scores import boards
from app.scores.periods import board_name
from app.scores.tables import results

RECENT_PLAYS = 15
CHARTED_SCORES = 30


class Best(NamedTuple):
    game: Game
    mode: str
    entry: boards.BoardEntry
    progress: list[int]
    """The latest scores, oldest first."""


def best_scores(site: Site, player_id: int) -> dict[str, int]:
    """The highest score in each game, whatever the mode."""
    query = select(results.c.game, func.max(results.c.score)).filter_by(player_id=player_id)
    return {row[0]: row[1] for row in site.db.all(query.group_by(results.c.game))}


def ranked_bests(site: Site, player_id: int) -> list[Best]:
    found = []
    for game in GAMES.values():
        for mode in game.modes:
            board = board_name(game.id, mode, "all", site.clock())
            if entry := boards.own_entry(site, board, player_id):
                latest = (
                    select(results.c.score)
                    .filter_by(player_id=player_id, game=game.id, mode=mode, daily=None)
                    .order_by(results.c.earned_ms.desc())
                    .limit(CHARTED_SCORES)
                )
                progress = [row.score for row in reversed(site.db.all(latest))]
                found.append(Best(game, mode, entry, progress))
    return found


def recent_plays(site: Site, player_id: int, for_owner: bool) -> list[Play]:
    query = newest_of(player_id).where(plays.c.turn1 + plays.c.turn2 > 0)
    if not for_owner:
        day_is_over = plays.c.daily < day_of(site.clock()).isoformat()
        query = query.where(
            plays.c.status != "playing",
            plays.c.unranked.is_(None),
            plays.c.daily.is_(None) | day_is_over,
        )
    return find_all(site, query.limit(RECENT_PLAYS))
