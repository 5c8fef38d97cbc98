"""Games with two seats: taking a seat, giving it up, the house opponent, and the next match."""

from collections.abc import Sequence

from app.catalogue import Game
from app.core.problems import Problem, invalid
from app.core.site import now_ms
from app.core.tokens import new_token
from app.models import Play, Player
from app.plays import log, referee
from app.plays.change import Change
from app.plays.deals import Deal, fresh_deal
from app.plays.loading import find_play
from app.rules.contract import Event
from app.rules.messages import Message

# Whoever opens a finished match later than this wants its result, not another one.
REMATCH_LAPSES_MS = 30_000
MAX_MATCHES_FOLLOWED = 1_000


def may_invite(play: Play, player: Player | None) -> bool:
    """Says whether a player may see the play's invite.

    On a wall only the dealer may, or a passer-by could let in people who are far away.
    """
    if play.invite is None or player is None or not play.seats_of(player):
        return False
    return not play.is_on_wall or play.owner_id == player.id


def refuse_in_contest(play: Play) -> None:
    """Raises 409 for a match of a knockout, whose players, names and sequel are the room's."""
    if play.is_contest_match:
        raise Problem(409, "in_knockout", Message("A match of a knockout does not allow that."))


def open_match(deal: Deal, should_wait: bool) -> None:
    """Gives a new duel its invite. Its dealer takes both seats, unless one should wait."""
    play = deal.play
    play.invite = new_token()
    if should_wait:
        deal.change.apply_event(Event("unseat", 2))
    else:
        play.seat2_id = play.seat1_id


def open_seats(play: Play) -> list[int]:
    """Lists the seats that a person can take: the free ones first, then the house's."""
    unheld = [seat for seat in play.seats if play.holder(seat) is None]
    return sorted(unheld, key=lambda seat: seat == play.house_seat)


def take_seat(change: Change, player_id: int, seat: int | None = None) -> None:
    """Seats a player. With no seat named, one who has a seat keeps it, so asking twice is safe."""
    play = change.play
    if player_id not in (play.holder(each) for each in ([seat] if seat else play.seats)):
        _check_running_duel(play)
        _fill_seat(change, _open_seat(play, seat), player_id)


def join_match(play_id: str, player: Player, seat: int | None) -> Play:
    """Seats a player and stores that. Returns the match that they are now in."""
    play = referee.update_with_retry(play_id, lambda change: take_seat(change, player.id, seat))
    return latest_match(play)


def seat_house(change: Change) -> None:
    """Gives the free seat to the computer opponent."""
    _check_running_duel(change.play)
    refuse_in_contest(change.play)
    if change.play.house_seat is None:
        _fill_seat(change, _open_seat(change.play), None)


def vacate_seat(change: Change, seat: int) -> None:
    """Frees a seat. The match ends if its player is beaten already, or no other person is left."""
    play = change.play
    _check_running_duel(play)
    if play.is_contest_match:
        change.give_up(seat)
    elif play.rules.is_beaten(play.state, seat):
        forfeit(change, seat)
    elif all(play.holder(other) is None for other in play.seats if other != seat):
        play.mark_left(seat)
        change.leave()
    else:
        _set_holder(play, seat, None)
        change.apply_event(Event("unseat", seat))


def forfeit(change: Change, seat: int) -> None:
    """Ends the match as lost by a player who has left."""
    change.play.mark_left(seat)
    change.apply_event(Event("forfeit", seat))


def give_up_seat(play_id: str, player: Player | None, seat: int) -> Play:
    """Frees one of the player's own seats, and stores that."""

    def edit(change: Change) -> None:
        if seat not in change.play.seats_of(player):
            raise Problem(
                403, "not_your_seat", Message("Seat {seat} is not yours.", seat=seat), field="seat"
            )
        vacate_seat(change, seat)

    return referee.update_own_play(play_id, player, edit)


def set_away(change: Change, player_id: int, is_away: bool) -> None:
    """Keeps a waiting match from starting while its player is elsewhere, sending the invite."""
    play = change.play
    if play.is_solo:
        raise invalid("play", Message("Only a duel waits for its players."), "not_a_duel")
    refuse_in_contest(play)
    if play.status != "playing" or play.is_on_wall or play.turn or play.rules.has_begun(play.state):
        return
    is_waiting = any(seat != play.house_seat for seat in open_seats(play))
    events = {entry.seat: entry.fields.get("event") for entry in log.read_log(play)}
    for seat in play.seats:
        was_away = events.get(seat) == "unseat"
        if play.holder(seat) == player_id and is_away != was_away and (was_away or is_waiting):
            change.apply_event(Event("unseat" if is_away else "seat", seat))


