"""Who sits in a wall's matches, who stays on after one, and when a play leaves the wall."""

from contextlib import suppress
from functools import partial

from sqlalchemy import update

from app.catalogue import Game
from app.core.site import current_site
from app.db import db
from app.duels import matches
from app.models import Play, Wall
from app.models.walls import Unseated
from app.plays.change import Change
from app.plays.deals import AlreadyDealt
from app.walls import hours, offer, queue, registry, turns
from app.walls.queue import Attendance

SOLO_IDLE_MS = 60_000
SOLO_RESULT_MS = 4_000
DUEL_RESULT_MS = 8_000
LONE_DUEL_MS = 45_000
"""How long a match waits for a second player, while others wait for games of their own."""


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


def wanting_duel(wall: Wall, attendance: Attendance, player_ids: list[int]) -> list[int]:
    games = {pick: offer.game_for(wall, pick) for pick in set(attendance.picks.values())}
    return [
        each for each in player_ids if (game := games[attendance.picks[each]]) and not game.is_solo
    ]


def start_match(wall: Wall, game: Game, present: list[int]) -> None:
    holders = [*present, None][:2]
    deal = matches.deal_match(game, game.modes[0], holders)
    deal.play.wall_id = wall.id
    deal.extra_writes.append(partial(_resume_streak, wall, holders))
    with suppress(AlreadyDealt):
        deal.store()


def interrupt(change: Change, wall: Wall) -> None:
    """Ends a match with no winner, and takes it off the wall. Its players are first afterwards."""
    play = change.play
    players = [each for each in seated(play) if each is not None]
    was_under_way = not lacks_player(play)
    change.leave()
    play.wall_id = play.invite = None
    why: Unseated | None = "interrupted" if was_under_way else None
    change.extra_writes.append(partial(queue.send_to_front, wall, players, why))


def lacks_player(play: Play) -> bool:
    return any(seat != play.house_seat for seat in matches.open_seats(play))


def end_lone_wait(change: Change, wall: Wall, attendance: Attendance) -> None:
    """Ends a wait for a rival that holds up other games, or whose player has picked another."""
    play = change.play
    is_overdue = change.now_ms - max(play.updated_ms, current_site.up_since_ms) >= LONE_DUEL_MS
    is_lone = change.is_empty and play.status == "playing" and lacks_player(play)
    players = [each for each in seated(play) if each is not None]
    phones = [each for each in players if attendance.picks.get(each)]
    has_given_up = wanting_duel(wall, attendance, phones) != phones
    if is_lone and (has_given_up or (is_overdue and without_seat(play, attendance.present))):
        change.leave()
        play.wall_id = play.invite = None
        change.extra_writes.append(partial(queue.send_to_back, wall, players, attendance.absent))


def fill_seats(change: Change, wall: Wall, attendance: Attendance) -> None:
    """Frees the seats of absent, idle players, and gives the open seats to the queue."""
    play = change.play
    for seat, holder in zip(play.seats, play.holders, strict=True):
        if holder is not None and _loses_seat(play, seat, attendance):
            give_up_seat(change, seat)
            change.extra_writes.append(
                partial(queue.send_to_back, wall, [holder], attendance.absent)
            )
    waiting = wanting_duel(wall, attendance, without_seat(play, attendance.present))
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
    return lacks_player(play) and play.holder(seat) in attendance.dismissed


def _has_active_rival(play: Play, seat: int) -> bool:
    """Says whether another person is in the match, and has made a move."""
    return any(
        holder not in (None, play.holder(seat)) and play.turn_of(other)
        for other, holder in zip(play.seats, play.holders, strict=True)
    )


def give_up_seat(change: Change, seat: int) -> None:
    """Frees a seat. A player who is behind loses, or leaving would rob the leader of a win."""
    play = change.play
    if _has_active_rival(play, seat) and play.rules.is_behind(play.state, seat):
        matches.forfeit(change, seat)
    else:
        matches.vacate_seat(change, seat)


def follow_match(change: Change, wall: Wall, attendance: Attendance, may_start: bool) -> None:
    """Settles who stays after a match, and deals the next or else has them be first for it.

    Whoever made no move leaves, and with a queue only the winner stays. Nobody stays if the first
    in line has picked a game for one.
    """
    play = change.play
    unseen_ms = change.now_ms - max(release_time_ms(play) or 0, current_site.up_since_ms)
    has_lapsed = unseen_ms >= matches.REMATCH_LAPSES_MS
    line = without_seat(play, attendance.present)
    waiting = wanting_duel(wall, attendance, line)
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
