"""A play's log, and what one entry does to it. The referee, replays and `verify` share this."""

import json
from collections.abc import Iterator
from dataclasses import replace
from typing import Any, NamedTuple

from sqlalchemy import select

from app.core.site import Site
from app.plays.play import Play
from app.plays.tables import moves, plays
from app.rules.contract import Event, Move, Outcome


class Entry(NamedTuple):
    seat: int
    turn: int | None
    """The seat's turn before the move. None for an event, which is the server's own move."""
    at_ms: int
    fields: dict[str, Any]


def read(site: Site, play: Play, first: int = 0) -> list[Entry]:
    query = (
        select(moves.c.seat, moves.c.turn, moves.c.at_ms, moves.c.move)
        .where(moves.c.play_id == play.id, moves.c.seq >= first, moves.c.seq < play.logged)
        .order_by(moves.c.seq)
    )
    return [Entry(seat, turn, at, json.loads(move)) for seat, turn, at, move in site.db.all(query)]


def advance(play: Play, entry: Entry, move: Move | None = None) -> list[Outcome]:
    """Applies `entry` to `play` in place, and returns each seat's outcome.

    `move` is the entry's fields, if they are parsed already.
    """
    rules, moment = play.rules, play.moment(entry.at_ms, entry.seat)
    if entry.turn is None:
        play.state = rules.happen(play.state, Event(entry.fields["event"], entry.seat), moment)
    else:
        play.state = rules.apply(play.state, move or rules.parse(entry.fields), moment)
        play.turn1 += entry.seat == 1
        play.turn2 += entry.seat == 2
    now = outcomes(play)
    play.logged += 1
    play.status = "over" if entry.fields.get("event") == "leave" else now[0].status
    play.score = max(outcome.score for outcome in now)
    play.unranked = play.unranked or now[0].unranked
    return now


def outcomes(play: Play) -> list[Outcome]:
    rules = play.rules
    return [rules.outcome(play.state, seat) for seat in play.seats]


def earns(before: Outcome, after: Outcome) -> bool:
    """Whether a step from one to the other sets a score for the boards."""
    return after.recorded and (not before.recorded or after.score > before.score)


def as_dealt(site: Site, play: Play) -> Play:
    opening = json.loads(site.db.scalar(select(plays.c.opening).filter_by(id=play.id)))
    return replace(
        play, state=opening, status="playing", score=0, unranked=None, logged=0, turn1=0, turn2=0
    )


def rerun(play: Play, entries: list[Entry]) -> Iterator[tuple[Entry, list[Outcome]]]:
    """Advances `play` in place, and yields each entry with the scores that it earned."""
    before = outcomes(play)
    for entry in entries:
        after = advance(play, entry)
        yield entry, [new for old, new in zip(before, after, strict=True) if earns(old, new)]
        before = after
