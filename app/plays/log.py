"""A play's log, and what one entry does to a play. Moves, replays and `verify` share this."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from sqlalchemy import bindparam, select

from app.db import db
from app.db.fast import Prepared
from app.models import LoggedMove, Play
from app.models.types import from_json
from app.rules.contract import Event, LogEntry, Move, Outcome

ENTRIES_PER_READ = 500
SELECT_ENTRIES = Prepared(
    select(LoggedMove.seat, LoggedMove.turn, LoggedMove.at_ms, LoggedMove.move)
    .where(LoggedMove.play_id == bindparam("play_id"))
    .where(LoggedMove.seq >= bindparam("first"), LoggedMove.seq < bindparam("end"))
    .order_by(LoggedMove.seq)
)


def read_log(play: Play, first: int = 0) -> Iterator[LogEntry]:
    """Yields the log from entry `first` on. It reads a long one in parts, to keep memory flat."""
    for start in range(first, play.logged, ENTRIES_PER_READ):
        wanted = {
            "play_id": play.id,
            "first": start,
            "end": min(play.logged, start + ENTRIES_PER_READ),
        }
        for seat, turn, at_ms, move in SELECT_ENTRIES.fetch(wanted):
            yield LogEntry(seat, turn, at_ms, from_json(move))


def apply_entry(play: Play, entry: LogEntry, move: Move | None = None) -> list[Outcome]:
    """Applies `entry` to `play` in place, and returns each seat's outcome.

    `move` is the entry's fields, if they are parsed already.
    """
    rules, moment = play.rules, play.moment(entry.at_ms, entry.seat)
    if entry.turn is None:
        play.state = rules.happen(play.state, Event(entry.fields["event"], entry.seat), moment)
    else:
        play.state = rules.apply(play.state, move or rules.parse(entry.fields), moment)
        if entry.seat == 1:
            play.turn1 += 1
        else:
            play.turn2 += 1
    after = outcomes(play)
    if entry.fields.get("keep_score"):
        after = [replace(each, recorded=each.score > 0) for each in after]
    # One status serves both seats, so a duel is neither won nor lost but over.
    has_ended_duel = len(after) > 1 and after[0].status != "playing"
    was_left = entry.fields.get("event") == "leave"
    play.logged += 1
    play.status = "over" if was_left or has_ended_duel else after[0].status
    play.score = max(outcome.score for outcome in after)
    if after[0].unranked and play.is_ranked:
        play.unranked = after[0].unranked
    return after


def outcomes(play: Play) -> list[Outcome]:
    """Returns each seat's outcome."""
    rules, state = play.rules, play.state
    return [rules.outcome(state, seat) for seat in play.seats]


def is_new_score(before: Outcome, after: Outcome) -> bool:
    """Says whether a step from one outcome to the other sets a score for the leaderboards."""
    return after.recorded and (not before.recorded or after.score > before.score)


def rewind(play: Play) -> Play:
    """Returns a copy of the play as it was dealt."""
    opening = db.session.scalar(select(Play.opening).filter_by(id=play.id))
    return play.copy(
        state=opening, status="playing", score=0, unranked=None, logged=0, turn1=0, turn2=0
    )


def replay_entries(
    play: Play, entries: Iterable[LogEntry]
) -> Iterator[tuple[LogEntry, list[Outcome]]]:
    """Applies entries to `play` in place, and yields each with the scores that it earned."""
    before = outcomes(play)
    for entry in entries:
        after = apply_entry(play, entry)
        yield entry, [new for old, new in zip(before, after, strict=True) if is_new_score(old, new)]
        before = after
