"""The mode `net` of Pipelines, where players share a deal."""

from tests.support.rooms import Contest


def test_a_room_deals_everybody_the_same_net_and_counts_a_win(arcade):
    contest = Contest(arcade.guest(), arcade.guest, "pipes", "net")
    ada, bo = contest.join("Ada"), contest.join("Bo")
    contest.do("start")
    first = contest.deal(ada)
    assert (first["mode"], first["view"]) == ("net", contest.deal(bo)["view"])
    ada.solve(first)
    assert contest.standings("rank", "score", "solved") == [(1, 10_000, 1), (2, 0, 0)]
