"""A host of static files, for the tests in a browser."""

import functools
import os
import sys
import threading
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import urlsplit


class Stall:
    """A file that stops halfway, until `go_on` is set."""

    def __init__(self, path):
        self.path, self.begun, self.go_on = path, threading.Event(), threading.Event()


class Handler(SimpleHTTPRequestHandler):
    def do_GET(self):
        if self.path == "/favicon.ico":  # the browser may ask for it before it has read the page
            self.send_response(204)
            self.end_headers()
            return
        self.server.asked.append(self.path)
        del self.headers["If-Modified-Since"]  # a test may change a file twice in one second
        super().do_GET()

    def copyfile(self, source, outputfile):
        path = urlsplit(self.path).path
        for stall in [stall for stall in self.server.stalls if path.endswith(stall.path)]:
            outputfile.write(source.read(os.fstat(source.fileno()).st_size // 2))
            stall.begun.set()
            stall.go_on.wait()
        super().copyfile(source, outputfile)

    def log_message(self, *_):
        pass


class FileHost(ThreadingHTTPServer):
    """Serves a folder on loopback, as any static host would, and lists the paths asked for."""

    request_queue_size = 64

    def __init__(self, folder):
        super().__init__(("127.0.0.1", 0), functools.partial(Handler, directory=folder))
        self.url = f"http://127.0.0.1:{self.server_port}/"
        self.asked, self.stalls = [], []
        threading.Thread(target=self.serve_forever, args=(0.05,), daemon=True).start()

    def __exit__(self, *_):
        self.stop()

    def handle_error(self, *arguments):
        if not isinstance(sys.exception(), ConnectionError):  # a browser may hang up
            super().handle_error(*arguments)

    def stall(self, path):
        self.stalls.append(Stall(path))
        return self.stalls[-1]

    def stop(self):
        for stall in self.stalls:
            stall.go_on.set()
        self.shutdown()
        self.server_close()
