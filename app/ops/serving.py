"""gunicorn's settings, for `afterglow serve` and `gunicorn.conf.py` alike.

The master process imports this, and must import nothing of the site: gevent has to patch a
process before `ssl` or psycopg is loaded, and before the site makes its locks.
"""

import logging
import os
import subprocess
import sys
from pathlib import Path
from typing import Any

from gevent import monkey
from gunicorn.app.base import BaseApplication

from app.core.network import lan_origin

DEFAULT_BIND = "127.0.0.1:8000"
DEFAULT_WORKERS = 2
LOG_FORMAT = "[%(asctime)s] [%(process)d] [%(levelname)s] %(message)s"


def migrate_in_child(_server: object) -> None:
    """Migrates in a child process before the workers start. The child prints any failure."""
    root = str(Path(__file__).parents[2])  # The current folder may hold some other `app`.
    program = f"import sys; sys.path.insert(0, {root!r}); import app.__main__"
    if subprocess.run([sys.executable, "-P", "-c", program, "migrate"], check=False).returncode:
        sys.exit(1)


def announce(server: Any) -> None:
    for listener in server.LISTENERS:
        print(f"Afterglow is at {listener}", flush=True)
        address = listener.getsockname()
        if origin := isinstance(address, tuple) and lan_origin(*address[:2]):
            print(f"Other devices on this network open {origin}", flush=True)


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
    "on_starting": migrate_in_child,
    "on_reload": migrate_in_child,
    "when_ready": announce,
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

    from app.factory import create_app

    logging.basicConfig(format=LOG_FORMAT, datefmt="%Y-%m-%d %H:%M:%S %z", level=logging.WARNING)
    return create_app()
