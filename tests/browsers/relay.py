"""A proxy that gives a test's server a name, so that its page is no secure context, as with --lan.
It reaches nothing else, and adds watch.js to the page."""

import select
import socket
import threading
from contextlib import closing, suppress
from http.client import HTTPConnection
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from urllib.parse import urlsplit

NAME = "kibitz.test"
ORIGIN = f"http://{NAME}"
WATCH = Path(__file__).with_name("watch.js")


def watched(page):
    return page.replace(b"<title>", b'<script src="watch.js"></script><title>', 1)


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        address = urlsplit(self.path)
        if address.netloc != NAME:
            self.send_error(403)
        elif "Upgrade" in self.headers:  # WebKit's way to a WebSocket
            headers = "".join(f"{name}: {value}\r\n" for name, value in self.headers.items())
            self.tunnel(f"GET {address.path} HTTP/1.1\r\n{headers}\r\n".encode())
        elif address.path == "/watch.js":
            self.answer(200, {"content-type": "text/javascript"}, WATCH.read_bytes())
        else:
            with closing(HTTPConnection("127.0.0.1", self.server.target)) as server:
                server.request("GET", address.path, headers={"Host": NAME})
                reply = server.getresponse()
                headers = {name.lower(): value for name, value in reply.getheaders()}
                body = reply.read()
            self.answer(reply.status, headers, watched(body) if address.path == "/" else body)

    def answer(self, status, headers, body):
        self.send_response(status)
        for name, value in {**headers, "content-length": len(body)}.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(body)

    def do_CONNECT(self):
        """The others' way to a WebSocket."""
        if self.path != f"{NAME}:80":
            return self.send_error(403)
        self.send_response(200)
        self.end_headers()
        self.tunnel(b"")

    def tunnel(self, first):
        with socket.create_connection(("127.0.0.1", self.server.target)) as server:
            server.sendall(first)
            other = {server: self.connection, self.connection: server}
            while data := (source := select.select(other, [], [])[0][0]).recv(1 << 16):
                other[source].sendall(data)

    def handle(self):
        with suppress(ConnectionError):  # either side may hang up
            super().handle()

    def log_message(self, *_):
        pass


class Relay(ThreadingHTTPServer):
    """`target` is the server's port."""

    request_queue_size = 64
    target = None

    def __init__(self):
        super().__init__(("127.0.0.1", 0), Handler)
        threading.Thread(target=self.serve_forever, args=(0.05,), daemon=True).start()

    def __exit__(self, *_):
        self.shutdown()
        self.server_close()
