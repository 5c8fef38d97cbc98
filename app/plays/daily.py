"""The daily challenge: a player's attempts at today's deals."""

from sqlalchemy import select
from typing_extensions import TypedDict

from app.catalogue import GAMES, Game
from app.core.clock import DAY_MS, day_of
from app.core.site import now_ms
from app.db import db
from app.models import Play, Player
from app.rules.contract import Status
from app.scores.streaks import current_streak


class Challenge(TypedDict):
    """One game's challenge. `play`, `status` and `score` are of the caller's ranked attempt."""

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


def entry_name(game: Game, day: str) -> str:
    """Returns the `Play.daily_entry` of a ranked attempt."""
    return f"{day} {game.id}"


def todays_attempt(player: Player, game: Game) -> Play | None:
    """Returns the player's ranked attempt at today's challenge, if they have made one."""
    name = entry_name(game, day_of(now_ms()).isoformat())
    return db.session.scalar(select(Play).filter_by(owner_id=player.id, daily_entry=name))


def today_document(player: Player | None) -> Today:
    challenges: list[Challenge] = []
    for game in GAMES.values():
        if game.daily_mode:
            attempt = todays_attempt(player, game) if player else None
            challenges.append(
                {
                    "game": game.id,
                    "mode": game.daily_mode,
                    "play": attempt.id if attempt else None,
                    "status": attempt.status if attempt else None,
                    "score": attempt.score if attempt else None,
                }
            )
    return {
        "day": day_of(now_ms()).isoformat(),
        "ends_in_ms": DAY_MS - now_ms() % DAY_MS,
        "streak": current_streak(player) if player else 0,
        "challenges": challenges,
    }
