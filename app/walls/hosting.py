"""Runs a wall with no operator: seats people, lets idle ones go, starts the next match.

No process owns a wall. Whoever watches or queues calls `advance_wall`, and of two who do so at
once only one's change is stored.
"""

from contextlib import suppress
from functools import partial
from typing import NotRequired

from sqlalchemy import bindparam, update
from typing_extensions import TypedDict

from app.catalogue import Game
from app.core.problems import Problem, invalid
from app.core.site import current_site, now_ms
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
from app.rules.messages import Message
from app.walls import hours, offer, queue, registry, turns
from app.walls.queue import Attendance

SOLO_IDLE_MS = 60_000
SOLO_RESULT_MS = 4_000
DUEL_RESULT_MS = 8_000
LONE_DUEL_MS = 45_000
"""How long a match waits for a second player, while others wait for games of their own."""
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
            _follow_match(change, wall, queue.take_attendance(wall), may_start=False)
        elif may_interrupt:
            _interrupt(change, wall)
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
                _give_up_seat(change, seat)
            else:
                change.play.mark_left(seat)

    play = shown_play(wall)
    if play and player_id in seated(play):
        referee.update_with_retry(play.id, vacate_seats)


def release_time_ms(play: Play) -> int | None:
    """Returns when a play leaves the wall, unless it changes first. A running duel never does."""
    if play.is_wall_turn:
        return turns.release_time_ms(play)
    if play.is_solo:
        return play.updated_ms + (SOLO_IDLE_MS if play.status == "playing" else SOLO_RESULT_MS)
    if play.status == "playing":
        return None
    return play.updated_ms + (DUEL_RESULT_MS if play.rules.is_played_out(play.state) else 0)


def seated(play: Play | None) -> list[int | None]:
    """Lists a duel's or a turn's players, with None where there is none or they have left."""
    if play is None or (play.is_solo and not play.is_wall_turn):
        return []
    return [None if play.has_left(seat) else play.holder(seat) for seat in play.seats]


def without_seat(play: Play | None, player_ids: list[int]) -> list[int]:
    holders = seated(play)
    return [each for each in player_ids if each not in holders]


def _wanting_duel(wall: Wall, attendance: Attendance, player_ids: list[int]) -> list[int]:
    games = {pick: offer.game_for(wall, pick) for pick in set(attendance.picks.values())}
    return [
        each for each in player_ids if (game := games[attendance.picks[each]]) and not game.is_solo
    ]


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
        line = _wanting_duel(wall, attendance, line)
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
        _start_match(wall, game, _wanting_duel(wall, attendance, attendance.present))
    return True


def _start_match(wall: Wall, game: Game, present: list[int]) -> None:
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
            _take_off(change, wall)
        else:
            _interrupt(change, wall)
    elif play.is_wall_turn:
        turns.advance(change, wall, attendance)
    elif release_ms is None:
        _fill_seats(change, wall, attendance)
        _end_lone_wait(change, wall, attendance)
    elif release_ms <= change.now_ms and play.is_solo:
        play.wall_id = None
    elif release_ms <= change.now_ms:
        _follow_match(change, wall, attendance, may_start=state == "open")


def _take_off(change: Change, wall: Wall) -> None:
    """Takes a solo play off the wall. An unfinished turn's player is first afterwards."""
    if change.play.is_wall_turn:
        turns.end(change, wall, "interrupted" if change.play.status == "playing" else "finished")
    change.play.wall_id = None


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
    return play.status == "playing" and (state == "blacked_out" or _lacks_player(play))


def _lacks_player(play: Play) -> bool:
    return any(seat != play.house_seat for seat in matches.open_seats(play))


def _end_lone_wait(change: Change, wall: Wall, attendance: Attendance) -> None:
    """Ends a wait for a rival that holds up other games, or whose player has picked another."""
    play = change.play
    is_overdue = change.now_ms - max(play.updated_ms, current_site.up_since_ms) >= LONE_DUEL_MS
    is_lone = change.is_empty and play.status == "playing" and _lacks_player(play)
    players = [each for each in seated(play) if each is not None]
    phones = [each for each in players if attendance.picks.get(each)]
    has_given_up = _wanting_duel(wall, attendance, phones) != phones
    if is_lone and (has_given_up or (is_overdue and without_seat(play, attendance.present))):
        change.leave()
        play.wall_id = play.invite = None
        change.extra_writes.append(partial(queue.send_to_back, wall, players, attendance.absent))


def _fill_seats(change: Change, wall: Wall, attendance: Attendance) -> None:
    """Frees the seats of absent, idle players, and gives the open seats to the queue."""
    play = change.play
    for seat, holder in zip(play.seats, play.holders, strict=True):
        if holder is not None and _loses_seat(play, seat, attendance):
            _give_up_seat(change, seat)
            change.extra_writes.append(
                partial(queue.send_to_back, wall, [holder], attendance.absent)
            )
    waiting = _wanting_duel(wall, attendance, without_seat(play, attendance.present))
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
    return _lacks_player(play) and play.holder(seat) in attendance.dismissed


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

    Whoever made no move leaves, and with a queue only the winner stays. Nobody stays if the first
    in line has picked a game for one.
    """
    play = change.play
    unseen_ms = change.now_ms - max(release_time_ms(play) or 0, current_site.up_since_ms)
    has_lapsed = unseen_ms >= matches.REMATCH_LAPSES_MS
    line = without_seat(play, attendance.present)
    waiting = _wanting_duel(wall, attendance, line)
    makes_way = line[:1] != waiting[:1] or play.catalogue_entry not in offer.games_at(wall)
    makes_way &= bool(wall.games)
    waiting = [] if makes_way else waiting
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
            elif makes_way or holder in gone or (waiting and staying != seat) or seat == capped:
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
