"""What a profile and the home page say about one player."""

from collections.abc import Sequence
from datetime import date
from typing import NamedTuple

from sqlalchemy import func, select

from app.catalogue import Game, current_games
from app.core.site import current_site
from app.db import db
from app.models import Play, Player, Result
from app.plays import daily, saves
from app.scores import boards
from app.scores.periods import daily_board_name, is_daily_open

RECENT_PLAYS = 15
RECENT_CHALLENGES = 5


class ChallengeResult(NamedTuple):
    game: Game
    day: str
    entry: boards.BoardEntry


class Rank(NamedTuple):
    rank: int
    players: int
    game: Game


class DayInShort(NamedTuple):
    day: date
    done: int
    best_rank: Rank | None
    """Among the boards that have somebody else on them."""


def day_in_short(player: Player, day: date) -> DayInShort | None:
    """Says how a day's challenges ended for a player, unless they had not come yet."""
    done = [each["game"] for each in daily.challenges_of(player, day) if daily.is_done(each)]
    if not done and current_site.calendar.day_of(player.created_ms) > day:
        return None
    ranks = [
        Rank(entry["rank"], players, current_games[game])
        for game in done
        if (entry := boards.own_entry(board := daily_board_name(game, str(day)), player))
        and (players := boards.count_entries(board)) > 1
    ]
    best = min(ranks, key=lambda each: (each.rank, -each.players), default=None)
    return DayInShort(day, len(done), best)


def best_scores(player: Player) -> dict[str, int]:
    """Returns the highest score in each game, whatever the mode."""
    highest = [
        select(func.max(Result.score)).filter_by(player_id=player.id, game=game).scalar_subquery()
        for game in current_games
    ]
    scores = db.session.execute(select(*highest)).one()
    return {
        game: score for game, score in zip(current_games, scores, strict=True) if score is not None
    }


def recent_challenges(account: Player) -> list[ChallengeResult]:
    """Lists the account's ranks in its latest daily challenges."""
    latest = (
        select(Play)
        .where(Play.owner_id == account.id, Play.daily_entry > "", Play.game.in_(current_games))
        .where(select(Result).where(Result.play_id == Play.id).exists())
        .order_by(Play.daily_entry.desc())
    )
    return [
        ChallengeResult(play.catalogue_entry, play.daily, entry)
        for play in db.session.scalars(latest.limit(RECENT_CHALLENGES))
        if play.daily
        and (entry := boards.own_entry(daily_board_name(play.game, play.daily), account))
    ]


def recent_plays(account: Player, for_owner: bool) -> Sequence[Play]:
    """Lists the latest plays. Others see only the finished, ranked ones with a public replay."""
    wanted = [Play.has_moves()]
    if not for_owner:
        wanted += [Play.status != "playing", Play.ranked()]
    plays = db.session.scalars(Play.newest_of(account.id, RECENT_PLAYS, *wanted))
    return [play for play in plays if for_owner or not is_daily_open(play.daily)]


def plays_to_continue(player: Player) -> list[Play]:
    """Lists the newest unfinished play of each game. Daily challenges are listed elsewhere."""
    newest = (
        db.session.scalar(saves.select_unfinished(player, game).filter_by(daily=None).limit(1))
        for game in current_games.values()
        if game.is_solo
    )
    return sorted(filter(None, newest), key=lambda play: -play.updated_ms)
