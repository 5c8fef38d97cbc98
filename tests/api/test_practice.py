"""Practice deals: what they know, what they must not know, and how long they are kept."""

import pytest

from app.core import limits
from app.core.clock import DAY_MS, system_clock
from tests.api.test_forks import fork
from tests.support.javascript import run_script

# Plays a game in the page's rules alone, and returns the moves and the last prediction.
PLAY_ALONE = """
const { predict } = await load(`games/${input.game}/predict.js`);
let play = input;
const moves = [];
function candidates({ view: { sequence, position, beats } }) {
  if (!sequence) return ["left", "up", "right", "down"].map((slide) => ({ slide }));
  const press = sequence.length > 21 ? (sequence[position] + 1) % 4 : sequence[position];
  return [{ press, ...beats?.[position] }];
}
while (play.status === "playing") {
  const move = candidates(play).find((each) => predict(play, each));
  play = { ...play, ...predict(play, move) };
  moves.push(move);
}
return { moves, play };
"""
MODES = [
    ("simon", "standard"),
    ("simon", "classic"),
    ("keybeats", "lives"),
    ("keybeats", "rhythm"),
    ("4096", "classic"),
]


@pytest.mark.parametrize(("game", "mode"), MODES)
def test_the_page_finishes_practice_alone_and_the_server_agrees_weeks_later(arcade, game, mode):
    arcade.clock.now_ms = system_clock() - 45 * DAY_MS  # Commands go by the real clock.
    ada = arcade.member("Ada")
    play = ada.deal(game, mode=mode, practice=True)
    assert (play["ranked"], play["unranked_reason"]) == (False, "practice")
    alone = run_script(PLAY_ALONE, play)
    arcade.clock.advance(45 * DAY_MS)
    arcade.command("prune")
    for start in range(0, len(alone["moves"]), 100):
        play = ada.move(play, *alone["moves"][start : start + 100])
    for field in ("view", "score", "status", "repeats_left"):
        assert play[field] == alone["play"][field]
    assert (play["unranked_reason"], ada.ranking(game, f"mode={mode}")) == ("practice", [])
    arcade.command("verify")


@pytest.mark.parametrize("game", ["simon", "keybeats", "4096"])
def test_only_practice_on_a_deal_that_nobody_is_ranked_on_knows_its_future(arcade, ada, game):
    ranked, daily = ada.deal(game), ada.deal(game, daily=True)
    assert "upcoming" not in ranked["view"]
    assert fork(ada, ranked, 0).ok(201)["view"]["upcoming"]
    forked = fork(ada, daily, 0).ok(201)
    rival = ada.leave(ada.deal(game, rival=daily["id"]))
    live = [forked, fork(ada, forked, 0).ok(201), fork(ada, rival, 0).ok(201)]
    for play in [*live, ada.deal(game, daily=True)]:
        assert play["view"] == daily["view"]
    arcade.clock.advance(2 * DAY_MS)
    assert ada.read(forked)["view"]["upcoming"]


def test_unplayed_practice_is_not_listed_and_does_not_pile_up(arcade):
    arcade.clock.now_ms = system_clock() - 61 * DAY_MS
    ada = arcade.member("Ada")
    played = ada.repeat_rounds(ada.deal("simon", practice=True), 1)
    other_game = ada.deal("pipes", practice=True)
    spares = []
    for _ in range(limits.MAX_UNPLAYED_PRACTICE_PER_GAME.count + 1):
        ada.wait(10)
        spares.append(ada.deal("simon", practice=True))
    fork(ada, played, 0).ok(201)
    for path in ("/plays", "/games/simon/unfinished"):
        assert [play["id"] for play in ada.get(path).ok()["plays"]] == [played["id"]]
    kept = [ada.get(f"/plays/{play['id']}").status for play in [*spares[:3], other_game]]
    assert kept == [404, 404, 200, 200]
    arcade.clock.advance(61 * DAY_MS)
    arcade.command("prune")
    assert [ada.get(f"/plays/{play['id']}").status for play in (spares[-1], played)] == [404, 200]


@pytest.mark.parametrize("fields", [{"game": "blinks"}, {"game": "simon", "daily": True}])
def test_practice_is_a_fresh_deal_for_one(ada, fields):
    assert ada.post("/plays", {"practice": True, **fields}).json["field"] == "practice"
