"""Writes an Excel workbook, as a process of its own: `python -m app.web.workbook_writer`.

Each line of its input is JSON: an object starts a sheet, and a list is a row of that sheet. A cell
is text, a number, null, or `{"day": "YYYY-MM-DD"}`. The workbook is its output.
"""

import io
import json
import os
import sys
from collections.abc import Iterable
from datetime import date
from typing import Any

from xlsxwriter import Workbook

LEAST_WIDTH, MOST_WIDTH = 9, 40


class SheetWriter:
    """Adds rows under a header that stays in view and filters them."""

    def __init__(self, book: Any, title: str, header: list[str]) -> None:
        self.sheet, self.row = book.add_worksheet(title), 0
        # The text format keeps a name such as 007 as it is when somebody edits its cell.
        self.text = book.add_format({"num_format": "@"})
        self.day = book.add_format({"num_format": 14})  # The reader's own short date.
        self.widths = [max(LEAST_WIDTH, len(name) + 4) for name in header]
        bold = book.add_format({"bold": True, "bottom": 1})
        for column, name in enumerate(header):
            self.sheet.write_string(0, column, name, bold)
        self.sheet.freeze_panes(1, 0)

    def add(self, cells: list[Any]) -> None:
        self.row += 1
        for column, cell in enumerate(cells):
            if isinstance(cell, str):
                self.sheet.write_string(self.row, column, cell, self.text)
                self.widths[column] = max(self.widths[column], len(cell) + 2)
            elif isinstance(cell, dict):
                day = date.fromisoformat(cell["day"])
                self.sheet.write_datetime(self.row, column, day, self.day)
                self.widths[column] = max(self.widths[column], len(cell["day"]) + 2)
            elif cell is not None:
                self.sheet.write_number(self.row, column, cell)

    def finish(self) -> None:
        self.sheet.autofilter(0, 0, self.row, len(self.widths) - 1)
        for column, width in enumerate(self.widths):
            self.sheet.set_column(column, column, min(width, MOST_WIDTH))


def write_workbook(lines: Iterable[bytes], spare_folder: str) -> bytes:
    output, sheets = io.BytesIO(), []
    with Workbook(output, {"constant_memory": True, "tmpdir": spare_folder}) as book:
        for line in map(json.loads, lines):
            if isinstance(line, dict):
                sheets.append(SheetWriter(book, line["title"], line["header"]))
            else:
                sheets[-1].add(line)
        for sheet in sheets:
            sheet.finish()
    return output.getvalue()


if __name__ == "__main__":
    os.nice(10)  # Moves come first.
    sys.stdout.buffer.write(write_workbook(sys.stdin.buffer, sys.argv[1]))
