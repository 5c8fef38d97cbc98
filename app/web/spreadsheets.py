"""Sends tables as downloads: a workbook for people, and a CSV file for programs."""

import csv
import io
import json
import subprocess
import tempfile
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple
from urllib.parse import quote

import regex
from flask import Response

from app.core import limits
from app.core.child_process import QueueTooLong, run_module
from app.core.i18n import translate
from app.core.problems import busy
from app.core.site import current_site
from app.core.slicing import in_slices
from app.rules.messages import Message
from app.web.context import client_address
from app.web.long_responses import long_response

XLSX = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"
WRITER = "app.web.workbook_writer"  # Named and not imported, so that no worker holds its library.
QUEUE_SECONDS, WORK_SECONDS = 20, 120
BYTE_ORDER_MARK = "\ufeff"  # Without it, Excel reads the file in the machine's own code page.
MAX_FILENAME_LENGTH = 100
FORMULA = regex.compile(r"[\t\r\n]|\s*[-=+@]")
# Where lists are separated by semicolons, Excel starts a new cell after each, even within quotes.
BEFORE_SPLIT_FORMULA = regex.compile(r'(?<=;)(?=[\s"]*[-=+@])')


class Table(NamedTuple):
    """In its rows a `str` stays text, numbers and dates keep their kind, and None is empty."""

    title: str
    header: Sequence[str]
    rows: Iterable[Sequence[object]]


def workbook_response(name: str, tables: Iterable[Table]) -> Response:
    """Returns a workbook with a sheet for each table. One is written at a time, by a child."""
    current_site.throttle.count_in_worker(limits.WORKBOOKS_PER_ADDRESS, client_address())
    lock = current_site.settings.lock_file("workbooks")
    with tempfile.TemporaryFile() as source, tempfile.TemporaryDirectory() as spare_folder:
        for lines in in_slices(_json_lines(tables)):
            source.write("".join(lines).encode())
        source.seek(0)
        try:
            done = run_module([WRITER, spare_folder], source, lock, QUEUE_SECONDS, WORK_SECONDS)
        except (QueueTooLong, subprocess.TimeoutExpired):
            raise busy(
                Message("The site is too busy to write a workbook. Try again in a moment.")
            ) from None
    if done.returncode:
        raise RuntimeError(f"The workbook's writer failed: {done.stderr[-300:]!r}")
    return _as_download(Response(done.stdout, mimetype=XLSX), name, "xlsx")


def csv_response(name: str, header: Sequence[str], rows: Iterable[Sequence[object]]) -> Response:
    return _as_download(long_response(_csv_lines(header, rows), "text/csv"), name, "csv")


def without_formulas(text: str) -> str:
    """Puts an apostrophe before what a spreadsheet would run as a formula."""
    is_formula = FORMULA.match(unicodedata.normalize("NFKC", text))
    return ("'" if is_formula else "") + BEFORE_SPLIT_FORMULA.sub("'", text)


def _json_lines(tables: Iterable[Table]) -> Iterator[str]:
    encode = json.JSONEncoder(default=lambda day: {"day": day.isoformat()}).encode
    for title, header, rows in tables:
        yield encode({"title": translate(title), "header": [*map(translate, header)]}) + "\n"
        for row in rows:
            yield (
                encode([translate(cell) if isinstance(cell, Message) else cell for cell in row])
                + "\n"
            )


def _csv_lines(header: Sequence[str], rows: Iterable[Sequence[object]]) -> Iterator[str]:
    yield BYTE_ORDER_MARK + _csv_line(header, quote_text=False)
    for row in rows:
        yield _csv_line(row, quote_text=True)


def _csv_line(cells: Sequence[object], quote_text: bool) -> str:
    line = io.StringIO()
    writer = csv.writer(line, quoting=csv.QUOTE_NONNUMERIC if quote_text else csv.QUOTE_MINIMAL)
    writer.writerow(without_formulas(cell) if isinstance(cell, str) else cell for cell in cells)
    return line.getvalue()


def _as_download(response: Response, name: str, extension: str) -> Response:
    """Gives it a name that any system can store, with an ASCII form for older clients."""
    stem = regex.sub(r"[^\w.]+", "-", name)[:MAX_FILENAME_LENGTH]
    filename = f"{stem.strip('-.') or 'table'}.{extension}"
    fields = {"filename": regex.sub(r"[^ -~]", "_", filename)}
    if not filename.isascii():
        fields["filename*"] = f"UTF-8''{quote(filename)}"
    response.headers.set("Content-Disposition", "attachment", **fields)
    return response
