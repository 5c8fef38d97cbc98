"""Runs a wall with no operator: seats people, lets idle ones go, starts the next match.

No process owns a wall. Whoever watches or queues calls `advance_wall`, and of two who do so at
once only one's change is stored.
"""

from contextlib import suppress
from functools import partial

from sqlalchemy import ColumnElement, bindparam, update
from typing_extensions import TypedDict

from app.catalogue import GAMES, Game
from app.core.problems import Problem, invalid
from app.core.site import current_site
from app.db import db, transactional
from app.db.prepared import Prepared
from app.db.pubsub import publish
from app.models import Play, Player, Wall
from app.models.plays import play_topic
from app.plays import duels, referee
from app.plays.change import Change
from app.plays.deals import AlreadyDealt, Placement
from app.plays.loading import SELECT_PLAY, play_from_row
from app.walls import queue, registry
from app.walls.queue import Attendance

SOLO_IDLE_MS = 60_000
SOLO_RESULT_MS = 4_000
DUEL_RESULT_MS = 8_000
MAX_STEPS = 5

SELECT_BY_WALL = Prepared(SELECT_PLAY.where(Play.wall_id == bindparam("wall_id")))


class Place(TypedDict):
    """The caller's place at a wall: the `play` in which they sit, or their `place`, from 1."""

    play: str | None
    place: int | None
    waiting: int


def queue_game() -> Game:
    """Returns the game that a wall starts for its queue: the first that has wall pages."""
    for game in GAMES.values():
        if game.has_wall_pages:
            return game
    raise Problem(404, "no_wall_game", "This site has no duel that a wall can show.")


def placement_for_key(key: str, game: Game) -> Placement:
    """Checks a wall's key, and returns what puts a new play on that wall."""
    wall = registry.load_wall_by_key(key)
    if not game.rules.has_lamps:
        raise invalid("wall", f"A wall cannot show {game.title}.", "not_for_walls")

    def place(play: Play) -> None:
        _take_off_wall(Play.wall_id == wall.id)
        play.wall_id = wall.id

    return place


def shown_play(wall: Wall) -> Play | None:
    """Returns the play that the wall shows. A retired one is taken off it."""
    for row in SELECT_BY_WALL.fetch({"wall_id": wall.id}):
        play = play_from_row(row)
        if not play.is_retired:
            return play
        _take_off_wall(Play.id == play.id)
    return None


def advance_wall(wall: Wall) -> Play | None:
    """Does whatever is due on a wall, and returns the play that it shows."""
    for _ in range(MAX_STEPS):
        play, attendance = shown_play(wall), queue.take_attendance(wall)
        if play is None:
            if not attendance.present:
                break
            _start_match(wall, attendance.present)
            continue
        change = Change(play)
        if not change.apply_deadlines():
            _advance_play(change, wall, attendance)
        if change.is_empty:
            break
        change.commit()
    if left := _without_seat(play, attendance.expired):
        queue.remove(wall, left)
    return play


def place_of(wall: Wall, player: Player) -> Place:
    play = advance_wall(wall)
    waiting = list_waiting(wall, play)
    is_seated = play and player.id in _seated(play)
    return {
        "play": play.id if play and is_seated else None,
        "place": waiting.index(player.id) + 1 if player.id in waiting else None,
        "waiting": len(waiting),
    }


def list_waiting(wall: Wall, play: Play | None) -> list[int]:
    """Lists the players who are present and have no seat in `play`, first in line first."""
    return _without_seat(play, queue.take_attendance(wall).present)


def leave_wall(wall: Wall, player: Player) -> None:
    """Takes a player out of the queue, and out of their seat."""
    queue.remove(wall, [player.id])

    def vacate_seats(change: Change) -> None:
        for seat in change.play.seats_of(player):
            if change.play.status == "playing":
                duels.vacate_seat(change, seat)
            else:
                change.play.mark_left(seat)

    play = shown_play(wall)
    if play and not play.is_solo:
        referee.update_with_retry(play.id, vacate_seats)


