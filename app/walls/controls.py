"""The operator's controls of a wall. Each is safe to repeat, and leaves who may to its caller."""

from sqlalchemy import update
from typing_extensions import TypedDict

from app.core.problems import invalid
from app.core.site import current_site
from app.db import db, transactional
from app.db.pubsub import publish
from app.duels import names as duel_names
from app.models import Wall
from app.models.walls import wall_topic
from app.rules.messages import Message
from app.walls import bridges, evening, hosting, hours, offer, registry, seating

MAX_STREAK_CAP = 99
MIN_TURN_SECONDS = 30
MAX_TURN_SECONDS = 3_600


class OpeningHours(TypedDict):
    """Times of day as `HH:MM`, in the site's time zone."""

    opens: str
    closes: str


class WallPerson(TypedDict):
    """Somebody in a `seat`, or in the queue. `id` names them to skip. The mats have no `name`."""

    id: int
    name: str | None
    seat: int | None
    is_away: bool


class Controls(TypedDict):
    """How a wall stands. `people` lists the seated, and then the queue in order.

    `departed` lists those who have left, and whose names are still among tonight's best. `games`
    are the ids of those on offer.
    """

    state: hours.WallState
    paused: bool
    blacked_out: bool
    max_streak: int | None
    hours: OpeningHours | None
    timezone: str
    games: list[str]
    turn_seconds: int
    bridge_connected: bool
    people: list[WallPerson]
    departed: list[WallPerson]


def status(wall: Wall) -> Controls:
    """Returns a wall's settings as they are stored now, its bridge, and who is there."""
    wall = registry.find_wall(wall.id) or wall
    play, attendance = hosting.advance(wall)
    names = evening.load_names(wall, play)
    seats = {holder: seat for seat, holder in enumerate(seating.seated(play), start=1) if holder}
    here = (*seats, *seating.without_seat(play, attendance.kept))
    games = offer.games_at(wall)
    best = {
        player_id: score
        for game in {each.id for each in (*games, evening.best_game(wall, play)) if each}
        for player_id, score in evening.load_best(wall, game).items()
    }
    opens, closes = wall.opens_at, wall.closes_at
    return {
        "state": hours.state_of(wall),
        "paused": bool(wall.is_paused),
        "blacked_out": bool(wall.is_blacked_out),
        "max_streak": wall.max_streak,
        "hours": {"opens": opens, "closes": closes} if opens and closes else None,
        "timezone": current_site.settings.timezone,
        "games": [game.id for game in games],
        "turn_seconds": wall.turn_seconds,
        "bridge_connected": bridges.is_connected(wall),
        "people": [
            {
                "id": each,
                "name": names.get(each),
                "seat": seats.get(each),
                "is_away": each in attendance.absent,
            }
            for each in here
        ],
        "departed": [
            {"id": each, "name": score["name"], "seat": None, "is_away": True}
            for each, score in best.items()
            if score["name"] and each not in here
        ],
    }


def set_paused(wall: Wall, paused: bool) -> None:
    """While paused, a running match is played out and no other starts. The queue is kept."""
    _store(wall, is_paused=paused)


def set_blacked_out(wall: Wall, blacked_out: bool) -> None:
    """Darkens the lamps at once, and ends a running match with no winner. The queue is kept."""
    _store(wall, is_blacked_out=blacked_out)
    hosting.advance(registry.find_wall(wall.id) or wall)


def set_max_streak(wall: Wall, wins: int | None) -> None:
    """Has a winner make way for the queue after this many wins in a row, or with None never."""
    if wins is not None and not 1 <= wins <= MAX_STREAK_CAP:
        raise invalid(
            "max_streak",
            Message("A streak can be capped at 1 to {most} wins.", most=MAX_STREAK_CAP),
        )
    _store(wall, max_streak=wins)


def set_games(wall: Wall, game_ids: list[str]) -> None:
    """Sets the games on offer. A turn or a match that is under way is played out."""
    possible = [game.id for game in offer.possible_games()]
    if not game_ids:
        raise invalid("games", Message("A wall needs at least one game."))
    if not set(game_ids) <= set(possible):
        raise invalid(
            "games",
            Message("A wall can offer these games: {possible}.", possible=", ".join(possible)),
        )
    _store(wall, games=" ".join(each for each in possible if each in game_ids))


def set_turn_seconds(wall: Wall, seconds: int) -> None:
    """Sets how long a turn lasts while others wait. A clock that is running stays as it is."""
    if not MIN_TURN_SECONDS <= seconds <= MAX_TURN_SECONDS:
        detail = Message(
            "A turn lasts from {least} to {most} seconds.",
            least=MIN_TURN_SECONDS,
            most=MAX_TURN_SECONDS,
        )
        raise invalid("turn_seconds", detail)
    _store(wall, turn_seconds=seconds)


def set_hours(wall: Wall, opens: str | None, closes: str | None) -> None:
    """Sets the daily opening hours, which may span midnight. With neither, it is always open."""
    if bool(opens) != bool(closes):
        raise invalid(
            "hours", Message("Opening hours need both a time to open and a time to close.")
        )
    opens_at = hours.parse_time(opens, "opens") if opens else None
    closes_at = hours.parse_time(closes, "closes") if closes else None
    if opens_at and opens_at == closes_at:
        raise invalid("hours", Message("A wall cannot open and close at the same time."))
    _store(wall, opens_at=opens_at, closes_at=closes_at)


def skip_player(wall: Wall, player_id: int, remove_name: bool = False) -> None:
    """Takes somebody out of their seat and the queue. They may join again.

    `remove_name` also takes their nickname off the screen, and them off the evening's best.
    """
    hosting.leave_wall(wall, player_id)
    if remove_name:
        _remove_name(wall, player_id)


@transactional
def _remove_name(wall: Wall, player_id: int) -> None:
    duel_names.remove_name(duel_names.wall_venue(wall.id), player_id)
    publish(wall_topic(wall.id))


@transactional
def _store(wall: Wall, **values: object) -> None:
    db.session.execute(update(Wall).filter_by(id=wall.id).values(values))
    publish(wall_topic(wall.id))
