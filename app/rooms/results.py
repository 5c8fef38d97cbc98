"""A room's results as a spreadsheet."""

from flask import Response

from app.core.site import current_site
from app.models import Room
from app.rooms.standings import rank_members
from app.web.spreadsheets import csv_response


def results_csv(room: Room) -> Response:
    """Has a row for each member. A column for each round follows if there were several."""
    columns = ["rank", "nickname", "score", "tie_break"]
    if room.catalogue_entry.adds_up:
        columns.append("solved")
    rounds = range(room.round) if room.round > 1 else ()
    rows = [
        [dict(entry.standing)[name] for name in columns]
        + [entry.tallies[index].score for index in rounds]
        for entry in rank_members(room)
    ]
    day = current_site.calendar.day_of(room.created_ms)
    header = [*columns, *(f"round_{index + 1}" for index in rounds)]
    return csv_response(f"{room.game}-{day}-{room.code}.csv", header, rows)
