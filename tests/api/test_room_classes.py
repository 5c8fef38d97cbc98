"""Teams, passes, and members that a host makes in advance."""

from contextlib import closing

import pytest

from app.core.clock import DAY_MS
from tests.support.rooms import Contest


@pytest.fixture
def contest(arcade):
    return Contest(arcade.guest(), arcade.guest, teams=2)


def teams(contest, *fields):
    return [tuple(team[name] for name in fields) for team in contest.read()["teams"]]


def add(contest, *nicknames):
    return contest.host.post(f"{contest.path}/roster", {"nicknames": nicknames})


def test_teams_fill_evenly_and_a_smaller_one_is_not_behind(contest):
    ada, bo, cy = map(contest.join, ("Ada", "Bo", "Cy"))
    contest.do("start")
    for member, rounds in ((ada, 2), (bo, 2), (cy, 1)):
        contest.score(member, rounds)
    assert teams(contest, "rank", "name", "score", "members") == [
        (1, "Blue Whales", 2, [bo.member_id]),
        (2, "Red Foxes", 1.5, [ada.member_id, cy.member_id]),
    ]
    own = contest.try_join(cy, "Cy").ok()
    assert (own["me"]["team"], "members" in own["teams"][0]) == (1, False)


def test_the_host_moves_renames_and_shuffles(contest):
    ada, *_ = [contest.join(f"Pupil {number}") for number in range(7)]
    contest.change_member(ada, team=2).ok()
    assert contest.change_member(ada, team=3).refusal == (422, "no_such_team")

    def rename(team, name):
        return contest.host.send("PATCH", f"{contest.path}/teams/{team}", json={"name": name})

    rename(1, "<b>Us</b>").ok()
    assert teams(contest, "name", "size") == [("<b>Us</b>", 3), ("Blue Whales", 4)]
    assert [rename(*each).status for each in ((1, "blue whales"), (3, "Them"), (1, ""))] == [
        409,
        404,
        422,
    ]
    contest.change(teams=3).ok()
    assert teams(contest, "size") == [(3,), (2,), (2,)]
    assert len({str(contest.do("teams/shuffle")["teams"]) for _ in range(8)}) > 1
    contest.do("start")
    assert contest.host.post(f"{contest.path}/teams/shuffle").refusal == (409, "round_running")
    assert ada.post(f"{contest.path}/teams/shuffle").status == 403


def test_a_pasted_list_makes_members_once_or_names_the_fault(contest):
    contest.join("Ada")
    for nicknames, field in (
        (("Bo", "Cy", "bo"), "nicknames.2"),
        (("Bo", "x" * 25), "nicknames.1"),
    ):
        answer = add(contest, *nicknames)
        assert (answer.status, answer.json["field"]) == (422, field)
    assert add(contest, " Bo ", "Ada", "Cy").ok() == add(contest, "Bo", "Cy").ok()
    assert contest.standings("nickname", "team", "is_present") == [
        ("Ada", 1, True),
        ("Bo", 2, False),
        ("Cy", 1, False),
    ]
    assert "use your pass" in contest.try_join(contest.new_client(), "Bo").json["detail"]


def test_a_pass_makes_any_browser_that_member_with_the_game_under_way(arcade, contest):
    add(contest, "Ada").ok()
    contest.change(locked=True).ok()
    code, phone, laptop = contest.passes()["Ada"]["pass"], arcade.guest(), arcade.guest()
    assert contest.use_pass(phone, code).ok()["me"]["nickname"] == "Ada"
    contest.do("start")
    play = phone.repeat_rounds(contest.deal(phone), 2)
    for _ in range(2):
        assert contest.use_pass(laptop, f" {code[:4]}-{code[4:]}".lower()).ok()["me"]["score"] == 2
    assert contest.deal(laptop)["id"] == play["id"]
    assert contest.try_deal(phone).refusal == (403, "not_a_member")
    assert phone.get(f"{contest.path}/passes").status == 403


def test_the_next_pupils_pass_leaves_the_last_one_a_member(contest, guest):
    add(contest, "Ada", "Bo").ok()
    for name in ("Ada", "Bo"):
        contest.use_pass(guest, contest.passes()[name]["pass"]).ok()
    assert contest.standings("nickname", "is_present") == [("Ada", False), ("Bo", True)]


def test_a_replaced_or_removed_pass_opens_nothing(arcade, contest, guest):
    ada, bo = contest.join("Ada"), contest.join("Bo")
    old = contest.passes()
    new = contest.do(f"members/{ada.member_id}/pass")
    assert contest.passes() == old | {"Ada": new}
    assert contest.use_pass(guest, old["Ada"]["pass"]).refusal == (404, "no_such_pass")
    assert contest.try_deal(ada).refusal == (403, "not_a_member")
    contest.use_pass(guest, new["pass"]).ok()
    contest.remove(bo)
    assert contest.use_pass(arcade.guest(), old["Bo"]["pass"]).refusal == (403, "removed")
    other = Contest(arcade.guest(), arcade.guest)
    assert other.use_pass(guest, new["pass"]).status == 404


def test_last_weeks_pupils_are_not_in_the_lobby_or_the_draw_until_they_come(arcade):
    contest = Contest(arcade.guest(), arcade.guest, "blinks", None)
    ada, bo, _ = map(contest.join, ("Ada", "Bo", "Ill"))
    arcade.clock.advance(7 * DAY_MS)
    assert contest.standings("is_present") == [(False,)] * 3
    with closing(ada.events(f"{contest.path}/members/me/events")) as events:
        assert next(events)["me"]["is_present"]
    contest.use_pass(bo, contest.passes()["Bo"]["pass"]).ok()
    ((final,),) = contest.do("start")["bracket"]
    assert sorted(final["names"]) == ["Ada", "Bo"]


def test_guessing_passes_is_throttled(open_arcade):
    arcade = open_arcade(limits="WRONG_CODES_PER_ADDRESS=2")
    contest = Contest(arcade.guest(), arcade.guest)
    ada = contest.join("Ada")
    assert [contest.use_pass(ada, "CCCCCCCC").status for _ in range(3)] == [404, 404, 429]
