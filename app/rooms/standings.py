"""Ranks a room's members. It takes one query, and reads no game's state."""

from itertools import groupby
from typing import NamedTuple

from sqlalchemy import bindparam, false, select
from typing_extensions import TypedDict

from app.db.fast import Prepared
from app.models import Play, Room, RoomMember
from app.models.types import from_json
from app.rooms.tallies import Tally, total_of, with_attempt
from app.scores.ties import format_duration, tie_parts

SELECT_MEMBERS = Prepared(
    select(RoomMember.id, RoomMember.player_id, RoomMember.nickname, RoomMember.attempts)
    .add_columns(RoomMember.tallies, RoomMember.play_id, Play.contest_score)
    .outerjoin(Play, Play.id == RoomMember.play_id)
    .where(RoomMember.room_code == bindparam("code"), RoomMember.is_removed == false())
    .order_by(RoomMember.id)
)


class RoomStanding(TypedDict):
    """A member's standing. `score` is the total of all rounds.

    `tie_break` says what set the member apart from others with the same score. `attempts` counts
    this round's deals, and `solved` the puzzles that the score adds up.
    """

    id: int
    rank: int
    nickname: str
    score: int
    round_score: int
    tie_break: str | None
    attempts: int
    solved: int | None


class Entry(NamedTuple):
    standing: RoomStanding
    player_id: int | None
    tallies: list[Tally]
    total: Tally


def rank_members(room: Room) -> list[Entry]:
    """Lists the members, best first. Those whom nothing sets apart share a rank."""
    entries, adds_up = [], room.catalogue_entry.adds_up
    for member_id, player_id, nickname, attempts, stored, play_id, score in SELECT_MEMBERS.fetch(
        {"code": room.code}
    ):
        tallies = with_attempt(room, from_json(stored), play_id, score)
        total = total_of(tallies)
        standing: RoomStanding = {
            "id": member_id,
            "rank": 0,
            "nickname": nickname,
            "score": total.score,
            "round_score": tallies[-1].score,
            "tie_break": None,
            "attempts": attempts,
            "solved": total.solved if adds_up else None,
        }
        entries.append(Entry(standing, player_id, tallies, total))
    entries.sort(key=lambda entry: entry.total.sort_key)
    ranks: dict[tuple[int, ...], int] = {}
    for rank, entry in enumerate(entries, 1):
        entry.standing["rank"] = ranks.setdefault(entry.total.sort_key, rank)
    for score, equals in groupby(entries, lambda entry: entry.total.score):
        if score and len(tied := list(equals)) > 1:
            _explain_tie(room, tied)
    return entries


def _explain_tie(room: Room, tied: list[Entry]) -> None:
    """Names the tie-breakers, as far as it takes to tell each entry from its neighbours."""
    keys = [entry.total.sort_key[1:] for entry in tied]
    for index, (entry, key) in enumerate(zip(tied, keys, strict=True)):
        neighbours = keys[max(0, index - 1) : index] + keys[index + 1 : index + 2]
        needed = 1 + sum(any(other[:n] == key[:n] for other in neighbours) for n in (1, 2))
        is_close = any(0 < abs(other[needed - 1] - key[needed - 1]) < 100 for other in neighbours)
        reached = f"after {format_duration(entry.total.after_ms, is_close)}"
        parts = [
            *tie_parts(room.catalogue_entry.rules_by_mode[room.mode], key[:2], is_close),
            reached,
        ]
        entry.standing["tie_break"] = ", ".join(filter(None, parts[:needed])) or None
