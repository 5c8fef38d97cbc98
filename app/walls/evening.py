"""What a wall's big screen says: who plays, who is next, and who has done best tonight."""

from collections.abc import Mapping
from typing import Any

from sqlalchemy import bindparam, select
from typing_extensions import TypedDict

from app.catalogue import Game
from app.core.site import now_ms
from app.db.fast import Prepared
from app.duels.names import wall_venue
from app.models import DuelName, Play, Player, Result, Visitor, Wall, WallMatch
from app.walls import hours, offer, seating, turns
from app.walls.queue import Attendance

NEXT_SHOWN = 5
AWAY_SHOWN = 2
"""People who have walked off must not hide who is really next."""
BEST_SHOWN = 5

SELECT_NAMES = Prepared(
    select(DuelName.player_id, DuelName.nickname)
    .where(DuelName.venue == bindparam("venue"), DuelName.expires_ms > bindparam("now_ms"))
    .where(
        DuelName.player_id.in_(
            select(Visitor.player_id).where(Visitor.wall_id == bindparam("wall_id"))
        )
        | (DuelName.player_id == bindparam("seat1_id"))
        | (DuelName.player_id == bindparam("seat2_id"))
    )
)
SELECT_RESULTS = Prepared(
    select(Result.player_id, DuelName.nickname, Result.score)
    .select_from(WallMatch)
    .join(Result, Result.play_id == WallMatch.play_id)
    .join(Play, Play.id == Result.play_id)
    .join(Player, Player.id == Result.player_id)
    .outerjoin(DuelName, (DuelName.player_id == Player.id) & (DuelName.venue == bindparam("venue")))
    .where(WallMatch.wall_id == bindparam("wall_id"), WallMatch.dealt_ms >= bindparam("since_ms"))
    .where(Result.game == bindparam("game"), Player.banned_ms.is_(None))
    # The key's holder plays from the mats, with no name. Anybody else's name was removed.
    .where(DuelName.nickname.is_not(None) | ((Play.owner_id == Player.id) & ~WallMatch.is_by_phone))
    .order_by(Result.score.desc(), Result.earned_ms)
)


class WallPlay(TypedDict):
    """The play on a wall. `view` is the game's own, and its times count from `started_ms`.

    `names` are in seat order: null for a free seat, the house and the mats. `streak` counts the
    wins in a row of `streak_seat`, this match's included once it has ended. `turn_ends_ms` is when
    a turn's time is up, while others wait.
    """

    game: str
    title: str
    has_lamps: bool
    started_ms: int
    names: list[str | None]
    streak: int
    streak_seat: int | None
    turn_ends_ms: int | None
    view: Mapping[str, Any]


class Waiting(TypedDict):
    """Somebody in the queue. `is_called` means that their turn came while they were away."""

    name: str | None
    is_away: bool
    is_called: bool


class BestScore(TypedDict):
    name: str | None
    score: int


class WallGame(TypedDict):
    id: str
    title: str
    unit: str
    is_solo: bool


class Evening(TypedDict):
    """`next` is the head of the queue, with two at most who are away. `queue_length` counts all.

    `games` are on offer, and `best` holds the scores of `best_game`.
    """

    state: hours.WallState
    opens_at: str | None
    play: WallPlay | None
    next: list[Waiting]
    queue_length: int
    best: list[BestScore]
    best_game: WallGame | None
    games: list[WallGame]


def best_game(wall: Wall, play: Play | None) -> Game | None:
    """Returns the game whose best scores the wall shows: this turn's or match's, or the last."""
    if play and (play.is_wall_turn or play.catalogue_entry is offer.find_queue_game()):
        return play.catalogue_entry
    return offer.game_for(wall, wall.featured_game)


def describe_game(game: Game) -> WallGame:
    return {"id": game.id, "title": game.title, "unit": game.unit, "is_solo": game.is_solo}


def load_names(wall: Wall, play: Play | None) -> dict[int, str]:
    """Returns the nicknames of the wall's visitors and of the players in its seats."""
    values = {
        "venue": wall_venue(wall.id),
        "wall_id": wall.id,
        "now_ms": now_ms(),
        "seat1_id": play and play.seat1_id,
        "seat2_id": play and play.seat2_id,
    }
    return dict(SELECT_NAMES.fetch(values))


def load_best(wall: Wall, game_id: str) -> dict[int, BestScore]:
    """Returns the best score of each of the evening's best players, by their id, best first."""
    values = {
        "venue": wall_venue(wall.id),
        "wall_id": wall.id,
        "game": game_id,
        "since_ms": hours.evening_began_ms(),
    }
    best: dict[int, BestScore] = {}
    for player_id, name, score in SELECT_RESULTS.fetch(values):
        best.setdefault(player_id, {"name": name, "score": score})
    return dict(list(best.items())[:BEST_SHOWN])


def describe_evening(
    wall: Wall,
    play: Play | None,
    attendance: Attendance,
    names: Mapping[int, str],
    best: list[BestScore],
) -> Evening:
    queued = seating.without_seat(play, attendance.kept)
    left_out = [each for each in queued if each in attendance.absent][AWAY_SHOWN:]
    shown = [each for each in queued if each not in left_out][:NEXT_SHOWN]
    return {
        "state": hours.state_of(wall),
        "opens_at": wall.opens_at,
        "play": _describe_play(wall, play, names) if play else None,
        "next": [
            {
                "name": names.get(each),
                "is_away": each in attendance.absent,
                "is_called": each in attendance.called,
            }
            for each in shown
        ],
        "queue_length": len(queued),
        "best": best,
        "best_game": describe_game(game) if (game := best_game(wall, play)) else None,
        "games": [describe_game(each) for each in offer.games_at(wall)],
    }


def _describe_play(wall: Wall, play: Play, names: Mapping[int, str]) -> WallPlay:
    streak_seat, streak = seating.streak_in(wall, play)
    return {
        "game": play.game,
        "title": play.catalogue_entry.title,
        "has_lamps": play.rules.has_lamps,
        "started_ms": play.started_ms,
        "names": [names.get(holder) if holder else None for holder in play.holders],
        "streak": streak,
        "streak_seat": streak_seat,
        "turn_ends_ms": turns.end_time_ms(play),
        "view": play.rules.wall_view(play.state),
    }
