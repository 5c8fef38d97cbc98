"""A room's report, and its past deals."""

import pytest
from sqlalchemy import delete

from app.db import db
from app.models import Play
from tests.support import solvers
from tests.support.rooms import Contest, Knockout
from tests.support.workbooks import read_workbook


@pytest.fixture
def lesson(arcade):
    """Ada solves a puzzle, Bo is a move short, Cy makes no move, and Dee never opens one."""
    contest = Contest(arcade.guest(), arcade.guest, "tiles", "easy", scoring="points")
    contest.dee, contest.cy, contest.bo, contest.ada = map(contest.join, ("Dee", "Cy", "Bo", "Ada"))
    contest.do("start")
    contest.first = contest.deal(contest.bo)
    contest.solved = contest.ada.solve(contest.deal(contest.ada))
    contest.short = contest.bo.move(contest.first, *solvers.solve_tiles(contest.first["view"])[:-1])
    contest.deal(contest.cy)
    contest.deal_path = f"{contest.path}/rounds/1/deals/1"
    return contest


def report(contest, query=""):
    return contest.host.get(f"{contest.path}/report?{query}")


def figures(document, *fields):
    return {
        member["nickname"]: [tuple(each[name] for name in fields) for each in member["attempts"]]
        for member in document["members"]
    }


def delete_plays(arcade):
    with arcade.app.app_context():
        db.session.execute(delete(Play))
        db.session.commit()


def test_the_report_tells_one_move_short_from_never_started(lesson):
    lesson.finish_round()
    document, moves = report(lesson, "positions=true").ok(), lesson.solved["turn"]
    assert list(figures(document, "round", "number", "status", "score", "moves").items()) == [
        ("Ada", [(1, 1, "won", 10_000, moves)]),
        ("Bo", [(1, 1, "over", 0, moves - 1)]),
        ("Cy", [(1, 1, "over", 0, 0)]),
        ("Dee", []),
    ]
    short = document["members"][1]["attempts"][0]
    assert (short["play"], short["view"]["cells"]) == (
        lesson.short["id"],
        lesson.short["view"]["cells"],
    )
    assert "view" not in report(lesson).ok()["members"][1]["attempts"][0]
    assert lesson.ada.get(f"{lesson.path}/report").status == 403
    assert lesson.ada.web.get(f"{lesson.path}/report").status_code == 403


def test_nothing_opens_before_the_round_is_final(lesson):
    for _ in ("running", "the last moves are on their way"):
        answers = [
            report(lesson),
            lesson.host.get(lesson.deal_path),
            lesson.bo.post(f"{lesson.deal_path}/practice"),
            lesson.bo.get(f"{lesson.path}/members/me/review"),
        ]
        assert {(each.status, each.json["code"]) for each in answers} == {(409, "round_not_over")}
        assert lesson.bo.web.get(lesson.deal_path).status_code == 302
        attempt = lesson.host.web.get(f"{lesson.path}/attempts/{lesson.solved['id']}")
        assert attempt.status_code == 404
        assert "opens just after" in lesson.host.web.get(f"{lesson.path}/report").text
        lesson.do("end")


def test_a_running_round_and_a_warm_up_are_left_out(lesson):
    lesson.next_round(game="simon")
    lesson.do("start?warm_up=true")
    lesson.score(lesson.dee, 1)
    lesson.finish_round()
    assert report(lesson, "round=2").status == 409
    lesson.do("rounds", {"round": 2}), lesson.do("start")
    lesson.score(lesson.dee, 2)
    assert figures(report(lesson).ok(), "round")["Dee"] == []
    assert [report(lesson, f"round={each}").status for each in (0, 1, 2, 3)] == [422, 200, 409, 404]
    lesson.finish_round()
    assert [each["game"] for each in report(lesson).ok()["rounds"]] == ["tiles", "simon"]
    second = figures(report(lesson, "round=2").ok(), "round", "score")
    assert (second["Ada"], second["Dee"][0]) == ([], (2, 2))


def test_a_member_practises_the_deal_that_beat_them_in_any_browser(arcade, lesson):
    lesson.finish_round()
    phone = arcade.guest()
    lesson.use_pass(phone, lesson.passes()["Bo"]["pass"]).ok()
    reviews = [each.get(f"{lesson.path}/members/me/review").ok() for each in (phone, lesson.ada)]
    assert reviews == [{"round": 1, "deal": 1}, {"round": 1, "deal": None}]
    before = lesson.standings()
    again = phone.post(f"{lesson.deal_path}/practice").ok(201)
    assert again["view"]["cells"] == lesson.first["view"]["cells"]
    assert (again["unranked_reason"], again["rival"], again["room"]) == ("practice", None, None)
    assert phone.solve(again)["status"] == "won"
    assert lesson.standings() == before
    assert lesson.bo.post(f"{lesson.deal_path}/practice").status == 403
    assert phone.get(f"{lesson.path}/rounds/1/deals/2").json["code"] == "no_such_deal"


def test_the_figures_and_the_deals_outlast_the_plays(arcade, lesson):
    lesson.finish_round()
    before = figures(report(lesson).ok(), "status", "score", "moves")
    delete_plays(arcade)
    document = report(lesson, "positions=true").ok()
    assert figures(document, "status", "score", "moves") == before
    assert figures(document, "play")["Bo"] == [(None,)]
    opening = lesson.host.get(lesson.deal_path).ok()["opening"]
    assert opening["cells"] == lesson.first["view"]["cells"]
    assert "data-solution" in lesson.bo.web.get(lesson.deal_path).text


def test_an_attempt_is_named_only_when_the_host_asks(lesson):
    lesson.finish_round()
    page = f"{lesson.path}/attempts/{lesson.short['id']}"
    asked = [(lesson.host, "?named=1"), (lesson.host, ""), (lesson.ada, "?named=1")]
    pages = [client.web.get(page + query) for client, query in asked]
    assert [(each.status_code, ">Bo<" in each.text) for each in pages] == [
        (200, True),
        (200, False),
        (200, False),
    ]
    other = Contest(lesson.host, lesson.new_client)
    assert lesson.host.web.get(page.replace(lesson.code, other.code)).status_code == 404


def test_a_knockouts_match_is_reported_for_both_players_and_is_no_deal(arcade):
    knockout = Knockout(arcade.guest(), arcade.guest, 2)
    play = knockout.play_out(*knockout.open_matches())
    knockout.finish_round()
    attempts = sorted(figures(report(knockout).ok(), "status", "play").values())
    assert attempts == [[("lost", play["id"])], [("won", play["id"])]]
    page = knockout.host.web.get(f"{knockout.path}/attempts/{play['id']}?named=1").text
    assert page.count('<bdi translate="no">Player ') == 2
    book = read_workbook(knockout.host.web.get(f"/api/v1{knockout.path}/results.xlsx").data)
    assert sorted(row[4] for row in book["Report"][1:]) == ["Lost", "Won"]
    assert knockout.host.get(f"{knockout.path}/rounds/1/deals/1").status == 404
