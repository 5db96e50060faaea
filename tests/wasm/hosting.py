"""A host of static files, for the tests in a browser."""

import functools
import threading
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer


class Handler(SimpleHTTPRequestHandler):
    def do_GET(self):
        if self.path == "/favicon.ico":  # the browser may ask for it before it has read the page
            self.send_response(204)
            self.end_headers()
            return
        self.server.asked.append(self.path)
        del self.headers["If-Modified-Since"]  # a test may change a file twice in one second
        super().do_GET()

    def log_message(self, *_):
        pass


class FileHost(ThreadingHTTPServer):
    """Serves a folder on loopback, as any static host would, and lists the paths asked for."""

    request_queue_size = 64

    def __init__(self, folder):
        super().__init__(("127.0.0.1", 0), functools.partial(Handler, directory=folder))
        self.url = f"http://127.0.0.1:{self.server_port}/"
        self.asked = []
        threading.Thread(target=self.serve_forever, args=(0.05,), daemon=True).start()

    def __exit__(self, *_):
        self.stop()

    def stop(self):
        self.shutdown()
        self.server_close()
