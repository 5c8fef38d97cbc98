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
        times = [
            [time_deal(game.rules, mode, seed) for seed in range(DEALS)] for mode in game.modes
        ]
        worst = max(percentile(each, 99) for each in times)
        yield Figure(
            f"A deal of {game.title}, slowest mode, p99",
            f"{worst:.1f} ms",
            "under 50 ms",
            worst < 50,
        )
