"""A stand-in for the site, whose stream of frames a test writes and can break."""

import json
import queue
import threading
import time
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

# Far from the bridge's own clock, as a Raspberry Pi's is before it has found a time server.
SKEW_MS = 86_400_000


def now_ms():
    return round(time.time() * 1000) + SKEW_MS


class FakeSite(ThreadingHTTPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.requests = []
        self.answer = lambda headers: (200, {"Content-Type": "text/event-stream"})
        self.outgoing = queue.SimpleQueue()
        threading.Thread(target=self.serve_forever, args=(0.02,), daemon=True).start()

    def send(self, *frames, age_ms=0, **fields):
        """Sends one event. Each frame is (milliseconds from now, its bytes in hex)."""
        now = now_ms() - age_ms
        listed = [{"at_ms": now + at, "rows": list(bytes.fromhex(rows))} for at, rows in frames]
        event = {"now_ms": now, "frames": listed, **fields}
        self.outgoing.put(f"data: {json.dumps(event)}\n\n".encode())

    def hang_up(self):
        outgoing, self.outgoing = self.outgoing, queue.SimpleQueue()
        outgoing.put(None)

    def close(self):
        self.hang_up()
        self.shutdown()
        self.server_close()


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        outgoing = self.server.outgoing
        status, headers = self.server.answer(self.headers)
        self.server.requests.append((self.path, self.headers))
        self.send_response(status)
        for name, value in headers.items():
            self.send_header(name, value)
        self.end_headers()
        with suppress(OSError):
            while status == 200 and (chunk := outgoing.get()):
                self.wfile.write(chunk)

    def log_message(self, *_):
        pass
