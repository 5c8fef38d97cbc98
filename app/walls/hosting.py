"""Runs a wall with no operator: seats people, lets idle ones go, starts the next match.

No process owns a wall. Whoever watches or queues calls `advance_wall`, and of two who do so at
once only one's change is stored.
"""

from functools import partial
from typing import NotRequired

from sqlalchemy import bindparam
from typing_extensions import TypedDict

from app.catalogue import Game
from app.core.problems import Problem, invalid
from app.core.site import now_ms
from app.db.fast import Prepared
from app.duels import matches
from app.models import Play, Player, Wall
from app.models.walls import Unseated
from app.plays import referee
from app.plays.change import Change
from app.plays.deals import Deal
from app.plays.loading import SELECT_PLAY, play_from_row
from app.plays.storing import update_plays
from app.rules.messages import Message
from app.walls import hours, offer, queue, registry, turns
from app.walls.queue import Attendance
from app.walls.seating import (
    end_lone_wait,
    fill_seats,
    follow_match,
    give_up_seat,
    interrupt,
    lacks_player,
    release_time_ms,
    seated,
    start_match,
    wanting_duel,
    without_seat,
)

MAX_STEPS = 5

SELECT_BY_WALL = Prepared(SELECT_PLAY.where(Play.wall_id == bindparam("wall_id")))


class Place(TypedDict):
    """The caller's place at a wall: the `play` in which they sit, or their `place`, from 1.

    `unseated` says why somebody in the queue lost their seat: the operator `interrupted` their
    match, they were `away`, or their turn's time was up. After a turn that ended as `finished` or
    `idle`, they have no place until they pick a game again.

    A wall that offers games for one also names their `game`, and gives `ends_in_ms` for a turn
    while others wait.
    """

    play: str | None
    place: int | None
    waiting: int
    unseated: NotRequired[Unseated]
    game: NotRequired[str]
    ends_in_ms: NotRequired[int]


def load_wall_to_show(key: str, game: Game, mode: str) -> Wall:
    """Returns the wall with this key, or raises if it cannot show a new play of the game now."""
    wall = registry.load_wall_by_key(key)
    if not (game.rules_by_mode[mode].has_lamps or game in offer.games_at(wall)):
        raise invalid(
            "wall",
            Message("A wall cannot show {game} in {mode}.", game=game.title, mode=mode),
            "not_for_walls",
        )
    hours.check_open(wall)
    return wall


def put_on_wall(wall: Wall, may_interrupt: bool, deal: Deal) -> None:
    """Has a new play replace the one that the wall shows.

    Storing it raises 409 if people are in a match there, unless it may interrupt that.
    """

    def clear(change: Change) -> None:
        play = change.play
        if play.wall_id != wall.id:
            return
        if play.is_solo and (may_interrupt or not play.is_wall_turn or play.status != "playing"):
            _take_off(change, wall)
        elif play.status != "playing":
            follow_match(change, wall, queue.take_attendance(wall), may_start=False)
        elif may_interrupt:
            interrupt(change, wall)
        else:
            raise Problem(
                409, "wall_busy", Message("A match is on the wall. Wait until it has ended.")
            )

    def clear_wall() -> None:
        if shown := shown_play(wall):
            referee.update_with_retry(shown.id, clear)

    deal.play.wall_id = wall.id
    deal.first_writes.append(clear_wall)


def deal_in_turn(wall: Wall, deal: Deal) -> None:
    """Has a new solo play go on with its player's turn, or begin one at a wall where nobody waits.

    Raises 409 if the wall is somebody else's.
    """
    player_id, (shown, attendance) = deal.play.seat1_id, advance(wall)
    is_own = shown is not None and shown.is_wall_turn and shown.seat1_id == player_id
    if not is_own and (shown or attendance.present):
        raise not_your_turn()

    def make_way(change: Change) -> None:
        if change.play.wall_id != wall.id:
            raise not_your_turn()
        change.play.wall_id = None

    turns.prepare(wall, deal, shown)
    if shown:
        deal.first_writes.append(partial(referee.update_with_retry, shown.id, make_way))


def deal_fork(source: Play, deal: Deal) -> None:
    """Has a fork take its source's place in a turn, unless that turn has just ended."""
    wall = registry.find_wall(source.wall_id) if source.is_wall_turn else None
    if wall and (shown := advance_wall(wall)) and shown.id == source.id:
        deal_in_turn(wall, deal)


def not_your_turn() -> Problem:
    return Problem(409, "not_your_turn", Message("It is not your turn at this wall."))


def check_may_sit(play: Play, player: Player | None, seat: int | None) -> None:
    """Raises 409 for a new seat on a wall that is not open, since that would start a match."""
    held = play.seats_of(player)
    is_new = seat not in held if seat else not held
    if is_new and (wall := registry.find_wall(play.wall_id)):
        hours.check_open(wall)


def shown_play(wall: Wall) -> Play | None:
    """Returns the play that the wall shows. A retired one is taken off it."""
    for row in SELECT_BY_WALL.fetch({"wall_id": wall.id}):
        play = play_from_row(row)
        if not play.is_retired:
            return play
        update_plays(Play.id == play.id, wall_id=None, invite=None)
    return None


