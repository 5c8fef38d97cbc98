"""The real site under real gunicorn."""

import os
import signal
import socket
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path

import psutil
import requests

from tests.support.clients import HttpClient

ROOT = Path(__file__).parents[2]
AFTERGLOW = [sys.executable, "-m", "app"]
DAY_MS = 86_400_000


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


def wait_until(condition, seconds=30, what="the condition"):
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, f"Gave up waiting for {what}"
        time.sleep(0.02)
    return result


class Server:
    """Serves the code in `root`, and keeps its data and its log in `folder`."""

    def __init__(self, folder, workers=2, root=ROOT, **settings):
        self.root = root
        self.folder = Path(folder)
        self.folder.mkdir(parents=True, exist_ok=True)
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.workers = workers
        self.data_dir = self.folder / "data"
        self.log_file = self.folder / "server.log"
        inherited = {key: value for key, value in os.environ.items() if "AFTERGLOW_" not in key}
        own = {f"AFTERGLOW_{name.upper()}": str(value) for name, value in settings.items()}
        self.environment = inherited | {"AFTERGLOW_DATA_DIR": str(self.data_dir)} | own
        self.process = None

    def __enter__(self):
        return self.start()

    def __exit__(self, *_):
        self.kill()

    def start(self, command=None, cwd=None):
        serve = [*AFTERGLOW, "serve", "--bind", self.bind, "--workers", str(self.workers)]
        with self.log_file.open("a") as log:
            self.process = subprocess.Popen(
                command or serve,
                cwd=cwd or self.root,
                env=self.environment,
                stdout=log,
                stderr=log,
                start_new_session=True,
            )
        wait_until(self.is_healthy, 120, "the server")
        return self

    @property
    def bind(self):
        return f"127.0.0.1:{self.port}"

    @property
    def log(self):
        return self.log_file.read_text()

    def is_healthy(self):
        assert self.process.poll() is None, self.log
        with suppress(requests.RequestException):
            return requests.get(f"{self.url}/healthz", timeout=10).ok
        return False

    def worker_processes(self):
        return psutil.Process(self.process.pid).children()

    def stop(self):
        self.process.terminate()
        self.process.wait(30)

    def kill(self):
        if self.process and self.process.poll() is None:
            workers = self.worker_processes()
            os.killpg(self.process.pid, signal.SIGKILL)
            self.process.wait()
            wait_until(lambda: not any(map(_is_alive, workers)))

    def command(self, *arguments, check=True):
        done = subprocess.run(
            [*AFTERGLOW, *map(str, arguments)],
            cwd=self.root,
            env=self.environment,
            capture_output=True,
            text=True,
        )
        assert not check or done.returncode == 0, done.stdout + done.stderr
        return done

    def add_wall(self, name):
        return self.command("wall", "add", name).stdout.splitlines()[-1]

    def client(self):
        return HttpClient(self.url)


class ShiftedServer(Server):
    """A server whose clock starts just after a midnight, so that no test can cross the next.

    Its date is days ahead of the real one, which exposes a page that trusts the device's date.
    """

    def __init__(self, folder, **options):
        super().__init__(folder, **options)
        self._shift_ms = 3 * DAY_MS - time.time_ns() // 1_000_000 % DAY_MS

    def start(self):
        self.environment["TEST_CLOCK_SHIFT_MS"] = str(self._shift_ms)
        options = ["--bind", self.bind, "--workers", str(self.workers)]
        gunicorn = [sys.executable, "-m", "gunicorn", *options]
        return super().start([*gunicorn, "tests.support.shifted_wsgi:app"])

    def skip_hours(self, hours):
        self.stop()
        self._shift_ms += int(hours * DAY_MS / 24)
        self.start()


def _is_alive(process):
    with suppress(psutil.NoSuchProcess):
        return process.status() != psutil.STATUS_ZOMBIE
    return False