def release_time_ms(play: Play) -> int | None:
    """Returns when a play leaves the wall, unless it changes first. A running duel never does."""
    if play.is_solo:
        return play.updated_ms + (SOLO_IDLE_MS if play.status == "playing" else SOLO_RESULT_MS)
    if play.status == "playing":
        return None
    return play.updated_ms + (DUEL_RESULT_MS if play.rules.is_played_out(play.state) else 0)


@transactional
def _take_off_wall(which: ColumnElement[bool]) -> None:
    cleared = update(Play).where(which).returning(Play.id)
    values = {"wall_id": None, "invite": None, "revision": Play.revision + 1}
    if play_id := db.session.scalar(cleared.values(values)):
        publish(play_topic(play_id))


def _seated(play: Play) -> list[int | None]:
    """Lists each of a duel's players, or None where there is none or they have left."""
    if play.is_solo:
        return []
    return [None if play.has_left(seat) else play.holder(seat) for seat in play.seats]


def _without_seat(play: Play | None, player_ids: list[int]) -> list[int]:
    seated = _seated(play) if play else []
    return [each for each in player_ids if each not in seated]


def _start_match(wall: Wall, present: list[int]) -> None:
    game = queue_game()
    deal = duels.deal_match(game, game.modes[0], [*present, None][:2])
    deal.play.wall_id = wall.id
    with suppress(AlreadyDealt):
        deal.store()


def _advance_play(change: Change, wall: Wall, attendance: Attendance) -> None:
    play, release_ms = change.play, release_time_ms(change.play)
    if release_ms is None:
        _fill_seats(change, wall, attendance)
    elif release_ms <= change.now_ms and play.is_solo:
        play.wall_id = None
    elif release_ms <= change.now_ms:
        unseen_ms = change.now_ms - max(release_ms, current_site.up_since_ms)
        _start_next_match(change, wall, attendance, unseen_ms >= duels.REMATCH_LAPSES_MS)


def _fill_seats(change: Change, wall: Wall, attendance: Attendance) -> None:
    """Frees the seats of absent, idle players, and gives the open seats to the queue."""
    play = change.play
    for seat, holder in zip(play.seats, play.holders, strict=True):
        is_idle = play.status == "playing" and play.rules.is_idle(play.state, seat)
        if is_idle and holder is not None and holder in attendance.absent:
            duels.vacate_seat(change, seat)
            change.extra_writes.append(partial(queue.send_to_back, wall, [holder]))
    waiting = _without_seat(play, attendance.present)
    for seat, player_id in zip(duels.open_seats(play), waiting, strict=False):
        if play.status == "playing":
            duels.take_seat(change, player_id, seat)


def _start_next_match(change: Change, wall: Wall, attendance: Attendance, has_lapsed: bool) -> None:
    """Deals the next match. Whoever made no move leaves, and with a queue only the winner stays."""
    play = change.play
    waiting = _without_seat(play, attendance.present)
    is_played_out = play.rules.is_played_out(play.state) and not has_lapsed
    idle, replaced = [], []
    holders: list[int | None] = []
    for seat, holder in zip(play.seats, _seated(play), strict=True):
        if holder is not None:
            if not is_played_out or not play.turn_of(seat):
                idle.append(holder)
            elif holder in attendance.absent or (waiting and play.rules.winner(play.state) != seat):
                replaced.append(holder)
            else:
                holders.append(holder)
                continue
        holders.append(waiting.pop(0) if waiting else None)
    if is_played_out and play.owner_id and play.seat1_id == play.seat2_id and any(holders):
        # Two people on the key holder's mats are one player, and one of them may be slow to start.
        holders = [holder or play.owner_id for holder in holders]
    change.extra_writes += [
        lambda: queue.remove(wall, [each for each in idle if each not in holders]),
        lambda: queue.send_to_back(wall, replaced),
    ]
    if any(holders):
        duels.deal_rematch(change, holders)
    else:
        play.wall_id = play.invite = None
