"""gunicorn's settings, for `afterglow serve` and `gunicorn.conf.py` alike.

The master process imports this, and must import nothing of the site: gevent has to patch a
process before `ssl` or psycopg is loaded, and before the site makes its locks.
"""

import logging
import os
import re
import subprocess
import sys
from typing import Any

import gevent
from gevent import monkey
from gunicorn.app.base import BaseApplication

from app.core import metrics_folder
from app.core.commands import run_command
from app.core.network import lan_origin

DEFAULT_BIND = "127.0.0.1:8000"
DEFAULT_WORKERS = 2
LOG_FORMAT = "[%(asctime)s] [%(process)d] [%(levelname)s] %(message)s"


def prepare(server: Any) -> None:
    """Migrates before the workers start, and decides what SIGHUP does."""
    migrated = run_command("migrate", "--link", stdout=subprocess.PIPE)
    if migrated.returncode:
        sys.exit(1)
    server.setup_links = re.findall(r"^\S*/setup/\w+$", migrated.stdout, re.MULTILINE)
    metrics_folder.create()
    terminals = [stream for stream in range(3) if os.isatty(stream)]
    reload = server.handle_hup

    def has_lost_terminal() -> bool:
        return not all(map(os.isatty, terminals))

    def handle_hup() -> None:
        is_migrated = not has_lost_terminal() and not run_command("migrate").returncode
        # Asked again, since a closing terminal may send the signal just before it goes.
        if has_lost_terminal():
            server.handle_term()
        elif is_migrated:
            reload()
        else:
            server.log.error("Not reloaded. The old workers go on serving.")

    server.handle_hup = handle_hup  # gunicorn's `on_reload` hook cannot call a reload off.
    if monkey.is_module_patched("signal"):
        _notice_ended_workers(server)


def _notice_ended_workers(server: Any) -> None:
    """With --preload the master is patched, and hears of a worker's end only in gevent's loop."""
    wait_for_signals = server.wait_for_signals

    def run_loop_and_wait(timeout: float) -> Any:
        gevent.sleep(0.01)
        return wait_for_signals(timeout)

    server.wait_for_signals = run_loop_and_wait


def announce(server: Any) -> None:
    for listener in server.LISTENERS:
        print(f"Afterglow is at {listener}", flush=True)
        if os.environ.get("IN_AFTERGLOW_IMAGE"):
            continue  # No other device can reach a container's own address.
        address = listener.getsockname()
        if origin := isinstance(address, tuple) and lan_origin(*address[:2]):
            print(f"Other devices on this network open {origin}", flush=True)
    for link in server.setup_links:
        whole = _own_origin(server.LISTENERS[0]) + link if link.startswith("/") else link
        print(f"To make the first administrator, open {whole}", flush=True)


def _own_origin(listener: Any) -> str:
    """Returns the URL that leads to a listener from its own machine. A Unix socket has none."""
    if not isinstance(listener.getsockname(), tuple):
        return ""
    return re.sub(r"//(0\.0\.0\.0|\[::\]):", "//localhost:", str(listener))


GUNICORN: dict[str, Any] = {
    "bind": DEFAULT_BIND,
    "workers": DEFAULT_WORKERS,
    "worker_class": "app.ops.worker.Worker",
    "worker_connections": 5_000,
    "keepalive": 30,
    "limit_request_line": 8_190,  # Room for the longest query that the API allows, encoded.
    "graceful_timeout": 5,
    "control_socket_disable": True,  # Its one default path would be shared by every instance.
    "forwarded_allow_ips": "",  # AFTERGLOW_PROXIES alone says whether to trust a proxy.
    "on_starting": prepare,
    "when_ready": announce,
    "child_exit": lambda _server, worker: metrics_folder.forget_worker(worker.pid),
    "on_exit": lambda _server: metrics_folder.remove(),
}


def platform_settings() -> dict[str, Any]:
    """Returns what a hosting platform asks for, through the two variables that gunicorn knows."""
    asked = {
        "bind": os.environ.get("PORT") and f"0.0.0.0:{os.environ['PORT']}",
        "workers": os.environ.get("WEB_CONCURRENCY"),
    }
    return {name: value for name, value in asked.items() if value}


class Server(BaseApplication):  # type: ignore[misc]
    def __init__(self, bind: str, workers: int) -> None:
        self._options = GUNICORN | {"bind": bind, "workers": workers}
        super().__init__()

    def load_config(self) -> None:
        for name, value in self._options.items():
            self.cfg.set(name, value)

    def load(self) -> object:
        return load_app()


def load_app() -> object:
    if "gunicorn.workers.ggevent" in sys.modules and not monkey.is_module_patched("threading"):
        monkey.patch_all()  # With --preload this is the master, and no worker has patched yet.
        metrics_folder.create()

    from app.factory import create_app

    logging.basicConfig(format=LOG_FORMAT, datefmt="%Y-%m-%d %H:%M:%S %z", level=logging.WARNING)
    return create_app()
