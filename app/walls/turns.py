"""One player's turn at a wall, in a game for one.

A turn lives in the row of the play that the wall shows, so it changes only with that play.
"""

from contextlib import suppress
from functools import partial

from sqlalchemy import exc, select, update

from app.catalogue import Game
from app.core.site import current_site, now_ms
from app.db import db, execute_write, transactional, upsert
from app.models import Play, Visitor, Wall, WallMatch
from app.models.walls import Unseated
from app.plays.change import Change
from app.plays.deals import AlreadyDealt, Deal, fresh_deal
from app.plays.saves import IS_PLAYING
from app.plays.storing import update_plays
from app.walls import queue
from app.walls.queue import Attendance

WARNING_MS = 30_000
"""What is left of a long turn when somebody joins the queue."""
IDLE_MS = 60_000
IDLE_ALONE_MS = 5 * 60_000
RESULT_MS = 8_000


def start(wall: Wall, player_id: int, game: Game, cursor: int | None = None) -> None:
    """Puts the player's unfinished game from an earlier turn on a free wall, or else a new one.

    Only a gamepad has a `cursor`.
    """
    if play_id := _find_unfinished(player_id, game):
        with suppress(exc.IntegrityError):  # The wall is no longer free.
            _resume(wall, play_id, player_id, game)
        return
    deal = fresh_deal(game, game.modes[0])
    deal.play.owner_id = deal.play.seat1_id = player_id
    deal.play.wall_cursor = cursor
    prepare(wall, deal)
    with suppress(AlreadyDealt):
        deal.store()


def prepare(wall: Wall, deal: Deal, earlier: Play | None = None) -> None:
    """Has a new play begin a turn, or go on with the turn of the `earlier` one."""
    play = deal.play
    play.wall_id = wall.id
    play.turn_began_ms = earlier.turn_began_ms if earlier else play.created_ms
    play.turn_ends_ms = earlier.turn_ends_ms if earlier else None
    deal.extra_writes.append(partial(_note_start, wall, play.id, play.seat1_id, play.game))


def release_time_ms(play: Play) -> int:
    """Returns when a turn ends, unless its play or the queue changes first."""
    if play.status != "playing":
        return play.updated_ms + RESULT_MS
    active_ms = max(play.updated_ms, play.turn_began_ms or 0, current_site.up_since_ms)
    if (ends_ms := end_time_ms(play)) is None:
        return active_ms + IDLE_ALONE_MS
    return min(ends_ms, active_ms + IDLE_MS)


def end_time_ms(play: Play) -> int | None:
    """Returns when a turn's time is up, or None while nobody waits. A restart leaves some."""
    if not play.is_wall_turn or play.turn_ends_ms is None:
        return None
    return max(play.turn_ends_ms, current_site.up_since_ms + WARNING_MS)


def advance(change: Change, wall: Wall, attendance: Attendance) -> None:
    """Starts or stops a turn's clock as others come and go, and ends the turn when that is due."""
    play = change.play
    others_wait = any(each != play.seat1_id for each in attendance.present)
    if not others_wait:
        play.turn_ends_ms = None
    elif play.turn_ends_ms is None:
        limit_ms = (play.turn_began_ms or 0) + wall.turn_seconds * 1000
        play.turn_ends_ms = max(limit_ms, change.now_ms + WARNING_MS)
    if attendance.picks.get(play.seat1_id or 0) not in (None, play.game):
        end(change, wall, None)  # Its player has picked another game.
    elif play.status == "playing" and play.seat1_id in attendance.absent:
        end(change, wall, "away")
    elif play.seat1_id is None or release_time_ms(play) <= change.now_ms:
        is_time_up = release_time_ms(play) == end_time_ms(play)
        unfinished: Unseated = "time_up" if is_time_up else "idle"
        end(change, wall, unfinished if play.status == "playing" else "finished")


def end(change: Change, wall: Wall, why: Unseated | None) -> None:
    """Takes a turn's play off the wall as it stands, and settles its player's place."""
    change.play.wall_id = None
    if player_id := change.play.seat1_id:
        change.extra_writes.append(partial(queue.unseat, wall, player_id, why))


def _find_unfinished(player_id: int, game: Game) -> str | None:
    """Returns the player's last play of a game in any turn, unless it has ended.

    No contest's play ever had a turn.
    """
    own = select(Play.id, Play.status, Play.mode).filter_by(seat1_id=player_id, game=game.id)
    in_turns = own.where(Play.turn_began_ms.is_not(None), Play.has_rules_in(game))
    in_turns = in_turns.where(Play.wall_id.is_(None))
    last = db.session.execute(in_turns.order_by(Play.created_ms.desc()).limit(1)).first()
    # A song cannot be picked up in the middle.
    return (
        last.id if last and last.status == "playing" and last.mode not in game.paged_modes else None
    )


@transactional
def _resume(wall: Wall, play_id: str, player_id: int, game: Game) -> None:
    is_unchanged = (Play.id == play_id, Play.wall_id.is_(None), IS_PLAYING)
    if update_plays(*is_unchanged, wall_id=wall.id, turn_began_ms=now_ms(), turn_ends_ms=None):
        _note_start(wall, play_id, player_id, game.id)


def _note_start(wall: Wall, play_id: str, player_id: int | None, game_id: str) -> None:
    """Counts a play for the wall's evening, and makes its game the player's pick."""
    own = update(Visitor).filter_by(wall_id=wall.id, player_id=player_id)
    is_by_phone = bool(execute_write(own.values(game=game_id, unseated=None)))
    values = {"wall_id": wall.id, "dealt_ms": now_ms(), "is_by_phone": is_by_phone}
    row = upsert(WallMatch).values(play_id=play_id, **values)
    db.session.execute(row.on_conflict_do_update(index_elements=["play_id"], set_=values))
    featured = update(Wall).filter_by(id=wall.id)
    db.session.execute(featured.values(featured_game=game_id, menu_closes_ms=None))
