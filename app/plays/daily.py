"""The daily challenge: who has made which attempt, and for how many days running."""

from datetime import date, timedelta

from sqlalchemy import select
from typing_extensions import TypedDict

from app.accounts.sessions import Player
from app.catalogue import GAMES, Game
from app.core.clock import DAY_MS, day_of
from app.core.site import Site
from app.plays.play import Play, find_first
from app.plays.tables import plays
from app.rules.contract import Status


class Challenge(TypedDict):
    """`play`, `status` and `score` are those of the caller's ranked attempt, if there is one."""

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
    return f"{day} {game.id}"


def todays_entry(site: Site, player: Player, game: Game) -> Play | None:
    name = entry_name(game, day_of(site.clock()).isoformat())
    return find_first(site, plays.c.owner_id == player.id, plays.c.daily_entry == name)


def is_running(site: Site, day: str | None) -> bool:
    """While it is, that day's deals are kept from other players."""
    return day is not None and day >= day_of(site.clock()).isoformat()


def today(site: Site, player: Player | None) -> Today:
    now_ms = site.clock()
    challenges: list[Challenge] = []
    for game in GAMES.values():
        if game.daily_mode:
            entry = todays_entry(site, player, game) if player else None
            challenges.append(
                {
                    "game": game.id,
                    "mode": game.daily_mode,
                    "play": entry.id if entry else None,
                    "status": entry.status if entry else None,
                    "score": entry.score if entry else None,
                }
            )
    return {
        "day": day_of(now_ms).isoformat(),
        "ends_in_ms": DAY_MS - now_ms % DAY_MS,
        "streak": streak(site, player.id) if player else 0,
        "challenges": challenges,
    }


def streak(site: Site, player_id: int) -> int:
    """Days running with a challenge played to its end. Today does not break it until it is over."""
    finished = select(plays.c.daily).where(
        plays.c.owner_id == player_id,
        plays.c.daily_entry.is_not(None),
        plays.c.status.in_(("won", "lost")),
    )
    days = {date.fromisoformat(row.daily) for row in site.db.all(finished.distinct())}
    day = day_of(site.clock())
    if day not in days:
        day -= timedelta(days=1)
    length = 0
    while day - timedelta(days=length) in days:
        length += 1
    return length
