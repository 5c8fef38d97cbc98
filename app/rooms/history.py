"""A room's rounds so far, and each member's result in each."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from sqlalchemy import select

from app.db import db
from app.models import Play, Room, RoomMember, RoomResult, RoomRound
from app.rooms.standings import Entry
from app.rooms.tallies import Tally, with_attempt


class Result(NamedTuple):
    score: int = 0
    solved: int = 0
    rank: int | None = None
    """None with no score."""
    points: int = 0


def current_round(room: Room) -> RoomRound:
    """Describes the room's round as the history will keep it."""
    plan = {name: getattr(room, name) for name in ("game", "mode", "variant", "seconds")}
    return RoomRound(room_code=room.code, number=room.round, started_ms=room.starts_ms, **plan)


def rounds_of(room: Room) -> list[RoomRound]:
    """Lists the rounds that have started, without a warm-up."""
    past = select(RoomRound).filter_by(room_code=room.code).order_by(RoomRound.number)
    return [*db.session.scalars(past), *([current_round(room)] if _counts(room) else [])]


def results_of(room: Room, entries: Sequence[Entry]) -> dict[int, dict[int, Result]]:
    """Returns the members' results by id and then round, for the rounds that each played in."""
    results: dict[int, dict[int, Result]] = defaultdict(dict)
    columns = RoomResult.__table__.c["member_id", "round", *Result._fields]
    past = select(*columns).join(RoomMember).where(RoomMember.room_code == room.code)
    for member_id, number, *result in db.session.execute(past.order_by(RoomResult.round)):
        results[member_id][number] = Result(*result)
    for standing, _, tally, _ in entries if _counts(room) else ():
        if standing["attempts"]:
            current = Result(tally.score, tally.solved, standing["round_rank"], tally.points)
            results[standing["id"]][room.round] = current
    return results


def scores_of(room: Room, member: RoomMember) -> list[int]:
    """Lists one member's score in each round, with the current one as it stands."""
    past = select(RoomResult.round, RoomResult.score).filter_by(member_id=member.id)
    scores = dict(db.session.execute(past).all())
    if _counts(room):
        latest = db.session.scalar(select(Play.contest_score).filter_by(id=member.play_id))
        scores[room.round] = with_attempt(room, Tally(*member.tally), member.play_id, latest).score
    return [scores.get(number, 0) for number in range(1, room.round + 1)]


def _counts(room: Room) -> bool:
    return room.starts_ms is not None and not room.is_warm_up
