"""Who is playing a duel, and how many of its rematches each has won."""

from sqlalchemy import select
from typing_extensions import TypedDict

from app.core.problems import invalid
from app.db import db
from app.duels import names as duel_names
from app.models import Play, Player
from app.plays.storing import update_plays
from app.rules.messages import Message

MAX_MATCHES_COUNTED = 200


class Contestants(TypedDict):
    """In seat order: each player's nickname, and their wins against each other on this invite.

    The house, a free seat and two people at one screen have no nickname.
    """

    names: list[str | None]
    wins: list[int]


def describe_contestants(play: Play) -> Contestants:
    _check_duel(play)
    venue, is_shared = duel_names.venue_of(play), len(set(play.holders)) == 1
    names = [None if is_shared else duel_names.find_name(venue, each) for each in play.holders]
    return {"names": names, "wins": _count_wins(play)}


def rename(play: Play, player: Player, nickname: str | None) -> None:
    """Gives a seated player a nickname, or with None the suggested one, and tells the others."""
    _check_duel(play)
    venue = duel_names.venue_of(play)
    if venue is None:
        raise invalid("play", Message("This match has ended."), "play_ended")
    duel_names.take_name(venue, player, nickname)
    update_plays(Play.id == play.id)


def _count_wins(play: Play) -> list[int]:
    if play.invite is None or not any(play.holders):
        return [0 for _ in play.seats]
    same_pair = select(Play.state).where(
        Play.seat1_id == play.seat1_id,
        Play.seat2_id == play.seat2_id,
        Play.house_seat == play.house_seat,
        Play.invite == play.invite,
        Play.rules_version == play.rules_version,
    )
    newest = same_pair.order_by(Play.created_ms.desc()).limit(MAX_MATCHES_COUNTED)
    winners = [play.rules.winner(state) for state in db.session.scalars(newest)]
    return [winners.count(seat) for seat in play.seats]


def _check_duel(play: Play) -> None:
    if play.is_solo:
        raise invalid("play", Message("Only a duel has seats."), "not_a_duel")
