import pytest

from app.core.clock import DAY_MS, system_clock
from tests.support import solvers
from tests.support.playing import FINISHERS


def fork(client, play, turn, **options):
    body = {"game": play["game"], "fork": {"play": play["id"], "turn": turn}}
    return client.post("/plays", body, **options)


def holds(view, expected):
    """Practice may know more of its future than the play that it came from."""
    return all(view[name] == value for name, value in expected.items() if name != "draws")


def test_moves_that_lost_a_race_go_on_in_a_fork_and_the_source_keeps_its_score(arcade, ada):
    shared = ada.slide(ada.deal("4096"), 20)
    winning = ada.slide(shared, 1)
    ada.wait(60_000)
    practice = fork(ada, shared, shared["turn"]).ok(201)
    assert (practice["turn"], practice["score"]) == (shared["turn"], shared["score"])
    assert (practice["unranked_reason"], holds(practice["view"], shared["view"])) == (
        "practice",
        True,
    )
    assert holds(ada.slide(practice, 1)["view"], winning["view"])
    assert ada.read(winning)["status"] == "over"
    assert ada.ranking("4096") == [("Ada", winning["score"])]
    assert len(ada.get(f"/plays/{practice['id']}/replay").ok()["moves"]) == 21
    arcade.command("verify")


@pytest.mark.parametrize("game", [game for game in FINISHERS if game != "blinks"])
def test_any_turn_before_the_end_of_a_finished_play_can_be_forked(arcade, ada, game):
    play = FINISHERS[game](ada)
    opening = ada.get(f"/plays/{play['id']}/replay").ok()["opening"]
    assert holds(fork(ada, play, 0).ok(201)["view"], opening)
    assert fork(ada, play, play["turn"] - 1).ok(201)["status"] == "playing"
    for turn in (play["turn"], play["turn"] + 1):
        assert fork(ada, play, turn).json["field"] == "fork.turn"
    assert ada.read(play) == play
    arcade.command("verify")


def test_a_solved_fork_is_never_ranked_and_forking_practice_ends_nothing(ada):
    play = ada.deal("tiles")
    play = ada.move(play, *solvers.solve_tiles(play["view"])[:5])
    practice = fork(ada, play, 5).ok(201)
    assert ada.solve(fork(ada, practice, 2).ok(201))["status"] == "won"
    assert (ada.read(practice)["status"], ada.ranking("tiles")) == ("playing", [])


def test_a_refused_fork_leaves_its_source_alone(ada, guest):
    play, duel = ada.slide(ada.deal("4096"), 3), ada.deal("blinks")
    refusals = [
        fork(guest, play, 1),
        fork(ada, play, 4),
        fork(ada, {**play, "game": "tiles"}, 1),
        fork(ada, duel, 0),
        ada.post(
            "/plays", {"game": "4096", "daily": True, "fork": {"play": play["id"], "turn": 1}}
        ),
    ]
    assert [each.status for each in refusals] == [422] * 5
    assert ada.read(play) == play


def test_a_fork_that_is_asked_for_twice_is_made_once(ada):
    play, headers = ada.slide(ada.deal("4096"), 3), {"Idempotency-Key": "once"}
    assert fork(ada, play, 2, headers=headers).ok(201) == fork(ada, play, 2, headers=headers).ok(
        201
    )


def test_a_fork_of_todays_challenge_shows_no_more_than_the_challenge_and_stays_private(ada, guest):
    play = ada.repeat_rounds(ada.deal("simon", daily=True), 2)
    practice = fork(ada, play, play["turn"]).ok(201)
    assert (practice["view"], practice["deal_is_live"]) == (play["view"], True)
    assert guest.get(f"/plays/{ada.leave(practice)['id']}/replay").status == 404


def test_only_ones_own_unfinished_practice_can_be_deleted_and_its_fork_lives_on(arcade, ada, guest):
    def delete(client, play):
        return client.send("DELETE", f"/plays/{play['id']}")

    practice = ada.slide(ada.deal("4096", practice=True), 4)
    first_moves = ada.stored_moves(practice)[:2]
    earlier = fork(ada, practice, 2).ok(201)
    guest.deal("4096")
    assert delete(guest, practice).refusal == (404, "no_such_play")
    delete(ada, practice).ok(204)
    assert [play["id"] for play in ada.get("/plays").ok()["plays"]] == [earlier["id"]]
    assert ada.stored_moves(earlier) == first_moves
    for kept in (ada.deal("4096"), ada.deal("4096", daily=True), ada.leave(earlier)):
        assert delete(ada, kept).refusal == (409, "not_practice")
    arcade.command("verify")


def test_no_best_solution_is_shown_while_the_play_can_still_be_ranked(ada):
    play = ada.deal("pipes")
    path = f"/replay/pipes/{play['id']}?solution=1"
    assert "Best solution" not in ada.web.get(path).text
    ada.leave(play)
    assert "Best solution" in ada.web.get(path).text


def test_prune_takes_the_copies_that_undo_left_and_not_the_game(arcade, ada):
    arcade.clock.now_ms = system_clock() - 31 * DAY_MS  # `prune` goes by the real clock.
    source = ada.slide(ada.deal("4096", practice=True), 3)
    undone = ada.deal("4096", fork={"play": source["id"], "turn": 2, "replaces_turn": 3})
    assert ada.read(source)["replaced_by"] == undone["id"]
    arcade.command("prune")
    assert (ada.get(f"/plays/{source['id']}").status, ada.read(undone)["turn"]) == (404, 2)
    arcade.command("verify")
