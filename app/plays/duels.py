"""Seats: taking one, giving it up, the house opponent, and the next match."""

from app.accounts.sessions import Player
from app.catalogue import GAMES
from app.core.problems import Problem, invalid
from app.core.site import Site
from app.plays import dealing, referee
from app.plays.change import Change
from app.plays.play import Play, find
from app.rules.blinks import rematch_at
from app.rules.contract import Event

# Whoever opens a finished match later than this wants its result, not another one.
REMATCH_LAPSES_MS = 30_000
MOST_MATCHES_FOLLOWED = 1_000


def open_seats(play: Play) -> list[int]:
    """Free ones first. The house makes way for a person."""
    unheld = [seat for seat in play.seats if play.holder(seat) is None]
    return sorted(unheld, key=lambda seat: seat == play.house_seat)


def sit(change: Change, player_id: int, seat: int | None = None) -> None:
    """With no seat named, somebody who has one keeps it, so that asking twice is safe."""
    play = change.play
    if player_id in (play.holder(each) for each in ([seat] if seat else play.seats)):
        return
    _check_running_duel(play)
    free = [each for each in open_seats(play) if seat in (None, each)]
    if not free:
        raise Problem(409, "no_free_seat", "That match has no free seat.")
    _hand_over(play, free[0], player_id)
    change.happen(Event("seat", free[0]))


def stand_up(change: Change, seat: int) -> None:
    """The last person to go ends the match."""
    play = change.play
    _check_running_duel(play)
    if all(play.holder(other) is None for other in play.seats if other != seat):
        change.leave()
    else:
        _hand_over(play, seat, None)
        change.happen(Event("unseat", seat))


def give_up_seat(site: Site, play_id: str, player: Player | None, seat: int) -> Play:
    def edit(change: Change) -> None:
        if seat not in change.play.seats_of(player):
            raise Problem(403, "not_your_seat", f"Seat {seat} is not yours.", field="seat")
        stand_up(change, seat)

    return referee.amend_own(site, play_id, player, edit)


def call_house(change: Change) -> None:
    play = change.play
    _check_running_duel(play)
    if play.house_seat is None:
        if not (free := open_seats(play)):
            raise Problem(409, "no_free_seat", "That match has no free seat.")
        play.house_seat = free[0]
        change.happen(Event("house", free[0]))


def rematch(change: Change, holders: list[int | None] | None = None) -> None:
    """Deals the next match, once. It takes over the seats, the invite and the wall."""
    ended = change.play
    if GAMES[ended.game].is_solo:
        raise invalid("play", "Only a duel has a rematch.", "not_a_duel")
    if ended.status == "playing":
        raise Problem(409, "still_playing", "This match has not ended yet.")
    if ended.next_play_id:
        return
    new = new_match(change.site, holders or ended.holders, ended.house_seat)
    play = new.change.play
    play.owner_id, play.invite, play.wall_id = ended.owner_id, ended.invite, ended.wall_id
    ended.next_play_id, ended.wall_id = play.id, None
    change.also.append(new.store)


def new_match(site: Site, holders: list[int | None], house_seat: int | None = None) -> dealing.Deal:
    game = GAMES["blinks"]
    new = dealing.deal(site, game, game.modes[0])
    play = new.change.play
    for seat, player_id in enumerate(holders, start=1):
        _hand_over(play, seat, player_id)
        if player_id is None and seat == house_seat:
            play.house_seat = seat
            new.change.happen(Event("house", seat))
        elif player_id is None:
            new.change.happen(Event("unseat", seat))
    return new


def rematch_due_ms(play: Play) -> int | None:
    """When the next match starts by itself, by the server's clock."""
    if GAMES[play.game].is_solo or play.status == "playing" or play.next_play_id:
        return None
    due = rematch_at(play.state)
    return None if due is None else play.created_ms + due


def rematch_if_due(site: Site, play: Play) -> Play:
    due_ms = rematch_due_ms(play)
    if due_ms is not None and 0 <= site.clock() - due_ms < REMATCH_LAPSES_MS:
        return referee.amend(site, play.id, rematch)
    return play


def latest_match(site: Site, play: Play) -> Play:
    """An invite outlives its match, and leads to the one that is on now."""
    for _ in range(MOST_MATCHES_FOLLOWED):
        following = find(site, play.next_play_id) if play.next_play_id else None
        if following is None:
            break
        play = following
    return play


def _check_running_duel(play: Play) -> None:
    if GAMES[play.game].is_solo:
        raise invalid("play", "Only a duel has seats.", "not_a_duel")
    if play.status != "playing":
        raise invalid("play", "This match has ended.", "play_ended")


def _hand_over(play: Play, seat: int, player_id: int | None) -> None:
    setattr(play, f"seat{seat}_id", player_id)
    if play.house_seat == seat:
        play.house_seat = None
