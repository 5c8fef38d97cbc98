"""How a player's scores have gone in each mode, for the profile's charts."""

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
    """The latest ranked scores in one mode, or in one game's daily challenges."""

    game: Game
    mode: str | None
    """None for the daily challenges."""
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
    """Lists a trend for each mode in which the player, account or guest, has a ranked score."""
    found = (
        _trend(player, game, mode)
        for game in current_games.values()
        for mode in (*game.modes, *([None] if game.daily_mode else []))
    )
    return [trend for trend in found if trend]


def _trend(player: Player, game: Game, mode: str | None) -> Trend | None:
    wanted = (
        Result.player_id == player.id,
        Result.game == game.id,
        Result.mode == (mode or game.daily_mode),
        Result.daily.is_(None) if mode else Result.daily > "",
    )
    newest_first = (Result.earned_ms if mode else Result.daily).desc()
    latest = select(Result.score, Result.earned_ms).where(*wanted).order_by(newest_first)
    points = [Point(*row) for row in db.session.execute(latest.limit(CHARTED_SCORES))][::-1]
    if not points:
        return None
    if mode and (entry := boards.own_entry(board_name(game.id, mode, "all", now_ms()), player)):
        return Trend(game, mode, entry["score"], entry["rank"], points)
    # These are few: a guest's games are limited, and a daily challenge comes once a day.
    best = db.session.scalar(select(func.max(Result.score)).where(*wanted))
    return Trend(game, mode, best or 0, None, points)
