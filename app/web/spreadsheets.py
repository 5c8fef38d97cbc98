"""Sends a table as a CSV file that Excel and LibreOffice open rightly."""

import csv
import io
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from urllib.parse import quote

import regex
from flask import Response

from app.web.long_responses import long_response

BYTE_ORDER_MARK = "\ufeff"  # Without it, Excel reads the file in the machine's own code page.
MAX_FILENAME_LENGTH = 100
FORMULA = regex.compile(r"[\t\r\n]|\s*[-=+@]")
CONSTANT = regex.compile(r"true|false|#n/a|#\S+[!?]")
# Where lists are separated by semicolons, Excel starts a new cell after each, even within quotes.
BEFORE_SPLIT_FORMULA = regex.compile(r'(?<=;)(?=[\s"]*[-=+@])')
# What may stand among the digits of a number or a time: 1e5, 5 pm, 2024-05-01T10:00, 3月4日.
NUMBER_LETTERS = regex.compile(r"(?<=\d)(?:[et](?=[-+]?\d)|\s*[ap]m?\b|\s*[年月日년월일])")
MONTHS = regex.findall(
    r"\w+",
    """
    january february march april may june july august september october november december
    januar februar märz mrz mai juni juli oktober dezember januari februari maart mei augustus
    janvier février mars avril juin juillet août septembre octobre novembre décembre
    enero febrero marzo abril mayo junio julio agosto septiembre octubre noviembre diciembre
    """,
)


def csv_response(
    filename: str, header: Sequence[str], rows: Iterable[Sequence[object]]
) -> Response:
    """Returns a download. A `str` stays text, numbers and dates keep their kind, None is empty."""
    response = long_response(_lines(header, rows), "text/csv")
    response.headers.set("Content-Disposition", "attachment", **_filename_fields(filename))
    return response


def keep_as_text(text: str) -> str:
    """Puts an apostrophe before text that a spreadsheet would read as anything else."""
    plain = unicodedata.normalize("NFKC", text).casefold()
    is_misread = FORMULA.match(plain) or CONSTANT.fullmatch(plain) or _is_number_or_date(plain)
    return ("'" if is_misread else "") + BEFORE_SPLIT_FORMULA.sub("'", text)


def _is_number_or_date(text: str) -> bool:
    words = regex.findall(r"[\p{L}\p{Extended_Pictographic}]+", NUMBER_LETTERS.sub(" ", text))
    return bool(regex.search(r"\d", text)) and all(map(_is_month, words))


def _is_month(word: str) -> bool:
    return len(word) >= 3 and any(month.startswith(word) for month in MONTHS)


def _lines(header: Sequence[str], rows: Iterable[Sequence[object]]) -> Iterator[str]:
    yield BYTE_ORDER_MARK + _line(header, quote_text=False)
    for row in rows:
        yield _line(row, quote_text=True)


def _line(cells: Sequence[object], quote_text: bool) -> str:
    line = io.StringIO()
    writer = csv.writer(line, quoting=csv.QUOTE_NONNUMERIC if quote_text else csv.QUOTE_MINIMAL)
    writer.writerow(keep_as_text(cell) if isinstance(cell, str) else cell for cell in cells)
    return line.getvalue()


def _filename_fields(filename: str) -> dict[str, str]:
    """Returns a name that any system can store, and its ASCII form for older clients."""
    stem = regex.sub(r"[^\w.]+", "-", filename.removesuffix(".csv"))[:MAX_FILENAME_LENGTH]
    name = f"{stem.strip('-.') or 'table'}.csv"
    if name.isascii():
        return {"filename": name}
    return {"filename": regex.sub(r"[^ -~]", "_", name), "filename*": f"UTF-8''{quote(name)}"}
