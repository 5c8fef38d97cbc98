"""The daily challenge: a player's attempts at the deals that are still open."""

from datetime import date

from sqlalchemy import select
from typing_extensions import TypedDict

from app.catalogue import Game, current_games
from app.core.calendar import ONE_DAY
from app.core.site import current_site, now_ms
from app.db import db
from app.models import Play, Player
from app.rules.contract import Status
from app.scores.periods import challenge_day, is_daily_open
from app.scores.streaks import current_streak


class Challenge(TypedDict):
    """One game's challenge. `play`, `status` and `score` are of the caller's ranked attempt.

    A score that was removed is null. An attempt that cannot be opened any more is `over`, with no
    `play`.
    """

    game: str
    mode: str
    play: str | None
    status: Status | None
    score: int | None


class Today(TypedDict):
    day: str
    ends_in_ms: int
    streak: int
    challenges: list[Challenge]


def entry_name(game: Game, day: date) -> str:
    """Returns the `Play.daily_entry` of a ranked attempt."""
    return f"{day} {game.id}"


def find_attempts(player: Player | None, day: date) -> dict[str, Play]:
    """Returns the player's ranked attempts at a day's challenges, by game."""
    if player is None:
        return {}
    names = [entry_name(game, day) for game in current_games.values()]
    attempts = select(Play).where(Play.owner_id == player.id, Play.daily_entry.in_(names))
    return {play.game: play for play in db.session.scalars(attempts)}


def unfinished_from_yesterday(player: Player | None) -> list[Play]:
    """Lists the attempts at yesterday's challenges that can still be finished for a rank."""
    yesterday = challenge_day() - ONE_DAY
    attempts = find_attempts(player, yesterday) if is_daily_open(str(yesterday)) else {}
    return [play for play in attempts.values() if play.status == "playing" and not play.is_retired]


def today_document(player: Player | None) -> Today:
    day = challenge_day()
    attempts = find_attempts(player, day)
    return {
        "day": str(day),
        "ends_in_ms": current_site.calendar.start_of(day + ONE_DAY) - now_ms(),
        "streak": current_streak(player) if player else 0,
        "challenges": [
            _challenge(game.id, game.daily_mode, attempts.get(game.id))
            for game in current_games.values()
            if game.daily_mode
        ],
    }


def _challenge(game_id: str, mode: str, attempt: Play | None) -> Challenge:
    challenge: Challenge = {
        "game": game_id,
        "mode": mode,
        "play": None,
        "status": None,
        "score": None,
    }
    if attempt is None:
        return challenge
    challenge["score"] = None if attempt.unranked == "removed" else attempt.score
    if attempt.is_retired:
        challenge["status"] = "over"
    else:
        challenge["play"], challenge["status"] = attempt.id, attempt.status
    return challenge
