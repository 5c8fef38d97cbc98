"""Reads an Excel workbook's cells."""

import io
import zipfile
from xml.etree import ElementTree


def read_workbook(data):
    """Returns each sheet's rows by its title. Text is a `str`, and a number or a day a `float`."""
    with zipfile.ZipFile(io.BytesIO(data)) as book:

        def find_all(part, tag):
            return ElementTree.fromstring(book.read(f"xl/{part}.xml")).findall(f".//{{*}}{tag}")

        return {
            sheet.get("name"): [_cells(row) for row in find_all(f"worksheets/sheet{at}", "row")]
            for at, sheet in enumerate(find_all("workbook", "sheet"), start=1)
        }


def _cells(row):
    cells = []
    for cell in row:
        assert cell.find("{*}f") is None, "a formula"
        cells += [None] * (ord(cell.get("r")[0]) - ord("A") - len(cells))
        text = "".join(cell.itertext())
        cells.append(text if cell.get("t") == "inlineStr" else float(text))
    return cells
