"""Workbooks and CSV files."""

import html
import os
import re
import subprocess
from xml.etree import ElementTree

import pytest

from app.web.spreadsheets import csv_response, without_formulas
from tests.support.rooms import Contest
from tests.support.workbooks import read_workbook

NAMES = ["=1+1", "007", "1,5", "1. Mai", "TRUE", "{=A1}", "mailto:a@b.de", "<r>&</r>", "Zoë;李"]
TABLE, OFFICE = (f"{{urn:oasis:names:tc:opendocument:xmlns:{x}:1.0}}" for x in ("table", "office"))


@pytest.mark.parametrize("text", ["=1+1", "+1", "-x", "@Ada", " =A1", "\uff1d1", "\tx"])
def test_a_formula_is_marked_as_text_and_nothing_else_is(text):
    assert without_formulas(text) == f"'{text}"
    plain = ["Ada", "007", "Mar 1", "TRUE", "a=b", ""]
    assert list(map(without_formulas, plain)) == plain


def test_a_csv_file_is_utf_8_with_a_mark_and_has_a_safe_name(arcade):
    rows = [(1, 'Zoë, "Z"', -5), (2, "a;=1+1", None)]
    with arcade.app.test_request_context():
        response = csv_response('../7ä "x"\r\n', ["rank", "name", "score"], rows)
        text = response.get_data().decode()
    assert text == '\ufeffrank,name,score\r\n1,"Zoë, ""Z""",-5\r\n2,"a;\'=1+1",""\r\n'
    assert response.content_type == "text/csv; charset=utf-8"
    disposition = "attachment; filename=7_-x.csv; filename*=UTF-8''7%C3%A4-x.csv"
    assert response.headers["Content-Disposition"] == disposition


def download(contest, extension="xlsx"):
    return contest.host.web.get(f"/api/v1{contest.path}/results.{extension}")


def test_a_rooms_workbook_has_the_totals_the_rounds_and_the_report(arcade):
    contest = Contest(arcade.guest(), arcade.guest, scoring="points", teams=2, title="4b")
    ada, bond, _ = map(contest.join, ("Ada", "007", "Idle"))
    contest.do("start")
    contest.score(ada, 2), contest.score(bond, 1)
    contest.next_round(game="tiles")
    contest.do("start")
    solved = bond.solve(contest.deal(bond))
    contest.deal(ada)
    assert {row[0] for row in read_workbook(download(contest).data)["Report"][1:]} == {1}
    contest.finish_round()
    response = download(contest)
    assert response.headers["Content-Disposition"].endswith(f"=4b-2026-03-04-{contest.code}.xlsx")
    book, day = read_workbook(response.data), 46_085
    assert book["Totals"] == [
        ["Rank", "Nickname", "Points", "Tie-break", "Team", "Team rank", "Team mean"],
        [1, "007", 150, None, "Blue Whales", 1, 150],
        [2, "Ada", 100, None, "Red Foxes", 2, 50],
        [3, "Idle", 0, None, "Red Foxes", 2, 50],
    ]
    assert book["Rounds"][1:] == [
        [2, day, "Sliding Tiles", "Easy", "007", 1, 10_000, 1, 100],
        [2, day, "Sliding Tiles", "Easy", "Ada", None, 0, 0, 0],
        [1, day, "Simon", "Strict", "Ada", 1, 2, None, 100],
        [1, day, "Simon", "Strict", "007", 2, 1, None, 50],
    ]
    assert sorted(book["Report"][1:3]) == [
        [2, "Sliding Tiles", "007", 1, "Solved", 10_000, solved["turn"]],
        [2, "Sliding Tiles", "Ada", 1, "No move", 0, 0],
    ]
    assert ada.get(f"{contest.path}/results.xlsx").status == 403


def test_a_workbook_has_a_limit_and_a_rate(open_arcade):
    arcade = open_arcade(limits="MAX_ATTEMPTS_PER_WORKBOOK=1,WORKBOOKS_PER_ADDRESS=1")
    contest = Contest(arcade.guest(), arcade.guest)
    ada = contest.join("Ada")
    for _ in range(2):
        contest.do("start")
        contest.deal(ada)
        contest.next_round()
    _, newest, note = read_workbook(download(contest).data)["Report"]
    assert newest[0] == 2
    assert "left out" in note[1]
    assert download(contest).status_code == 429


def test_the_leaderboard_offers_a_workbook(arcade):
    member = arcade.member("=1+1")
    member.score_in_simon(2)
    link = re.search(r'href="(/leaderboard.xlsx[^"]+)', member.web.get("/leaderboard").text)
    assert read_workbook(member.web.get(html.unescape(link[1])).data) == {
        "Leaderboard": [["Rank", "Username", "Score", "Mistakes", "Day"], [1, "=1+1", 2, 0, 46_085]]
    }


def cells_in_libreoffice(path, locale, *options):
    """Returns the first sheet's rows, as the kind and the text of each cell."""
    profile = f"-env:UserInstallation={(path.parent / locale).as_uri()}"
    command = ["soffice", profile, "--headless", *options, "--convert-to", "fods", path.name]
    language = {"LC_ALL": f"{locale}.UTF-8", "LANG": f"{locale}.UTF-8"}
    subprocess.run(command, cwd=path.parent, env=os.environ | language, check=True)
    sheets = list(ElementTree.parse(path.with_suffix(".fods")).iter(f"{TABLE}table"))
    cells = [cell for sheet in sheets for cell in sheet.iter(f"{TABLE}table-cell")]
    assert not [cell for cell in cells if cell.get(f"{TABLE}formula") or cell.find(".//{*}a")]
    return [
        [
            (cell.get(f"{OFFICE}value-type"), "".join(cell.itertext()).strip())
            for cell in row
            for _ in range(min(9, int(cell.get(f"{TABLE}number-columns-repeated", 1))))
        ]
        for row in sheets[0].iter(f"{TABLE}table-row")
    ][1 : len(NAMES) + 1]


@pytest.mark.slow
def test_libreoffice_reads_names_as_text_and_scores_as_numbers(arcade, tmp_path):
    contest = Contest(arcade.guest(), arcade.guest, teams=2)
    first, *_ = [contest.join(name) for name in NAMES]
    contest.do("start")
    contest.score(first, 3)
    contest.finish_round()
    for extension in ("xlsx", "csv"):
        (tmp_path / f"results.{extension}").write_bytes(download(contest, extension).data)

    for locale, mean in (("en_US", "0.6"), ("de_DE", "0,6")):
        rows = cells_in_libreoffice(tmp_path / "results.xlsx", locale)
        assert [row[1] for row in rows] == [("string", name) for name in NAMES]
        assert (rows[0][2], rows[0][6]) == (("float", "3"), ("float", mean))

    # Commas, double quotes, UTF-8, and quoted fields as text.
    rows = cells_in_libreoffice(
        tmp_path / "results.csv", "en_US", "--infilter=CSV:44,34,76,1,,0,true"
    )
    assert [row[1] for row in rows] == [("string", name) for name in ("'=1+1", *NAMES[1:])]
    assert rows[0][2] == ("float", "3")
