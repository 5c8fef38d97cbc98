"""The mats' client, against a server that gives the answers that a test lists."""

import json
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread

import pytest

from hardware_bridge.client.api import RETRIES, ApiClient, Refusal, Unreachable

HANG_UP, CUT_SHORT = "hang up", "cut short"


class Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        self.server.requests.append((self.path, self.headers["Cookie"], body))
        answer = self.server.answers.pop(0)
        if answer == HANG_UP:
            return
        self.send_response(200 if answer == CUT_SHORT else answer)
        self.send_header("Set-Cookie", "session=abc; Path=/; Max-Age=1000; Secure; HttpOnly")
        self.send_header("Retry-After", "600")
        self.send_header("Content-Length", "9")
        self.end_headers()
        self.wfile.write(b'{"id"' if answer == CUT_SHORT else b'{"id": 1}')

    def log_message(self, *_):
        pass


@pytest.fixture
def server():
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.requests = []
        Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield server
        server.shutdown()


@pytest.fixture
def start_api(server, tmp_path):
    url = f"http://127.0.0.1:{server.server_port}/arcade"
    return lambda: ApiClient(url, tmp_path / "cookies", RETRIES.new(total=3, backoff_factor=0))


@pytest.fixture
def api(start_api):
    return start_api()


def test_a_request_is_sent_again_until_it_is_answered(api, server):
    server.answers = [HANG_UP, 503, CUT_SHORT, 200]
    assert api.request("POST", "/plays", {"step": "up"}) == {"id": 1}
    assert server.requests == [("/arcade/api/v1/plays", None, {"step": "up"})] * 4


def test_a_refusal_is_not_sent_again(api, server):
    server.answers = [429, 200]
    with pytest.raises(Refusal, match="429"):
        api.request("POST", "/plays", {})


def test_a_site_that_stays_down_is_logged_once(api, server, caplog):
    server.answers = [502] * 8
    for _ in range(2):
        with pytest.raises(Unreachable):
            api.request("POST", "/plays", {})
    assert len(caplog.messages) == 1
    assert "Steps do not reach" in caplog.text
    assert "502" in caplog.text


def test_the_guests_cookie_goes_back_until_it_is_forgotten(api, server):
    server.answers = [200] * 3
    api.request("POST", "/plays", {})
    api.request("POST", "/plays", {})
    api.forget_guest()
    api.request("POST", "/plays", {})
    assert [cookie for _, cookie, _ in server.requests] == [None, "session=abc", None]


def test_the_cookie_outlasts_a_restart_in_a_private_file(start_api, server, tmp_path):
    server.answers = [200] * 2
    for _ in range(2):
        start_api().request("POST", "/plays", {})
    assert server.requests[1][1] == "session=abc"
    assert (tmp_path / "cookies").stat().st_mode & 0o077 == 0


@pytest.mark.parametrize("content", [b"", b"\xff\xfe", b"cookies\n"])
def test_a_damaged_cookie_file_means_a_new_guest(start_api, server, tmp_path, content):
    (tmp_path / "cookies").write_bytes(content)
    server.answers = [200]
    assert start_api().request("POST", "/plays", {}) == {"id": 1}
