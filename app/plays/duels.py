"""Games with two seats: taking a seat, giving it up, the house opponent, and the next match."""

from collections.abc import Sequence

from app.catalogue import Game
from app.core.problems import Problem, invalid
from app.core.site import now_ms
from app.models import Play, Player
from app.plays import dealing, referee
from app.plays.change import Change
from app.plays.loading import find_play
from app.rules.contract import Event

# Whoever opens a finished match later than this wants its result, not another one.
REMATCH_LAPSES_MS = 30_000
MAX_MATCHES_FOLLOWED = 1_000


def open_seats(play: Play) -> list[int]:
    """Lists the seats that a person can take: the free ones first, then the house's."""
    unheld = [seat for seat in play.seats if play.holder(seat) is None]
    return sorted(unheld, key=lambda seat: seat == play.house_seat)


def take_seat(change: Change, player_id: int, seat: int | None = None) -> None:
    """Seats a player. With no seat named, one who has a seat keeps it, so asking twice is safe."""
    play = change.play
    if player_id in (play.holder(each) for each in ([seat] if seat else play.seats)):
        return
    _check_running_duel(play)
    free = [each for each in open_seats(play) if seat in (None, each)]
    if not free:
        raise Problem(409, "no_free_seat", "That match has no free seat.")
    _set_holder(play, free[0], player_id)
    change.apply_event(Event("seat", free[0]))


def vacate_seat(change: Change, seat: int) -> None:
    """Frees a seat. If no other person is left, the match ends."""
    play = change.play
    _check_running_duel(play)
    if all(play.holder(other) is None for other in play.seats if other != seat):
        change.leave()
    else:
        _set_holder(play, seat, None)
        change.apply_event(Event("unseat", seat))


def give_up_seat(play_id: str, player: Player | None, seat: int) -> Play:
    """Frees one of the player's own seats, and stores that."""

    def edit(change: Change) -> None:
        if seat not in change.play.seats_of(player):
            raise Problem(403, "not_your_seat", f"Seat {seat} is not yours.", field="seat")
        vacate_seat(change, seat)

    return referee.update_own_play(play_id, player, edit)


def seat_house(change: Change) -> None:
    """Gives the free seat to the computer opponent."""
    play = change.play
    _check_running_duel(play)
    if play.house_seat is None:
        if not (free := open_seats(play)):
            raise Problem(409, "no_free_seat", "That match has no free seat.")
        play.house_seat = free[0]
        change.apply_event(Event("house", free[0]))


def deal_rematch(change: Change, holders: Sequence[int | None] | None = None) -> Play | None:
    """Deals the next match, which takes over the seats and the invite.

    Returns it, not yet stored, or None if the match has a rematch already.
    """
    ended = change.play
    if ended.is_solo:
        raise invalid("play", "Only a duel has a rematch.", "not_a_duel")
    if ended.status == "playing":
        raise Problem(409, "still_playing", "This match has not ended yet.")
    if ended.next_play_id:
        return None
    game = ended.catalogue_entry
    mode = ended.mode if ended.mode in game.modes else game.modes[0]
    deal = deal_match(game, mode, holders or ended.holders, ended.house_seat)
    deal.play.owner_id, deal.play.invite = ended.owner_id, ended.invite
    ended.next_play_id = deal.play.id
    change.extra_writes.append(deal.store)
    return deal.play


def deal_match(
    game: Game, mode: str, holders: Sequence[int | None], house_seat: int | None = None
) -> dealing.Deal:
    """Deals a match with these players in its seats. None leaves a seat free, or to the house."""
    deal = dealing.fresh_deal(game, mode)
    for seat, player_id in enumerate(holders, start=1):
        _set_holder(deal.play, seat, player_id)
        if player_id is None and seat == house_seat:
            deal.play.house_seat = seat
            deal.change.apply_event(Event("house", seat))
        elif player_id is None:
            deal.change.apply_event(Event("unseat", seat))
    return deal


def rematch_due_ms(play: Play) -> int | None:
    """Returns when the next match starts by itself, by the server's clock."""
    if play.is_solo or play.status == "playing" or play.next_play_id:
        return None
    due = play.rules.rematch_at(play.state)
    return None if due is None else play.created_ms + due


def rematch_if_due(play: Play) -> Play:
    due_ms = rematch_due_ms(play)
    if due_ms is not None and 0 <= now_ms() - due_ms < REMATCH_LAPSES_MS:
        return referee.update_with_retry(play.id, deal_rematch)
    return play


def latest_match(play: Play) -> Play:
    """Follows a match's rematches to the latest, so that an old invite still leads somewhere."""
    for _ in range(MAX_MATCHES_FOLLOWED):
        following = find_play(play.next_play_id) if play.next_play_id else None
        if following is None:
            break
        play = following
    return play


def _check_running_duel(play: Play) -> None:
    if play.is_solo:
        raise invalid("play", "Only a duel has seats.", "not_a_duel")
    if play.status != "playing":
        raise invalid("play", "This match has ended.", "play_ended")


def _set_holder(play: Play, seat: int, player_id: int | None) -> None:
    setattr(play, f"seat{seat}_id", player_id)
    if play.house_seat == seat:
        play.house_seat = None
