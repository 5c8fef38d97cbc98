"""Pages keep up where a stream does not get through, or a browser has no connection left."""

import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from types import SimpleNamespace

import pytest
import urllib3
from playwright.sync_api import expect

from tests.browser.test_rooms import PROJECTOR, join, open_attempt, solve
from tests.support.rooms import Contest
from tests.support.visitor import PHONE

pytestmark = pytest.mark.slow


@pytest.fixture
def scanner(server):
    """A proxy in front of the site, which passes an answer on only once it has all of it."""

    class Handler(BaseHTTPRequestHandler):
        def relay(self):
            body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
            options = {"headers": dict(self.headers), "redirect": False, "decode_content": False}
            answer = urllib3.request(
                self.command, server.url + self.path, body=body, preload_content=False, **options
            )
            content = b""
            while part := answer.read1(decode_content=False):
                if has_closed.is_set():
                    answer.close()
                    return
                content += part
            self.send_response_only(answer.status)
            for name, value in answer.headers.items():
                if name.lower() not in ("transfer-encoding", "connection"):
                    self.send_header(name, value)
            self.end_headers()
            self.wfile.write(content)

        do_GET = do_POST = relay  # noqa: N815

    has_closed = threading.Event()
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as proxy:
        threading.Thread(target=proxy.serve_forever, daemon=True).start()
        yield SimpleNamespace(port=proxy.server_port, url=server.url)
        has_closed.set()
        proxy.shutdown()


def test_a_contest_is_played_and_shown_through_a_proxy_that_buffers(visit, scanner):
    host = visit(scanner, size=PROJECTOR)
    contest = Contest(host.api, None, game="tiles", mode="easy")
    host.open(contest.path)
    phone = join(visit(scanner, size=PHONE), contest.code, "Ada")
    expect(host("#names bdi")).to_have_text(["Ada"])
    host.button("Start").click()
    solve(phone)
    expect(host("#standings li[data-rank='1']")).to_contain_text("1 solved")
    expect(phone("#connection")).to_be_empty()


def test_eight_tabs_with_streams_hold_up_neither_each_other_nor_a_move(visit):
    host = visit(size=PHONE)
    contest = Contest(host.api, None, game="tiles", mode="easy")
    screens = [host.new_tab().open(contest.path) for _ in range(7)]
    join(host, contest.code, "Ada")
    contest.do("start")
    open_attempt(host)
    solve(host)
    for screen in screens:
        expect(screen("#standings li[data-rank='1']")).to_contain_text("1 solved")
