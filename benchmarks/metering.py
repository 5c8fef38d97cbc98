"""Prints the processor seconds that the metrics take for one move, set up as in a worker."""

import time
import timeit

from gevent import monkey

from app.core import metrics_folder

MOVES = 20_000


def main():
    monkey.patch_all()
    metrics_folder.create()
    from app.core.metrics import Metrics
    from app.web.timing import Timing

    metrics = Metrics()
    app = Timing(lambda *_: metrics.moves.inc(1), metrics)
    environ = {"PATH_INFO": "/api/v1/plays/any/moves", "REQUEST_METHOD": "POST"}
    timer = timeit.Timer(lambda: app(environ, None), timer=time.process_time)
    print(timer.timeit(MOVES) / MOVES)
    metrics_folder.remove()


if __name__ == "__main__":
    main()
