"""Runs a wall with no operator: seats people, lets idle ones go, starts the next match.

No process owns a wall. Whoever watches or queues calls `advance_wall`, and of two who do so at
once only one's change is stored.
"""

from contextlib import suppress
from functools import partial
from typing import NotRequired

from sqlalchemy import bindparam, update
from typing_extensions import TypedDict

from app.catalogue import Game, current_games
from app.core.problems import Problem, invalid
from app.core.site import current_site
from app.db import db
from app.db.fast import Prepared
from app.duels import matches
from app.models import Play, Player, Wall
from app.models.walls import Unseated
from app.plays import referee
from app.plays.change import Change
from app.plays.deals import AlreadyDealt, Deal
from app.plays.loading import SELECT_PLAY, play_from_row
from app.plays.storing import update_plays
from app.walls import hours, queue, registry
from app.walls.queue import Attendance

SOLO_IDLE_MS = 60_000
SOLO_RESULT_MS = 4_000
DUEL_RESULT_MS = 8_000
MAX_STEPS = 5

SELECT_BY_WALL = Prepared(SELECT_PLAY.where(Play.wall_id == bindparam("wall_id")))


class Place(TypedDict):
    """The caller's place at a wall: the `play` in which they sit, or their `place`, from 1.

    `unseated` says why somebody in the queue lost their seat: the operator `interrupted` their
    match, or they were `away`.
    """

    play: str | None
    place: int | None
    waiting: int
    unseated: NotRequired[Unseated]


def find_queue_game() -> Game | None:
    """Returns the game that a wall starts for its queue: the first that has wall pages."""
    return next((game for game in current_games.values() if game.has_wall_pages), None)


def queue_game() -> Game:
    if game := find_queue_game():
        return game
    raise Problem(404, "no_wall_game", "This site has no duel that a wall can show.")


def load_wall_to_show(key: str, game: Game, mode: str) -> Wall:
    """Returns the wall with this key, or raises if it cannot show a new play of the game now."""
    wall = registry.load_wall_by_key(key)
    if not game.rules_by_mode[mode].has_lamps:
        raise invalid("wall", f"A wall cannot show {game.title} in {mode}.", "not_for_walls")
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
        if play.is_solo:
            play.wall_id = None
        elif play.status != "playing":
            _follow_match(change, wall, queue.take_attendance(wall), may_start=False)
        elif may_interrupt:
            _interrupt(change, wall)
        else:
            raise Problem(409, "wall_busy", "A match is on the wall. Wait until it has ended.")

    def clear_wall() -> None:
        if shown := shown_play(wall):
            referee.update_with_retry(shown.id, clear)

    deal.play.wall_id = wall.id
    deal.first_writes.append(clear_wall)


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
            if not attendance.present or state != "open":
                break
            _start_match(wall, attendance.present)
            continue
        change = Change(play)
        if not change.apply_deadlines():
            _advance_play(change, wall, attendance, state)
        if change.is_empty:
            break
        change.commit()
    if state == "open":
        queue.call(wall, _passed_over(play, attendance, seated_before or []))
    leaving = attendance.expired + (attendance.kept if state == "closed" else [])
    queue.remove(wall, without_seat(play, leaving))
    return play, attendance


def streak_in(wall: Wall, play: Play) -> tuple[int | None, int]:
    """Returns the seat that is on a winning streak and its wins, with this match's if it is won."""
    if play.is_solo:
        return None, 0
    seat = wall.streak_seat
    if seat is None or play.holder(seat) != wall.streak_player_id:
        seat = None
    if play.status == "playing" or not play.rules.is_played_out(play.state):
        return seat, wall.streak if seat else 0
    winner = play.rules.winner(play.state)
    if winner is None or play.holder(winner) is None:
        return None, 0
    return winner, wall.streak + 1 if winner == seat else 1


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
    return place


