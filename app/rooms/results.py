"""A room's results as a spreadsheet."""

from flask import Response

from app.core.site import current_site
from app.models import Room
from app.rooms.history import Result, results_of
from app.rooms.standings import rank_members
from app.web.spreadsheets import csv_response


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
    day = current_site.calendar.day_of(room.created_ms)
    header = [*columns, *(f"round_{each}" for each in rounds)]
    return csv_response(f"{room.game}-{day}-{room.code}.csv", header, rows)
