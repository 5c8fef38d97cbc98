"""How a player's scores have gone in each mode, for the profile's charts."""

from collections.abc import Sequence
from statistics import mean
from typing import NamedTuple

from sqlalchemy import func, select

from app.catalogue import Game, current_games
from app.core.site import now_ms
from app.db import db
from app.models import Player, Result
from app.scores import boards
from app.scores.periods import board_name

CHARTED_SCORES = 30
COMPARED_SCORES = 5


class Point(NamedTuple):
    score: int
    earned_ms: int


class Trend(NamedTuple):
    """The latest ranked scores in one mode or variant, or in one game's daily challenges."""

    game: Game
    mode: str | None
    """None for the daily challenges."""
    variant: str
    best: int
    rank: int | None
    """On the all-time leaderboard, where guests and daily challenges have none."""
    points: list[Point]
    """Oldest first."""

    @property
    def compared(self) -> int:
        """How many of the latest scores `average` covers, and `change` sets against as many."""
        return min(COMPARED_SCORES, len(self.points) // 2)

    @property
    def average(self) -> int:
        return round(mean(point.score for point in self.points[-self.compared :]))

    @property
    def change(self) -> int:
        """By how much `average` is above that of the scores before. It needs two scores."""
        earlier = self.points[-2 * self.compared : -self.compared]
        return self.average - round(mean(point.score for point in earlier))


def trends_of(player: Player) -> list[Trend]:
    """Lists a trend for each mode or variant in which an account or guest has a ranked score."""
    found = (
        _trend(player, game, mode, variant)
        for game in current_games.values()
        for mode in (*game.modes, *([None] if game.daily_mode else []))
        for variant in _played_variants(player, game, mode)
    )
    return [trend for trend in found if trend]


def _played_variants(player: Player, game: Game, mode: str | None) -> Sequence[str]:
    """Lists them with the latest played first. A mode that has none has the empty one."""
    if mode not in game.variants:
        return [""]
    played = select(Result.variant).filter_by(player_id=player.id, game=game.id, mode=mode)
    latest_first = func.max(Result.earned_ms).desc()
    return db.session.scalars(played.group_by(Result.variant).order_by(latest_first)).all()


def _trend(player: Player, game: Game, mode: str | None, variant: str) -> Trend | None:
    wanted = (
        Result.player_id == player.id,
        Result.game == game.id,
        Result.mode == (mode or game.daily_mode),
        Result.daily.is_(None) if mode else Result.daily > "",
        *([Result.variant == variant] if variant else []),
    )
    newest_first = (Result.earned_ms if mode else Result.daily).desc()
    latest = select(Result.score, Result.earned_ms).where(*wanted).order_by(newest_first)
    points = [Point(*row) for row in db.session.execute(latest.limit(CHARTED_SCORES))][::-1]
    if not points:
        return None
    board = mode and board_name(game.id, mode, "all", now_ms(), variant)
    if board and (entry := boards.own_entry(board, player)):
        return Trend(game, mode, variant, entry["score"], entry["rank"], points)
    # These are few: a guest's games are limited, and a daily challenge comes once a day.
    best = db.session.scalar(select(func.max(Result.score)).where(*wanted))
    return Trend(game, mode, variant, best or 0, None, points)
