"""A small web site on loopback, for pictures to be fetched from."""

import threading
from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.requests.append(self)
        with suppress(OSError):  # A client that gives up is what several tests are after.
            for piece in self.server.pages.get(self.path, answer(status=404)):
                self.wfile.write(piece)


def answer(body=b"", status=200, **headers):
    """A page is the pieces of a raw HTTP response, so that a test can also break the protocol."""
    lines = [f"{name.replace('_', '-')}: {value}\r\n" for name, value in headers.items()]
    return [f"HTTP/1.0 {status} X\r\n{''.join(lines)}\r\n".encode(), body]


@contextmanager
def web_site(host="127.0.0.1", port=0, tls=None):
    with ThreadingHTTPServer((host, port), Handler) as server:
        if tls:
            server.socket = tls.wrap_socket(server.socket, server_side=True)
        server.pages, server.requests = {}, []
        server.url = f"http://{host}:{server.server_port}"
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        try:
            yield server
        finally:
            server.shutdown()