def leave_wall(wall: Wall, player_id: int) -> None:
    """Takes a player out of the queue, and out of their seat."""
    queue.remove(wall, [player_id])

    def vacate_seats(change: Change) -> None:
        for seat in change.play.seats:
            if change.play.holder(seat) != player_id:
                continue
            if change.play.status == "playing":
                _give_up_seat(change, seat)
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


def seated(play: Play | None) -> list[int | None]:
    """Lists each of a duel's players, or None where there is none or they have left."""
    if play is None or play.is_solo:
        return []
    return [None if play.has_left(seat) else play.holder(seat) for seat in play.seats]


def without_seat(play: Play | None, player_ids: list[int]) -> list[int]:
    holders = seated(play)
    return [each for each in player_ids if each not in holders]


def _passed_over(
    play: Play | None, attendance: Attendance, seated_before: list[int | None]
) -> list[int]:
    """Lists the absent who were not called yet, and who would have a seat if they were there."""
    line = attendance.kept
    has_room = play is None or (
        not play.is_solo and play.status == "playing" and matches.open_seats(play)
    )
    if not has_room:
        newcomers = set(seated(play)) - set(seated_before)
        line = line[: max((at for at, each in enumerate(line) if each in newcomers), default=0)]
    uncalled = set(attendance.absent) - set(attendance.called)
    return [each for each in without_seat(play, line) if each in uncalled]


def _start_match(wall: Wall, present: list[int]) -> None:
    game = queue_game()
    holders = [*present, None][:2]
    deal = matches.deal_match(game, game.modes[0], holders)
    deal.play.wall_id = wall.id
    deal.extra_writes.append(partial(_resume_streak, wall, holders))
    with suppress(AlreadyDealt):
        deal.store()


def _advance_play(
    change: Change, wall: Wall, attendance: Attendance, state: hours.WallState
) -> None:
    play, release_ms = change.play, release_time_ms(change.play)
    if state != "open" and _must_stop(play, state):
        if play.is_solo:
            play.wall_id = None
        else:
            _interrupt(change, wall)
    elif release_ms is None:
        _fill_seats(change, wall, attendance)
    elif release_ms <= change.now_ms and play.is_solo:
        play.wall_id = None
    elif release_ms <= change.now_ms:
        _follow_match(change, wall, attendance, may_start=state == "open")


def _interrupt(change: Change, wall: Wall) -> None:
    """Ends a match with no winner, and takes it off the wall. Its players are first afterwards."""
    play = change.play
    players = [each for each in seated(play) if each is not None]
    was_under_way = all(seat == play.house_seat for seat in matches.open_seats(play))
    change.leave()
    play.wall_id = play.invite = None
    why: Unseated | None = "interrupted" if was_under_way else None
    change.extra_writes.append(partial(queue.send_to_front, wall, players, why))


def _must_stop(play: Play, state: hours.WallState) -> bool:
    """Says whether a wall that is not open drops its play now. A match under way is played out."""
    if play.is_solo:
        return state != "paused"
    lacks_player = any(seat != play.house_seat for seat in matches.open_seats(play))
    return play.status == "playing" and (state == "blacked_out" or lacks_player)


def _fill_seats(change: Change, wall: Wall, attendance: Attendance) -> None:
    """Frees the seats of absent, idle players, and gives the open seats to the queue."""
    play = change.play
    for seat, holder in zip(play.seats, play.holders, strict=True):
        if holder is not None and _loses_seat(play, seat, attendance):
            _give_up_seat(change, seat)
            change.extra_writes.append(
                partial(queue.send_to_back, wall, [holder], attendance.absent)
            )
    waiting = without_seat(play, attendance.present)
    for seat, player_id in zip(matches.open_seats(play), waiting, strict=False):
        if play.status == "playing" and hours.state_of(wall) == "open":
            matches.take_seat(change, player_id, seat)


