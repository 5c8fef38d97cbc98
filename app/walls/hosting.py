"""Runs a wall with no operator: seats people, lets idle ones go, starts the next match.

No process owns a wall. Whoever watches or queues calls `tend`, and of two who do so at once
only one's change is stored.
"""

from typing_extensions import TypedDict

from app.accounts.sessions import Player
from app.catalogue import GAMES
from app.core.site import Site
from app.plays import duels, referee
from app.plays.change import Change
from app.plays.play import Play, on_wall
from app.rules.blinks.timing import REMATCH_MS
from app.walls import queue
from app.walls.registry import Wall

SOLO_IDLE_MS = 60_000
SOLO_AFTER_END_MS = 4_000
MOST_STEPS = 5


class Place(TypedDict):
    """`play` is the match in which the caller has a seat. Until then `place` counts from 1."""

    play: str | None
    place: int | None
    waiting: int


def tend(site: Site, wall: Wall) -> Play | None:
    """Does whatever is due, and returns the play that the wall shows."""
    for _ in range(MOST_STEPS):
        play = on_wall(site, wall.id)
        present, gone = _roll_call(site, wall)
        if play is None:
            if not present:
                break
            new = duels.new_match(site, [present[0], present[1] if present[1:] else None])
            new.change.play.wall_id = wall.id
            site.db.write(new.store)
            continue
        change = Change(site, play)
        if not change.meet_deadlines():
            _look_after(change, wall, present, gone)
        if change.play == play:
            break
        change.commit()
    if left := [each for each in gone if not play or each not in play.holders]:
        site.db.write(lambda tx: queue.drop(tx, wall, left))
    return play


def place_of(site: Site, wall: Wall, player: Player | None) -> Place:
    play = tend(site, wall)
    waiting = queueing(site, wall, play)
    return {
        "play": play.id if play and play.seats_of(player) else None,
        "place": waiting.index(player.id) + 1 if player and player.id in waiting else None,
        "waiting": len(waiting),
    }


def queueing(site: Site, wall: Wall, play: Play | None) -> list[int]:
    """Who is there and has no seat in `play`, first in line first."""
    return _waiting(play, _roll_call(site, wall)[0])


def walk_away(site: Site, wall: Wall, player: Player) -> None:
    site.db.write(lambda tx: queue.drop(tx, wall, [player.id]))

    def give_up_seats(change: Change) -> None:
        for seat in change.play.seats_of(player):
            if change.play.status == "playing":
                duels.stand_up(change, seat)

    play = on_wall(site, wall.id)
    if play and not GAMES[play.game].is_solo:
        referee.amend(site, play.id, give_up_seats)


def held_until_ms(play: Play) -> int | None:
    """When a play gives the wall up, or makes way for the next, unless it changes first."""
    if GAMES[play.game].is_solo:
        return play.updated_ms + (SOLO_IDLE_MS if play.status == "playing" else SOLO_AFTER_END_MS)
    if play.status == "playing":
        return None
    return play.updated_ms + (REMATCH_MS if play.state["ending"] == "lives" else 0)


def _roll_call(site: Site, wall: Wall) -> tuple[list[int], list[int]]:
    now_ms, everyone = site.clock(), queue.in_order(site, wall)
    present = [each.player_id for each in everyone if not each.is_gone(now_ms)]
    return present, [each.player_id for each in everyone if each.is_gone(now_ms)]


def _waiting(play: Play | None, present: list[int]) -> list[int]:
    return [each for each in present if not play or each not in play.holders]


def _look_after(change: Change, wall: Wall, present: list[int], gone: list[int]) -> None:
    play, until_ms = change.play, held_until_ms(change.play)
    if until_ms is None:
        _fill_seats(change, present, gone)
    elif until_ms <= change.now_ms and GAMES[play.game].is_solo:
        play.wall_id = None
    elif until_ms <= change.now_ms:
        lapsed = change.now_ms - until_ms >= duels.REMATCH_LAPSES_MS
        _next_match(change, wall, present, lapsed)


def _fill_seats(change: Change, present: list[int], gone: list[int]) -> None:
    play = change.play
    for seat in play.seats:
        missed_last_try = (play.state["last_tries"] or [None, None])[seat - 1] == "late"
        is_idle = play.state["phase"] == "waiting" or missed_last_try
        if play.holder(seat) in gone and is_idle and play.status == "playing":
            duels.stand_up(change, seat)
    if play.status == "playing":
        for seat, player_id in zip(duels.open_seats(play), _waiting(play, present), strict=False):
            duels.sit(change, player_id, seat)


def _next_match(change: Change, wall: Wall, present: list[int], lapsed: bool) -> None:
    """Whoever took no step is let go. If people are queueing, only the winner stays on."""
    play = change.play
    waiting = _waiting(play, present)
    played_out = play.state["ending"] == "lives" and not lapsed
    idle, beaten = [], []
    holders: list[int | None] = []
    for seat, holder in zip(play.seats, play.holders, strict=True):
        stays = holder is not None and played_out and play.turn_of(seat) > 0
        if holder is not None and not stays:
            idle.append(holder)
        if holder is not None and stays and waiting and play.state["winner"] != seat:
            beaten.append(holder)
            stays = False
        holders.append(holder if stays else waiting.pop(0) if waiting else None)
    if played_out and play.owner_id and play.seat1_id == play.seat2_id and any(holders):
        # Two people on the key holder's mats are one player, and one of them may be slow to start.
        holders = [holder or play.owner_id for holder in holders]
    now_ms = change.now_ms
    change.also.append(
        lambda tx: queue.drop(tx, wall, [each for each in idle if each not in holders])
    )
    change.also.append(lambda tx: queue.send_to_back(tx, wall, beaten, now_ms))
    if any(holders):
        duels.rematch(change, holders)
    else:
        play.wall_id = play.invite = None
