"""How good the coach's hints are and how long they take, under Node on seeded deals."""

from statistics import mean

from app.rules.contract import Moment
from benchmarks.figures import Figure, percentile
from tests.support.games import GAMES
from tests.support.javascript import run_script

DEALS = 50
COLD_STARTS = 20
FOLLOW = """
const { followHints } = await load("coach/solving.js");
const solver = await load(`games/${input[0].game}/solver.js`);
return input.map((start) => {
  const times = [];
  let [last, asked] = [start, performance.now()];
  for (const { play } of followHints(solver, start)) {
    times.push(performance.now() - asked);
    [last, asked] = [play, performance.now()];
    if (play.game === "4096" && play.view.cells.includes(2048)) break;
  }
  return { times, met: last.status === "won" || last.view.cells.includes(2048) };
});
"""
FIRST_HINT = """
const asked = performance.now();
(await load(`games/${input.game}/solver.js`)).hint(input);
return performance.now() - asked;
"""


def practice(game, mode, seed):
    moment = Moment(0, seed.to_bytes(32))
    rules = game.rules_by_mode[mode]
    view = rules.practice_view(rules.deal(mode, moment), moment)
    return {"game": game.id, "mode": mode, "status": "playing", "score": 0, "turn": 0, "view": view}


def measure(_folder):
    for game in (GAMES["tiles"], GAMES["pipes"], GAMES["4096"]):
        for mode in game.modes:
            yield from measure_mode(game, mode)


def measure_mode(game, mode):
    deals = [practice(game, mode, seed) for seed in range(DEALS)]
    runs = run_script(FOLLOW, deals)
    met, name = sum(run["met"] for run in runs), f"{game.title}, {mode}"
    if game.id == "4096":
        needed = DEALS * 4 // 5
        result, target = f"{met} of {DEALS}", f"{needed} or more"
        yield Figure(f"{name}: hints reach 2048", result, target, met >= needed)
    else:
        result = f"{met} of {DEALS}, in {mean(len(run['times']) for run in runs):.0f} moves"
        yield Figure(f"{name}: hints solve it", result, "all", met == DEALS)
    times = {
        "a hint": [each for run in runs for each in run["times"]],
        "a new process's first hint": [run_script(FIRST_HINT, d) for d in deals[:COLD_STARTS]],
    }
    for kind, each in times.items():
        p95 = percentile(each, 95)
        yield Figure(f"{name}: {kind}, p95", f"{p95:.1f} ms", "under 200 ms", p95 < 200)
