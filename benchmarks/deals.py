"""How long the server takes to deal each puzzle: `python -m benchmarks.deals [--deals N]`."""

import argparse
import statistics
import sys
import time
import tracemalloc
from typing import Any

from app.rules.contract import Moment, Rules
from app.rules.game4096 import Game4096
from app.rules.pipes import Pipes
from app.rules.tiles import Tiles

TARGET_P99_MS = 50
PUZZLES: dict[str, Rules[Any]] = {"tiles": Tiles(), "pipes": Pipes(), "4096": Game4096()}


def time_deal(rules: Rules[Any], mode: str, seed: int) -> float:
    started = time.perf_counter()
    rules.deal(mode, Moment(0, seed.to_bytes(32)))
    return (time.perf_counter() - started) * 1000


def peak_kilobytes(rules: Rules[Any], mode: str) -> float:
    """The most that any of twenty deals allocates, beyond the tables that earlier deals left."""
    tracemalloc.start()
    for seed in range(20):
        time_deal(rules, mode, seed)
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    return peak / 1000


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--deals", type=int, default=2000, help="for each mode (default 2000)")
    deals = parser.parse_args().deals
    if deals < 100:
        parser.error("a 99th percentile needs at least 100 deals")

    print(f"{deals} deals a mode. The first also builds the mode's tables.")
    print("| Game | Mode | First ms | p50 ms | p99 ms | Slowest ms | Peak kB |")
    print("| --- | --- | --- | --- | --- | --- | --- |")
    worst = 0.0
    for game, rules in PUZZLES.items():
        for mode in rules.modes:
            times = [time_deal(rules, mode, seed) for seed in range(deals)]
            p99 = statistics.quantiles(times, n=100)[-1]
            worst = max(worst, p99)
            figures = (times[0], statistics.median(times), p99, max(times))
            cells = " | ".join(f"{figure:.1f}" for figure in figures)
            print(f"| {game} | {mode} | {cells} | {peak_kilobytes(rules, mode):.0f} |")
    print(f"Worst p99: {worst:.1f} ms. Target: under {TARGET_P99_MS} ms.")
    return 0 if worst < TARGET_P99_MS else 1


if __name__ == "__main__":
    sys.exit(main())
