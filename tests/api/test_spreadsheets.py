"""CSV downloads."""

import pytest

from app.web.spreadsheets import csv_response, keep_as_text

MISREAD = [
    "=1+1",
    "+1",
    "-x",
    "@Ada",
    " =A1",
    "\uff1d1",
    "\tx",
    "007",
    "1e5",
    "1/2",
    "3-4",
    "50%",
    "$5",
]
MISREAD += ["(5)", "12:30", "5 pm", "Mar 1", "May1", "1. Mai", "3月4日", "TRUE", "#N/A", "٣٤"]


@pytest.mark.parametrize("text", MISREAD)
def test_what_a_spreadsheet_would_misread_is_marked_as_text(text):
    assert keep_as_text(text) == f"'{text}"


def test_other_text_is_left_alone():
    plain = [
        "Ada",
        "May",
        "Max 1",
        "R2D2",
        "3 Amigos",
        "12 moves, 3.5 s",
        "李明7",
        "🦊1",
        "a=b",
        "",
    ]
    assert [keep_as_text(text) for text in plain] == plain


def test_a_download_is_utf_8_with_a_mark_and_has_a_safe_name(arcade):
    rows = [(1, 'Zoë, "Z"', -5), (2, "a;=1+1", None)]
    with arcade.app.test_request_context():
        response = csv_response('../7ä "x"\r\n.csv', ["rank", "name", "score"], rows)
        text = response.get_data().decode()
    assert text == '\ufeffrank,name,score\r\n1,"Zoë, ""Z""",-5\r\n2,"a;\'=1+1",""\r\n'
    assert response.content_type == "text/csv; charset=utf-8"
    disposition = "attachment; filename=7_-x.csv; filename*=UTF-8''7%C3%A4-x.csv"
    assert response.headers["Content-Disposition"] == disposition
