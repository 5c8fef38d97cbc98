"""The daily challenges: a player's attempts at one day's deals, and how the day went."""

from collections import Counter
from datetime import date

from sqlalchemy import select
from typing_extensions import TypedDict

from app.catalogue import Game, current_games
from app.core.calendar import ONE_DAY
from app.core.i18n import gettext, ngettext, translate
from app.core.site import current_site, now_ms
from app.db import db
from app.models import Play, Player
from app.rules.contract import Status
from app.scores.goals import counts_in
from app.scores.periods import challenge_day, is_daily_open
from app.scores.streaks import current_streak

LIT_WINDOW, DARK_WINDOW = "\N{LARGE YELLOW SQUARE}", "\N{BLACK LARGE SQUARE}"


class Challenge(TypedDict):
    """One game's challenge. `play`, `status` and `score` are of the caller's ranked attempt.

    A score that was removed is null. An attempt that cannot be opened any more is `over`, with no
    `play`.
    """

    game: str
    title: str
    mode: str
    play: str | None
    status: Status | None
    score: int | None


class Today(TypedDict):
    """The challenges of today, or of a past day. `summary` is a few lines to share."""

    day: str
    ends_in_ms: int
    streak: int
    challenges: list[Challenge]
    summary: str


def daily_games() -> list[Game]:
    return [game for game in current_games.values() if game.daily_mode]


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


def count_done(player: Player | None, first: date, last: date) -> Counter[str | None]:
    """Counts the challenges that the player has ended on each day from `first` to `last`."""
    if player is None:
        return Counter()
    ended = select(Play.daily).where(
        Play.attempts_between(player.id, first, last),
        Play.game.in_([game.id for game in daily_games()]),
        Play.status != "playing",
    )
    return Counter(db.session.scalars(ended))


def is_done(challenge: Challenge) -> bool:
    return challenge["status"] not in (None, "playing")


def challenges_of(player: Player | None, day: date) -> list[Challenge]:
    attempts = find_attempts(player, day)
    return [_challenge(game, attempts.get(game.id)) for game in daily_games()]


def day_document(player: Player | None, day: date) -> Today:
    challenges = challenges_of(player, day)
    streak = current_streak(player) if player else 0
    return {
        "day": str(day),
        "ends_in_ms": max(0, current_site.calendar.start_of(day + ONE_DAY) - now_ms()),
        "streak": streak,
        "challenges": challenges,
        "summary": _summary(day, challenges, streak if is_daily_open(str(day)) else 0),
    }


def _challenge(game: Game, attempt: Play | None) -> Challenge:
    challenge: Challenge = {
        "game": game.id,
        "title": translate(game.title),
        "mode": game.resolve_mode(game.daily_mode),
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


def _summary(day: date, challenges: list[Challenge], streak: int) -> str:
    """Writes a line for each challenge that is done, with a lit window for each goal it reached."""
    lines = [gettext("{site} daily, {day}", site=current_site.settings.site_name, day=str(day))]
    for challenge in filter(is_done, challenges):
        game, score = current_games[challenge["game"]], challenge["score"]
        if score is not None:
            windows = "".join(
                LIT_WINDOW if score >= goal.score else DARK_WINDOW
                for goal in game.goals
                if counts_in(goal, game, challenge["mode"])
            )
            lines.append(f"{translate(game.title)}: {game.format_score(score)} {windows}".rstrip())
    if streak:
        lines.append(ngettext("Streak: {count} day", "Streak: {count} days", streak))
    return "\n".join(lines)