def deal_rematch(change: Change, holders: Sequence[int | None]) -> None:
    """Deals the next match, once. It takes over the invite, the house and the wall."""
    ended = change.play
    if ended.is_solo:
        raise invalid("play", Message("Only a duel has a rematch."), "not_a_duel")
    if ended.status == "playing":
        raise Problem(409, "still_playing", Message("This match has not ended yet."))
    if not ended.next_play_id:
        _deal_successor(change, holders, ended.house_seat)


def holders_present(play: Play, player: Player | None) -> list[int | None]:
    """Lists a rematch's holders as far as they are known to be there: only the one who asks."""
    return [holder if player and holder == player.id else None for holder in play.holders]


def rejoin_rematch(ended: Play, player: Player | None) -> None:
    """Gives a player who has just looked their old seat in a rematch that is waiting for them."""
    seats = [seat for seat in ended.seats_of(player) if not ended.has_left(seat)]
    rematch = find_play(ended.next_play_id) if ended.next_play_id and seats else None
    if player is None or rematch is None or rematch.is_on_wall or rematch.invite is None:
        return

    def sit(change: Change) -> None:
        # Its one entry is the event that freed the seat. After any other, the seat is anybody's.
        if change.play.logged == 1 and change.play.holder(seats[0]) is None:
            take_seat(change, player.id, seats[0])

    referee.update_with_retry(rematch.id, sit, rematch)


def deal_match(
    game: Game, mode: str, holders: Sequence[int | None], house_seat: int | None = None
) -> Deal:
    """Deals a match with these players in its seats. None leaves a seat free, or to the house."""
    deal = fresh_deal(game, mode)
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
    if play.is_solo or play.status == "playing" or play.next_play_id or play.is_contest_match:
        return None
    due = play.rules.rematch_at(play.state)
    return None if due is None else play.started_ms + due


def rematch_if_due(play: Play, player: Player | None) -> Play:
    """Starts or joins a rematch that is due, for a player who is looking at the ended match."""
    due_ms = rematch_due_ms(play)
    is_staying = any(not play.has_left(seat) for seat in play.seats_of(player))
    if is_staying and due_ms is not None and 0 <= now_ms() - due_ms < REMATCH_LAPSES_MS:
        holders = holders_present(play, player)
        play = referee.update_with_retry(play.id, lambda change: deal_rematch(change, holders))
    rejoin_rematch(play, player)
    return play


def latest_match(play: Play) -> Play:
    """Follows a match's rematches to the latest, so that an old invite still leads somewhere."""
    for _ in range(MAX_MATCHES_FOLLOWED):
        following = find_play(play.next_play_id) if play.next_play_id else None
        if following is None:
            break
        play = following
    return play


def _open_seat(play: Play, wanted: int | None = None) -> int:
    for seat in open_seats(play):
        if wanted in (None, seat):
            return seat
    raise Problem(409, "no_free_seat", Message("That match has no free seat."))


def _fill_seat(change: Change, seat: int, player_id: int | None) -> None:
    """Seats a person, or for None the house. A half-played match makes way for a fresh one."""
    play = change.play
    if play.turn or play.rules.has_begun(play.state):
        holders = [player_id if each == seat else play.holder(each) for each in play.seats]
        change.leave()
        _deal_successor(change, holders, seat if player_id is None else play.house_seat)
    else:
        _set_holder(play, seat, player_id)
        if player_id is None:
            play.house_seat = seat
        change.apply_event(Event("house" if player_id is None else "seat", seat))


def _deal_successor(change: Change, holders: Sequence[int | None], house_seat: int | None) -> None:
    game = change.play.catalogue_entry
    mode = change.play.mode if change.play.mode in game.modes else game.modes[0]
    deal = deal_match(game, mode, holders, house_seat)
    ended, successor = change.play, deal.play
    successor.owner_id, successor.invite = ended.owner_id, ended.invite
    successor.wall_id, ended.wall_id = ended.wall_id, None
    ended.next_play_id = successor.id
    change.extra_writes.append(deal.store)


def _check_running_duel(play: Play) -> None:
    if play.is_solo:
        raise invalid("play", Message("Only a duel has seats."), "not_a_duel")
    if play.status != "playing":
        raise invalid("play", Message("This match has ended."), "play_ended")


def _set_holder(play: Play, seat: int, player_id: int | None) -> None:
    setattr(play, f"seat{seat}_id", player_id)
    if play.house_seat == seat:
        play.house_seat = None
