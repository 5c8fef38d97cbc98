"""Passes everything that a guest has earned to the account that it logs in to."""

from typing import NamedTuple

from sqlalchemy import delete, func, select, update
from sqlalchemy.orm import aliased

from app.accounts import sessions
from app.catalogue import current_games
from app.core.i18n import translate
from app.db import db, transactional
from app.models import (
    DuelName,
    Picture,
    Play,
    Player,
    Result,
    RivalAttempt,
    Room,
    RoomMember,
    Song,
    Visitor,
)
from app.plays.storing import update_plays
from app.rooms.hosting import rooms_of
from app.rooms.members import claim_memberships
from app.scores import recording

CLAIMED_COLUMNS = (
    DuelName.player_id,
    *(RivalAttempt.sender_id, RivalAttempt.friend_id),
    *(Result.player_id, Picture.owner_id, Song.owner_id, Visitor.player_id),
    *(Room.host_id, RoomMember.player_id),
)


class Belongings(NamedTuple):
    """What a guest would bring along."""

    games: dict[str, int]
    """How many plays were begun of each game, by its title."""
    scores: int
    pictures: int
    songs: int
    rooms: int


def belongings_of(guest: Player | None) -> Belongings | None:
    """Returns what a guest has played and uploaded, or None if that is nothing."""
    if guest is None:
        return None
    # A daily challenge that was only opened would still become the account's one attempt.
    matters = Play.has_moves() | Play.daily_entry.is_not(None)
    played = select(Play.game, func.count()).where(Play.held_by(guest.id), matters)
    counts = dict(db.session.execute(played.group_by(Play.game)).all())
    found = Belongings(
        {
            translate(game.title): counts[game.id]
            for game in current_games.values()
            if game.id in counts
        },
        db.session.scalar(select(func.count()).where(Result.player_id == guest.id)) or 0,
        db.session.scalar(select(func.count()).where(Picture.owner_id == guest.id)) or 0,
        db.session.scalar(select(func.count()).where(Song.owner_id == guest.id)) or 0,
        len(rooms_of(guest)),
    )
    return found if any(found) else None


def ranked_dailies_of(guest: Player | None) -> list[str]:
    """Lists the ids of a guest's ranked attempts at daily challenges that have a move."""
    if guest is None:
        return []
    begun = (Play.owner_id == guest.id, Play.daily_entry.is_not(None), Play.has_moves())
    return list(db.session.scalars(select(Play.id).where(*begun)))


def count_ranked(play_ids: list[str]) -> int:
    """Counts how many of these plays are still their owner's attempt at a daily challenge."""
    still = select(func.count()).where(Play.id.in_(play_ids), Play.daily_entry.is_not(None))
    return (play_ids and db.session.scalar(still)) or 0


@transactional
def claim_guest(guest_id: int, account_id: int) -> None:
    """Moves a guest's plays, scores, pictures and rooms to an account, and deletes the guest."""
    # The lock keeps the guest from gaining anything more meanwhile.
    if db.session.get(Player, guest_id, with_for_update=True) is None:
        return
    # A move that was read before the claim is then judged again after it.
    update_plays(Play.held_by(guest_id))
    _resolve_conflicts(guest_id, account_id)
    claim_memberships(guest_id, account_id)
    recording.enter_bests(account_id, earned_by=guest_id)
    for holder in (Play.owner_id, Play.seat1_id, Play.seat2_id):
        update_plays(holder == guest_id, **{holder.key: account_id})
    for column in CLAIMED_COLUMNS:
        moved = update(column.class_).where(column == guest_id).values({column: account_id})
        db.session.execute(moved, execution_options={"synchronize_session": False})
    sessions.note_claimed(guest_id, account_id)
    db.session.execute(delete(Player).filter_by(id=guest_id, username=None))


def _resolve_conflicts(guest_id: int, account_id: int) -> None:
    """Settles whatever a player can have only one of, and both have."""
    own = aliased(Play)
    is_guests = Play.owner_id == guest_id
    own_keys = select(own.idempotency_key).where(own.owner_id == account_id)
    update_plays(is_guests, Play.idempotency_key.in_(own_keys), idempotency_key=None)
    # Of two attempts at a daily challenge the account's counts, unless only the guest's has a move.
    begun = select(own.daily_entry).where(own.owner_id == guest_id, own.turn1 > 0)
    only_opened = (Play.owner_id == account_id, ~Play.has_moves(), Play.daily_entry.in_(begun))
    update_plays(*only_opened, daily_entry=None, kind="practice")
    own_entries = select(own.daily_entry).where(own.owner_id == account_id)
    play_ids = update_plays(
        is_guests, Play.daily_entry.in_(own_entries), daily_entry=None, kind="practice"
    )
    db.session.execute(delete(Result).where(Result.play_id.in_(play_ids)))
    # Of two seats in one duel, the better score counts.
    guests, other = aliased(Result), aliased(Result)
    pairs = select(guests, other).join(other, guests.play_id == other.play_id)
    for pair in db.session.execute(
        pairs.where(guests.player_id == guest_id, other.player_id == account_id)
    ).all():
        db.session.delete(min(pair, key=lambda result: result.score))
    # The place in a wall's queue that counts is that of the phone which is logging in.
    visited = select(aliased(Visitor).wall_id).filter_by(player_id=guest_id)
    db.session.execute(
        delete(Visitor).where(Visitor.player_id == account_id, Visitor.wall_id.in_(visited))
    )
    named_at = select(aliased(DuelName).venue).filter_by(player_id=guest_id)
    db.session.execute(
        delete(DuelName).where(DuelName.player_id == account_id, DuelName.venue.in_(named_at))
    )