def advance_wall(wall: Wall) -> Play | None:
    """Does whatever is due on a wall, and returns the play that it shows."""
    return advance(wall)[0]


def advance(wall: Wall) -> tuple[Play | None, Attendance]:
    """Does whatever is due on a wall, and returns the play that it shows and who is there."""
    state, seated_before = hours.state_of(wall), None
    for _ in range(MAX_STEPS):
        play, attendance = shown_play(wall), queue.take_attendance(wall)
        seated_before = seated(play) if seated_before is None else seated_before
        if play is None:
            if state != "open" or not _start_next(wall, attendance):
                break
            continue
        change = Change(play)
        if not change.apply_deadlines():
            _advance_play(change, wall, attendance, state)
        if change.is_empty:
            break
        change.commit()
    if state == "open":
        queue.call(wall, _passed_over(wall, play, attendance, seated_before or []))
    leaving = attendance.expired + (attendance.kept if state == "closed" else [])
    queue.remove(wall, without_seat(play, leaving))
    return play, attendance


def place_of(wall: Wall, player: Player) -> Place:
    play, attendance = advance(wall)
    waiting = without_seat(play, attendance.present)
    seated_in = play.id if play and player.id in seated(play) else None
    place: Place = {
        "play": seated_in,
        "place": waiting.index(player.id) + 1 if player.id in waiting else None,
        "waiting": len(waiting),
    }
    if not seated_in and (visitor := queue.find_visitor(wall, player)) and visitor.unseated:
        place["unseated"] = visitor.unseated
    if play and seated_in and (ends_ms := turns.end_time_ms(play)):
        place["ends_in_ms"] = max(0, ends_ms - now_ms())
    picked = offer.game_for(wall, attendance.picks.get(player.id))
    if picked and (wall.games or (play and play.is_wall_turn)):
        place["game"] = play.game if play and seated_in else picked.id
    return place


def leave_wall(wall: Wall, player_id: int) -> None:
    """Takes a player out of the queue, and out of their seat."""
    queue.remove(wall, [player_id])

    def vacate_seats(change: Change) -> None:
        for seat in change.play.seats:
            if change.play.holder(seat) != player_id:
                continue
            if change.play.is_solo:
                change.play.wall_id = None
            elif change.play.status == "playing":
                give_up_seat(change, seat)
            else:
                change.play.mark_left(seat)

    play = shown_play(wall)
    if play and player_id in seated(play):
        referee.update_with_retry(play.id, vacate_seats)


def _passed_over(
    wall: Wall, play: Play | None, attendance: Attendance, seated_before: list[int | None]
) -> list[int]:
    """Lists the absent who were not called yet, and who would have a seat if they were there."""
    line = attendance.kept
    has_room = play is None or (
        not play.is_solo and play.status == "playing" and matches.open_seats(play)
    )
    if not has_room:
        newcomers = set(seated(play)) - set(seated_before)
        line = line[: max((at for at, each in enumerate(line) if each in newcomers), default=0)]
    elif play:
        line = wanting_duel(wall, attendance, line)
    uncalled = set(attendance.absent) - set(attendance.called)
    return [each for each in without_seat(play, line) if each in uncalled]


def _start_next(wall: Wall, attendance: Attendance) -> bool:
    """Gives a free wall to the first in line. Returns False if there is nobody, or no game."""
    first = next(iter(attendance.present), None)
    if first is None or not (game := offer.game_for(wall, attendance.picks[first])):
        return False
    if game.is_solo:
        turns.start(wall, first, game)
    else:
        start_match(wall, game, wanting_duel(wall, attendance, attendance.present))
    return True


def _advance_play(
    change: Change, wall: Wall, attendance: Attendance, state: hours.WallState
) -> None:
    play, release_ms = change.play, release_time_ms(change.play)
    if state != "open" and _must_stop(play, state):
        if play.is_solo:
            _take_off(change, wall)
        else:
            interrupt(change, wall)
    elif play.is_wall_turn:
        turns.advance(change, wall, attendance)
    elif release_ms is None:
        fill_seats(change, wall, attendance)
        end_lone_wait(change, wall, attendance)
    elif release_ms <= change.now_ms and play.is_solo:
        play.wall_id = None
    elif release_ms <= change.now_ms:
        follow_match(change, wall, attendance, may_start=state == "open")


def _take_off(change: Change, wall: Wall) -> None:
    """Takes a solo play off the wall. An unfinished turn's player is first afterwards."""
    if change.play.is_wall_turn:
        turns.end(change, wall, "interrupted" if change.play.status == "playing" else "finished")
    change.play.wall_id = None


def _must_stop(play: Play, state: hours.WallState) -> bool:
    """Says whether a wall that is not open drops its play now. A match under way is played out."""
    if play.is_solo:
        return state != "paused"
    return play.status == "playing" and (state == "blacked_out" or lacks_player(play))
