"""How long the server takes to deal each puzzle."""

import time

from app.rules.contract import Moment
from benchmarks.figures import Figure, percentile
from tests.support.games import GAMES

DEALS = 2000


def time_deal(rules, mode, seed):
    started = time.perf_counter()
    rules.deal(mode, Moment(0, seed.to_bytes(32)))
    return (time.perf_counter() - started) * 1000


def measure(_folder):
    for game in (GAMES["tiles"], GAMES["pipes"], GAMES["4096"]):
        for mode, rules in game.rules_by_mode.items():
            p99 = percentile([time_deal(rules, mode, seed) for seed in range(DEALS)], 99)
            name = f"A deal of {game.title}, {mode}, p99"
            yield Figure(name, f"{p99:.1f} ms", "under 50 ms", p99 < 50)
