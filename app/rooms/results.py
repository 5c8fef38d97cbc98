"""A room's results as a workbook, and as a CSV file."""

from collections.abc import Iterator, Mapping, Sequence

from flask import Response
from sqlalchemy import select

from app.catalogue import current_games
from app.core import limits
from app.core.site import current_site
from app.db import db
from app.models import Room, RoomAttempt, RoomMember, RoomResult, RoomRound
from app.rooms import report, teams
from app.rooms.history import Result, results_of, rounds_of
from app.rooms.standings import Entry, rank_members
from app.rules.messages import Message
from app.web.spreadsheets import Table, csv_response, workbook_response

Row = Sequence[object]
ROUND_HEADER = (
    Message("Round"),
    Message("Day"),
    Message("Game"),
    Message("Mode"),
    Message("Nickname"),
    Message("Rank"),
    Message("Score"),
    Message("Solved"),
)
REPORT_HEADER = (
    Message("Round"),
    Message("Game"),
    Message("Nickname"),
    Message("Deal"),
    Message("Outcome"),
    Message("Score"),
    Message("Moves"),
)


def results_csv(room: Room) -> Response:
    """Has a row for each member. A column for each round follows if there were several."""
    columns = ["rank", "nickname", "score", "tie_break"]
    if room.catalogue_entry.adds_up and room.scoring == "score":
        columns.append("solved")
    rounds = range(1, room.round + 1) if room.round > 1 else ()
    entries = rank_members(room)
    results = results_of(room, entries)
    rows = [
        [dict(standing)[name] for name in columns]
        + [getattr(results[standing["id"]].get(each, Result()), room.scoring) for each in rounds]
        for standing, *_ in entries
    ]
    header = [*columns, *(f"round_{each}" for each in rounds)]
    return csv_response(_file_name(room, room.game), header, rows)


def results_workbook(room: Room) -> Response:
    """Has the totals, each member's rounds, and their attempts. The newest round comes first."""
    entries = rank_members(room)
    names = {entry.standing["id"]: entry.standing["nickname"] for entry in entries}
    header = (*ROUND_HEADER, Message("Points")) if room.scoring == "points" else ROUND_HEADER
    results = _round_rows(room, rounds_of(room)[::-1], entries, names)
    attempts = _report_rows(room.code, report.final_rounds(room)[::-1], names)
    tables = [
        _totals(room, entries),
        Table(Message("Rounds"), header, (row[: len(header)] for row in results)),
        Table(Message("Report"), REPORT_HEADER, attempts),
    ]
    return workbook_response(_file_name(room, room.title or room.game), tables)


def _file_name(room: Room, start: str) -> str:
    return f"{start}-{current_site.calendar.day_of(room.created_ms)}-{room.code}"


def _totals(room: Room, entries: Sequence[Entry]) -> Table:
    header = [
        Message("Rank"),
        Message("Nickname"),
        Message("Points") if room.scoring == "points" else Message("Score"),
        Message("Tie-break"),
    ]
    lines = {line["id"]: line for line in teams.rank_teams(room, entries)}
    rows = []
    for each, *_ in entries:
        row: list[object] = [each["rank"], each["nickname"], each["score"], each["tie_break"]]
        if team := lines.get(each["team"] or 0):
            row += [team["name"], team["rank"], round(team["score"], 2)]
        rows.append(row)
    return Table(
        Message("Totals"),
        header + ([Message("Team"), Message("Team rank"), Message("Team mean")] if lines else []),
        rows,
    )


def _round_rows(
    room: Room, rounds: Sequence[RoomRound], entries: Sequence[Entry], names: Mapping[int, str]
) -> Iterator[Row]:
    """Yields the results with a query for each round, so that the caller can pause often."""
    columns = RoomResult.__table__.c["member_id", *Result._fields]
    stored = select(*columns).join(RoomMember).where(RoomMember.room_code == room.code)
    current = [
        (each["id"], tally.score, tally.solved, each["round_rank"], tally.points)
        for each, _, tally, _ in entries
        if each["attempts"]
    ]
    for played in rounds:
        past = stored.where(RoomResult.round == played.number)
        found = current if played.number == room.round else db.session.execute(past).all()
        day = current_site.calendar.day_of(played.started_ms) if played.started_ms else None
        game = current_games.get(played.game)
        variant = game and game.variant_label(played.mode, played.variant)
        head = (
            played.number,
            day,
            _title(played),
            variant or (game.mode_name(played.mode) if game else played.mode.capitalize()),
        )
        for member_id, score, solved, rank, points in sorted(found, key=_by_rank):
            if member_id in names:
                counted = solved if game and game.adds_up else None
                yield (*head, names[member_id], rank, score, counted, points)


def _by_rank(result: Row) -> tuple[bool, object]:
    return (result[3] is None, result[3] or 0)


def _report_rows(code: str, rounds: Sequence[RoomRound], names: Mapping[int, str]) -> Iterator[Row]:
    left = most = current_site.throttle.allowed(limits.MAX_ATTEMPTS_PER_WORKBOOK)
    columns = RoomAttempt.__table__.c["member_id", "number", "status", "score", "moves"]
    stored = select(*columns).join(RoomMember).where(RoomMember.room_code == code)
    ordered = stored.order_by(RoomMember.name_skeleton, RoomAttempt.number)
    for played in rounds:
        won, lost = _outcomes(played)
        own = ordered.where(RoomAttempt.round == played.number, ~RoomMember.is_removed)
        for member_id, number, status, score, moves in db.session.execute(
            own.limit(left + 1)
        ).all():
            if not left:
                yield (
                    None,
                    Message(
                        "This sheet ends at {most} attempts. Earlier ones are left out.", most=most
                    ),
                )
                return
            left -= 1
            outcome = won if status == "won" else lost if moves else Message("No move")
            name = names.get(member_id)
            yield (played.number, _title(played), name, number, outcome, score, moves)


def _outcomes(played: RoomRound) -> tuple[str, str]:
    """Returns the words for an attempt that was won, and for one that was not."""
    game = current_games.get(played.game)
    if game and game.adds_up:
        return (Message("Solved"), Message("Not solved"))
    return (Message("Won"), Message("Lost") if game and not game.is_solo else Message("Ended"))


def _title(played: RoomRound) -> str:
    return current_games[played.game].title if played.game in current_games else played.game