def _loses_seat(play: Play, seat: int, attendance: Attendance) -> bool:
    """Says whether a seat's player must make way now. That never voids a rival's match."""
    if play.status != "playing" or not play.rules.is_idle(play.state, seat):
        return False
    if play.holder(seat) in attendance.absent:
        # Where the rules keep time, they soon put an absent player behind.
        must_play_on = _has_active_rival(play, seat) and play.deadline_ms() is not None
        return not must_play_on or play.rules.is_behind(play.state, seat)
    is_waiting = any(each != play.house_seat for each in matches.open_seats(play))
    return is_waiting and play.holder(seat) in attendance.dismissed


def _has_active_rival(play: Play, seat: int) -> bool:
    """Says whether another person is in the match, and has made a move."""
    return any(
        holder not in (None, play.holder(seat)) and play.turn_of(other)
        for other, holder in zip(play.seats, play.holders, strict=True)
    )


def _give_up_seat(change: Change, seat: int) -> None:
    """Frees a seat. A player who is behind loses, or leaving would rob the leader of a win."""
    play = change.play
    if _has_active_rival(play, seat) and play.rules.is_behind(play.state, seat):
        matches.forfeit(change, seat)
    else:
        matches.vacate_seat(change, seat)


def _follow_match(change: Change, wall: Wall, attendance: Attendance, may_start: bool) -> None:
    """Settles who stays after a match, and deals the next or else has them be first for it.

    Whoever made no move leaves, and with a queue only the winner stays.
    """
    play = change.play
    unseen_ms = change.now_ms - max(release_time_ms(play) or 0, current_site.up_since_ms)
    has_lapsed = unseen_ms >= matches.REMATCH_LAPSES_MS
    waiting = without_seat(play, attendance.present)
    is_played_out = play.rules.is_played_out(play.state) and not has_lapsed
    staying, streak = streak_in(wall, play)
    capped = None
    if staying and wall.max_streak and streak >= wall.max_streak and waiting:
        capped, staying = staying, None
    idle, replaced, gone = [], [], attendance.absent + attendance.dismissed
    holders: list[int | None] = []
    for seat, holder in zip(play.seats, seated(play), strict=True):
        if holder is not None:
            if not is_played_out or not play.turn_of(seat):
                idle.append(holder)
            elif holder in gone or (waiting and staying != seat) or seat == capped:
                replaced.append(holder)
            else:
                holders.append(holder)
                continue
        holders.append(waiting.pop(0) if waiting else None)
    if capped:
        replaced.sort(key=lambda each: each == play.holder(capped))
    if is_played_out and play.owner_id and play.seat1_id == play.seat2_id and any(holders):
        # Two people on the key holder's mats are one player, and one of them may be slow to start.
        holders = [holder or play.owner_id for holder in holders]
    if staying and play.holder(staying) not in holders:
        staying = None
    change.extra_writes += [
        lambda: queue.remove(wall, [each for each in idle if each not in holders]),
        lambda: queue.send_to_back(wall, replaced, attendance.absent),
        lambda: _store_streak(wall, staying, staying and play.holder(staying), streak),
    ]
    if any(holders) and may_start:
        matches.deal_rematch(change, holders)
    else:
        stayers = [each for each in seated(play) if each is not None and each in holders]
        change.extra_writes.append(partial(queue.send_to_front, wall, stayers))
        play.wall_id = play.invite = None


def _resume_streak(wall: Wall, holders: list[int | None]) -> None:
    """Has a streak go on after a break, in whichever seat its player now has."""
    wall = registry.find_wall(wall.id) or wall
    player_id = wall.streak_player_id
    if player_id is not None and player_id in holders:
        _store_streak(wall, holders.index(player_id) + 1, player_id, wall.streak)
    else:
        _store_streak(wall, None, None, 0)


def _store_streak(wall: Wall, seat: int | None, player_id: int | None, wins: int) -> None:
    values = {"streak": wins, "streak_seat": seat, "streak_player_id": player_id}
    db.session.execute(update(Wall).filter_by(id=wall.id).values(values))
