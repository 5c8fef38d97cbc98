"""Ranks a room's members. It takes one query, and reads no game's state and no past round."""

from collections.abc import Sequence
from itertools import groupby, starmap
from typing import NamedTuple, NotRequired

from sqlalchemy import bindparam, false, select
from typing_extensions import TypedDict

from app.core.site import now_ms
from app.db.fast import Prepared
from app.models import Play, Room, RoomMember
from app.models.rooms import PRESENT_FOR_MS
from app.models.types import from_json
from app.rooms.tallies import Tally, points_for, with_attempt
from app.scores.ties import AFTER, Fact, describe_fact, format_duration, tie_facts

SELECT_MEMBERS = Prepared(
    select(RoomMember.id, RoomMember.player_id, RoomMember.nickname, RoomMember.attempts)
    .add_columns(RoomMember.team, RoomMember.earlier, RoomMember.tally, RoomMember.play_id)
    .add_columns(Play.contest_score, RoomMember.came_ms)
    .outerjoin(Play, Play.id == RoomMember.play_id)
    .where(RoomMember.room_code == bindparam("code"), RoomMember.is_removed == false())
    .order_by(RoomMember.id)
)


class RoomStanding(TypedDict):
    """A member's standing. `score` is the total of all rounds: their scores, or their points.

    `tie_break` says what set the member apart from others with the same score. `attempts` counts
    this round's deals, and `solved` the puzzles that the score adds up, or with points this
    round's. `round_rank` is null with no score in this round. `round_points` and
    `round_tie_break` are null in a room without points. `previous_rank` is the rank before this
    round, if there was a score to rank. `is_present` says that the member's browser has opened
    the room in the last twelve hours.
    """

    id: int
    rank: int
    nickname: str
    score: int
    round_score: int
    round_rank: int | None
    round_points: int | None
    round_tie_break: str | None
    previous_rank: int | None
    tie_break: str | None
    tie_facts: NotRequired[list[Fact]]
    attempts: int
    solved: int | None
    team: int | None
    is_present: bool


class Entry(NamedTuple):
    standing: RoomStanding
    player_id: int | None
    tally: Tally
    """This round's."""
    total: Tally


def rank_members(room: Room) -> list[Entry]:
    """Lists the members, best first. Those whom nothing sets apart share a rank."""
    rows = SELECT_MEMBERS.fetch({"code": room.code})
    earlier = [Tally(*from_json(row[5])) for row in rows]
    tallies = [with_attempt(room, Tally(*from_json(row[6])), *row[7:9]) for row in rows]
    round_ranks = ranks_of([tally.sort_key for tally in tallies])
    scorers = sum(tally.score > 0 for tally in tallies)
    if not room.is_warm_up:
        tallies = [
            Tally(*tally[:-1], points_for(rank, scorers)) if tally.score else tally
            for tally, rank in zip(tallies, round_ranks, strict=True)
        ]
    totals = earlier if room.is_warm_up else list(map(Tally.plus, earlier, tallies))
    has_points, adds_up = room.scoring == "points", room.catalogue_entry.adds_up
    ranks, previous_ranks = (
        ranks_of([(-each.points,) if has_points else each.sort_key for each in listed])
        for listed in (totals, earlier)
    )
    entries, present_since_ms = [], now_ms() - PRESENT_FOR_MS
    for at, (member_id, player_id, nickname, attempts, team, *_, came_ms) in enumerate(rows):
        tally, total = tallies[at], totals[at]
        standing: RoomStanding = {
            "id": member_id,
            "rank": ranks[at],
            "nickname": nickname,
            "score": total.points if has_points else total.score,
            "round_score": tally.score,
            "round_rank": round_ranks[at] if tally.score else None,
            "round_points": tally.points if has_points else None,
            "round_tie_break": None,
            "previous_rank": previous_ranks[at] if earlier[at].score else None,
            "tie_break": None,
            "attempts": attempts,
            "solved": (tally if has_points else total).solved if adds_up else None,
            "team": team,
            "is_present": player_id is not None and came_ms > present_since_ms,
        }
        entries.append(Entry(standing, player_id, tally, total))
    entries.sort(key=lambda entry: entry.standing["rank"])
    decisive = [entry.tally if has_points else entry.total for entry in entries]
    for entry, facts in zip(entries, _explain_ties(room, decisive), strict=True):
        if facts:
            entry.standing["tie_facts"] = facts
            entry.standing["round_tie_break" if has_points else "tie_break"] = ", ".join(
                starmap(describe_fact, facts)
            )
    return entries


def ranks_of(keys: Sequence[tuple[float, ...]]) -> list[int]:
    """Returns each key's rank, smallest first. Equal keys share one."""
    ranks: dict[tuple[float, ...], int] = {}
    for rank, key in enumerate(sorted(keys), start=1):
        ranks.setdefault(key, rank)
    return [ranks[key] for key in keys]


def _explain_ties(room: Room, tallies: Sequence[Tally]) -> list[list[Fact] | None]:
    """Names the tie-breakers, as far as it takes to tell each tally from those of equal score."""
    if room.is_knockout:
        return [None for _ in tallies]
    rules, explained = room.catalogue_entry.rules_by_mode[room.mode], {}
    ranked = sorted(tally.sort_key for tally in tallies if tally.score)
    for _, equals in groupby(ranked, lambda key: key[0]):
        tied = list(equals)
        for index, key in enumerate(tied if len(tied) > 1 else ()):
            neighbours = tied[max(0, index - 1) : index] + tied[index + 1 : index + 2]
            needed = 1 + sum(any(other[:n] == key[:n] for other in neighbours) for n in (2, 3))
            is_close = any(0 < abs(other[needed] - key[needed]) < 100 for other in neighbours)
            facts = [
                *tie_facts(rules, key[1:3], is_close),
                (AFTER, format_duration(key[3], is_close)),
            ]
            explained[key] = [fact for fact in facts[:needed] if fact[0]]
    return [explained.get(tally.sort_key) for tally in tallies]
