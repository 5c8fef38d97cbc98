"""What each member made of each deal, in the rounds that are final."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NotRequired

from sqlalchemy import select
from typing_extensions import TypedDict

from app.core.problems import Problem
from app.core.site import now_ms
from app.db import db
from app.models import Play, Room, RoomAttempt, RoomMember, RoomRound
from app.rooms import history
from app.rules.contract import Status
from app.rules.messages import Message
from app.web.long_responses import stream_json

ATTEMPT_COLUMNS = RoomAttempt.__table__.c["round", "number", "play_id", "status", "score", "moves"]


class Attempt(TypedDict):
    """A deal that a member had. In a round of a game for one, a `number` is one deal for all.

    `status` is never `playing`, and `score` is what the room counted. `play` is null once it has
    been deleted. `view` is where an unsolved puzzle was left, if `positions` was asked for.
    """

    round: int
    number: int
    play: str | None
    status: Status
    score: int
    moves: int
    view: NotRequired[Mapping[str, Any]]


class ReportedMember(TypedDict):
    id: int
    nickname: str
    team: int | None
    attempts: list[Attempt]


class ReportedRound(TypedDict):
    number: int
    game: str
    mode: str
    variant: str | None
    started_ms: int | None


class Report(TypedDict):
    """The rounds that are final, without warm-ups, and the members by nickname."""

    rounds: list[ReportedRound]
    members: list[ReportedMember]


class Review(TypedDict):
    """`deal` is the number of the deal that beat a member, or null if none did."""

    round: int
    deal: int | None


def final_rounds(room: Room) -> list[RoomRound]:
    """Lists the rounds whose scores can no longer change."""
    return [each for each in history.rounds_of(room) if _is_final(room, each.number)]


def load_rounds(room: Room, number: int | None = None) -> list[RoomRound]:
    """Returns the final rounds, or only the one with that number. Raises 404 or 409."""
    if found := [each for each in final_rounds(room) if number in (None, each.number)]:
        return found
    if number not in (None, room.round):
        raise Problem(404, "no_such_round", Message("This room has no such round."), field="round")
    is_closing = room.status_at(now_ms()) == "ended" and not room.is_warm_up
    detail = Message(
        "Round {round} is not over yet. Its report opens just after the bell.", round=room.round
    )
    raise Problem(409, "round_not_over", detail, retry_after=2 if is_closing else None)


def report_json(room: Room, rounds: Sequence[RoomRound], with_positions: bool) -> Iterator[str]:
    """Yields a `Report` in small pieces, with a query for each member."""
    listed: list[ReportedRound] = [
        {
            "number": each.number,
            "game": each.game,
            "mode": each.mode,
            "variant": each.variant or None,
            "started_ms": each.started_ms,
        }
        for each in rounds
    ]
    span = (rounds[0].number, rounds[-1].number)
    present = select(RoomMember.id, RoomMember.nickname, RoomMember.team)
    found = db.session.execute(present.filter_by(room_code=room.code, is_removed=False))
    members = (
        {**member._asdict(), "attempts": _attempts_of(member.id, *span, with_positions)}
        for member in sorted(found, key=lambda member: member.nickname.casefold())
    )
    return stream_json({"rounds": listed, "members": members})


def review_for(room: Room, member: RoomMember | None) -> Review:
    """Finds the deal of the current round that took the most of a member's moves, and was lost."""
    if member is None or not room.catalogue_entry.is_solo:
        return {"round": room.round, "deal": None}
    own = select(RoomAttempt.number).filter_by(member_id=member.id, round=room.round)
    lost = own.where(RoomAttempt.status != "won")
    longest = lost.order_by(RoomAttempt.moves.desc(), RoomAttempt.number).limit(1)
    return {"round": room.round, "deal": db.session.scalar(longest)}


def _is_final(room: Room, number: int) -> bool:
    # The figures are copied as the round is settled, which may be a moment after it is final.
    return number < room.round or room.is_settled


def _attempts_of(member_id: int, first: int, last: int, with_positions: bool) -> Iterator[Attempt]:
    own = (RoomAttempt.member_id == member_id, RoomAttempt.round.between(first, last))
    listed = select(*ATTEMPT_COLUMNS).where(*own).order_by(RoomAttempt.round, RoomAttempt.number)
    for round_number, number, play_id, status, score, moves in db.session.execute(listed).all():
        attempt: Attempt = {
            "round": round_number,
            "number": number,
            "play": play_id,
            "status": status,
            "score": score,
            "moves": moves,
        }
        is_unsolved = with_positions and play_id and moves and status != "won"
        play = db.session.get(Play, play_id) if is_unsolved else None
        if play and not play.is_retired and play.catalogue_entry.adds_up:
            moment = play.moment(play.updated_ms - play.started_ms, 1)
            attempt["view"] = play.rules.replay_view(play.state, moment)
        yield attempt
