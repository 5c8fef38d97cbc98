"""The site under gunicorn, as an operator starts it."""

import re
import signal
import socket
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing

import pytest
import requests

from tests.support.clients import PASSWORD
from tests.support.server import AFTERGLOW, ROOT, Server, wait_until

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def pair(tmp_path_factory):
    """Two servers on one data folder, so that a test can choose the worker."""
    first = Server(tmp_path_factory.mktemp("site"), workers=1)
    second = Server(tmp_path_factory.mktemp("other"), workers=1, data_dir=first.data_dir)
    gunicorn = [sys.executable, "-m", "gunicorn", "wsgi:app", "--bind", first.bind]
    try:
        yield first.start(gunicorn), second.start()
    finally:
        first.kill()
        second.kill()


def one_player(servers):
    clients = [server.client() for server in servers]
    for client in clients:
        client.web.cookies = clients[0].web.cookies
    return clients


def test_two_workers_given_the_same_move_at_once_apply_it_once(pair):
    clients = one_player(pair)
    play = clients[0].deal("simon")
    with ThreadPoolExecutor(2) as pool:
        for turn in range(1, 31):
            sent = [pool.submit(client.move, play, {"again": True}) for client in clients]
            play, other = (each.result() for each in sent)
            assert (play["turn"], other["turn"]) == (turn, turn)


def test_a_move_on_one_worker_reaches_a_stream_on_another(pair):
    mover, watcher = one_player(pair)
    play = mover.deal("4096")
    with closing(watcher.events(f"/plays/{play['id']}/events")) as events:
        assert next(events) == play
        assert mover.slide(play, 1) == next(events)


def test_workers_share_the_key_and_the_log_holds_no_secret(pair):
    clients = [server.client() for server in pair]
    assert len({str(client.deal("4096", daily=True)["view"]) for client in clients}) == 1
    key = pair[0].add_wall("hall")
    clients[0].sign_up("Ada").deal("blinks", wall=key)
    for server in pair:
        assert f"Afterglow is at {server.url}" in server.log
        for secret in (key, PASSWORD, clients[0].web.cookies["afterglow"], "Traceback"):
            assert secret not in server.log


def test_servers_of_one_site_print_the_same_link_for_its_first_administrator(pair):
    (first,), (second,) = (re.findall(r"open (\S+/setup/\w+)", server.log) for server in pair)
    assert first.removeprefix(pair[0].url) == second.removeprefix(pair[1].url)
    assert "Create the administrator" in requests.get(first).text


def test_a_large_body_of_no_stated_length_is_refused(pair):
    chunks = (b" " * 4096 for _ in range(20))
    answer = (
        pair[0].client().post("/plays", data=chunks, headers={"Content-Type": "application/json"})
    )
    assert answer.refusal == (413, "too_large")


def test_a_body_that_stalls_gets_408_and_one_that_is_slow_is_read(pair):
    body = b'{"game": "simon"}'
    head = b"POST /api/v1/plays HTTP/1.1\r\nHost: a\r\nContent-Type: application/json\r\n"
    with ExitStack() as stack:
        address = ("127.0.0.1", pair[0].port)
        slow, stalled = (stack.enter_context(socket.create_connection(address, 30)) for _ in "ab")
        for connection in (slow, stalled):
            connection.sendall(head + b"Content-Length: %d\r\n\r\n" % len(body) + body[:5])
        time.sleep(2)
        slow.sendall(body[5:])
        assert slow.recv(12) == b"HTTP/1.1 201"
        assert stalled.makefile("rb").read().startswith(b"HTTP/1.1 408")


def test_on_a_platform_it_takes_its_port_and_workers_and_can_be_preloaded(tmp_path):
    server = Server(tmp_path)
    server.environment |= {"PORT": str(server.port), "WEB_CONCURRENCY": "1", "DATABASE_URL": "db"}
    gunicorn = [sys.executable, "-m", "gunicorn", "wsgi:app", "--preload"]
    printed = subprocess.check_output(
        [*gunicorn, "--print-config"], cwd=ROOT, env=server.environment
    )
    assert f"['0.0.0.0:{server.port}']" in printed.decode()
    try:
        server.start([*gunicorn, "--bind", server.bind])
        assert len(server.worker_processes()) == 1
        with ThreadPoolExecutor(6) as pool:
            clients = list(pool.map(lambda name: server.client().sign_up(name * 3), "abcdef"))
        assert [client.slide(client.deal("4096"), 1)["turn"] for client in clients] == [1] * 6
        old = server.worker_processes()
        server.process.send_signal(signal.SIGHUP)
        wait_until(lambda: not old[0].is_running() and server.is_healthy())
        server.stop()
        assert server.process.returncode == 0
        assert "DATABASE_URL is set, but not used" in server.log
        assert "Traceback" not in server.log
    finally:
        server.kill()


def test_a_wrong_setting_stops_the_start_with_one_clear_line(tmp_path):
    server = Server(tmp_path, proxies="many")
    done = subprocess.run(
        [*AFTERGLOW, "serve", "--bind", server.bind],
        cwd=ROOT,
        env=server.environment,
        capture_output=True,
        text=True,
    )
    assert done.returncode == 1
    assert "AFTERGLOW_PROXIES" in done.stderr.splitlines()[-1]
    assert "Traceback" not in done.stderr


@pytest.mark.timeout(900)
@pytest.mark.parametrize("source", ["wheel", "git"])
def test_installed_outside_the_checkout_it_serves_the_whole_site(tmp_path, source):
    def run(*command):
        subprocess.run([str(part) for part in command], check=True, cwd=tmp_path)

    if source == "wheel":
        run(sys.executable, "-m", "build", "--outdir", "dist", ROOT)
    package = next(tmp_path.glob("dist/*.whl"), f"git+{ROOT.as_uri()}")
    run(sys.executable, "-m", "venv", "venv")
    run("venv/bin/pip", "install", "--quiet", "--constraint", ROOT / "requirements.txt", package)
    run("venv/bin/afterglow-bridge", "--help")
    server = Server(tmp_path)
    try:
        server.start(
            [tmp_path / "venv/bin/afterglow", "serve", "--bind", server.bind], cwd=tmp_path
        )
        client = server.client().sign_up("Ada")
        client.solve(client.deal("pipes"))
        assert "Ada" in requests.get(f"{server.url}/leaderboard?game=pipes").text
        assert requests.get(f"{server.url}/static/any/games/tiles/harbour.svg").ok
        with (ROOT / "docs/home.png").open("rb") as picture:
            client.post("/pictures", files={"file": picture}).ok(201)
        assert client.get("/openapi.json").ok()["paths"]
    finally:
        server.kill()
