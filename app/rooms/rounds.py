"""What a host does to a round. Each action may safely be asked for twice."""

from sqlalchemy import insert, select, update

from app.core import limits
from app.core.clock import DAY_MS
from app.core.problems import Problem, invalid
from app.core.site import now_ms
from app.db import db, transactional
from app.models import Room, RoomMember, RoomResult
from app.rooms import bell, history, plans, teams
from app.rooms.knockout import progress
from app.rooms.knockout.hosting import draw_bracket
from app.rooms.standings import rank_members
from app.rooms.storing import lock_room, publish_room
from app.rooms.tallies import Tally
from app.rules.messages import Message

WARM_UP_SECONDS = 60
LONGEST_PAUSE_MS = DAY_MS


def most_rounds(room: Room) -> limits.Cap:
    return limits.MAX_ROUNDS_PER_KEPT_ROOM if room.is_kept else limits.MAX_ROUNDS_PER_ROOM


def length_of(room: Room) -> int:
    """Returns the seconds that the round starts with, before any are added."""
    if room.is_knockout:
        return limits.MAX_KNOCKOUT_SECONDS
    return min(room.seconds, WARM_UP_SECONDS) if room.is_warm_up else room.seconds


@transactional
def start_round(code: str, countdown_seconds: int, is_warm_up: bool = False) -> Room:
    room = lock_room(code)
    _require_not_ended(room)
    if room.starts_ms is None:
        room.starts_ms, room.is_warm_up = now_ms() + countdown_seconds * 1000, is_warm_up
        bell.set_bell(room, room.starts_ms + (length_of(room) + room.extra_seconds) * 1000)
        if room.is_knockout:
            draw_bracket(room)
    return room


@transactional
def end_round(code: str) -> Room:
    room, at_ms = lock_room(code), now_ms()
    if room.status_at(at_ms) != "ended":
        room.starts_ms, room.resumes_ms = min(room.starts_ms or at_ms, at_ms), 0
        bell.set_bell(room, at_ms)
        progress.update(room)
    return room


def add_time(room: Room, extra_seconds: int) -> None:
    """Sets how much time a locked room's round has been given in all."""
    if not (added := extra_seconds - room.extra_seconds):
        return
    if added < 0:
        detail = Message(
            "{extra_seconds} seconds were added already, and cannot be taken back.",
            extra_seconds=room.extra_seconds,
        )
        raise invalid("extra_seconds", detail)
    _require_not_ended(room)
    room.extra_seconds = extra_seconds
    if room.ends_ms is not None:
        bell.set_bell(room, room.ends_ms + added * 1000)


def set_paused(room: Room, is_paused: bool) -> None:
    """Stops or starts the clock of a locked room's round. A pause ends by itself after a day."""
    at_ms = now_ms()
    if is_paused == room.is_paused_at(at_ms):
        return
    if room.ends_ms is None or room.status_at(at_ms) != "running":
        raise Problem(
            409, "not_running", Message("Only a running round can be paused."), field="paused"
        )
    left_ms = room.ends_ms - max(at_ms, room.resumes_ms)
    room.resumes_ms = at_ms + LONGEST_PAUSE_MS if is_paused else at_ms
    bell.set_bell(room, room.resumes_ms + left_ms)


@transactional
def open_round(code: str, number: int | None, fields: plans.PlanFields) -> Room:
    """Has the room wait for a round. Its members and their totals stay.

    The round that a warm-up came before keeps its number. One that is waiting already can be given
    another plan.
    """
    room = lock_room(code)
    following = room.round if room.is_warm_up else room.round + 1
    number = number or following
    if number not in (room.round, following):
        raise Problem(
            409, "wrong_round", Message("This is round {round}.", round=room.round), field="round"
        )
    plan = plans.plan_of(room)
    if number == following:
        plans.check_range("round", number, most_rounds(room))
        _close_round(room)
        if number > room.round and (coming := plans.coming_rounds(room)):
            plan, room.lineup = coming[0], coming[1:]
        room.round = number
    plan = plans.resolve_plan(fields, plan)
    if room.round > 1 or room.lineup:
        plans.check_comparable(plan, plans.plan_of(room), room.scoring)
    if room.starts_ms is not None and plan != plans.plan_of(room):
        raise Problem(
            409, "round_started", Message("This round has started already."), field="round"
        )
    room.game, room.mode, room.seconds = plan["game"], plan["mode"], plan["seconds"]
    room.variant = plan["variant"] or ""
    publish_room(code)
    return room


def _close_round(room: Room) -> None:
    """Adds a final round to the totals and the history, and clears it away."""
    if not room.is_final_at(now_ms()):
        wait = 2 if room.status_at(now_ms()) == "ended" else None
        raise Problem(
            409, "round_not_over", Message("This round is not over yet."), retry_after=wait
        )
    bell.settle(room)
    db.session.flush()
    if not room.is_warm_up:
        _add_to_history(room)
    own = update(RoomMember).filter_by(room_code=room.code)
    db.session.execute(own.values(tally=[], attempts=0, play_id=None))
    room.extra_seconds = room.given_back_ms = room.resumes_ms = 0
    room.starts_ms = room.ends_ms = None
    room.is_warm_up = room.is_settled = False
    room.bracket = []
    teams.place_newcomers(room)
    room.expires_ms = now_ms() + bell.lifetime_ms(room)


def _add_to_history(room: Room) -> None:
    db.session.add(history.current_round(room))
    entries = {entry.standing["id"]: entry for entry in rank_members(room)}
    played = select(RoomMember).filter_by(room_code=room.code).where(RoomMember.attempts > 0)
    results = []
    for member in db.session.scalars(played).all():
        # A removed member has no rank, but gets the score back on returning.
        entry = entries.get(member.id)
        tally = entry.tally if entry else Tally(*member.tally)
        member.earlier = Tally(*member.earlier).plus(tally)
        rank = entry.standing["round_rank"] if entry else None
        result = history.Result(tally.score, tally.solved, rank, tally.points)
        results.append({"member_id": member.id, "round": room.round, **result._asdict()})
    if results:
        db.session.execute(insert(RoomResult), results)


def _require_not_ended(room: Room) -> None:
    if room.status_at(now_ms()) == "ended":
        raise Problem(
            409, "round_ended", Message("The round has ended. Start another round instead.")
        )
