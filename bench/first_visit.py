"""How long a first visit to the static site takes to show its games and a first hint, on a line of
10 Mbit/s with 40 ms of delay. The host gzips all but the nets.

    make bench-site, or after it: build/venv/bin/python bench/first_visit.py [SITE]
"""

import functools
import gzip
import json
import shutil
import statistics
import sys
import threading
import time
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Literal

from playwright.sync_api import Browser, sync_playwright

BYTES_A_SECOND = 10e6 / 8
DELAY = 0.04
PACKET = 16384
ROUNDS = 3
RULES = {"durak": "durak", "doudizhu": "doudizhu:bidding=off"}


class Line:
    """All connections share it, packet by packet."""

    def __init__(self) -> None:
        self.lock = threading.Lock()
        self.free = 0.0
        self.carried = 0

    def carry(self, size: int) -> None:
        with self.lock:
            self.carried += size
            # A sender that wakes a little late has not left the line idle.
            self.free = done = max(self.free, time.monotonic() - 0.005) + size / BYTES_A_SECOND
        time.sleep(max(0, done - time.monotonic()))


@functools.cache
def as_sent(path: Path) -> bytes:
    return path.read_bytes() if path.suffix == ".safetensors" else gzip.compress(path.read_bytes())


class SlowHandler(SimpleHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True
    line = Line()

    def do_GET(self) -> None:
        path = Path(self.translate_path(self.path))
        path = path / "index.html" if path.is_dir() else path
        time.sleep(DELAY)
        if not path.exists():
            return self.send_error(404)
        known = "If-None-Match" in self.headers
        body = b"" if known else as_sent(path)
        self.send_response(304 if known else 200)
        self.send_header("ETag", '"1"')
        self.send_header("Cache-Control", "max-age=600")
        self.send_header("Content-Type", self.guess_type(path))
        self.send_header("Content-Length", str(len(body)))
        if path.suffix != ".safetensors":
            self.send_header("Content-Encoding", "gzip")
        self.end_headers()
        for at in range(0, len(body), PACKET):
            self.line.carry(len(body[at : at + PACKET]))
            self.wfile.write(body[at : at + PACKET])

    def log_message(self, *_: object) -> None:
        pass


class Host(ThreadingHTTPServer):
    request_queue_size = 64

    def handle_error(self, *_: object) -> None:
        """A browser hangs up on what it no longer wants."""


def first_visit(
    browser: Browser, url: str, game: str, workers: Literal["allow", "block"]
) -> tuple[float, float, float]:
    """The seconds until the games are shown and until a hint is, and the megabytes by then."""
    with browser.new_context(locale="en-GB", service_workers=workers) as context:
        stored = {f"kibitz.1.rules.{game}": json.dumps(RULES[game]), "kibitz.1.pace": "0"}
        context.add_init_script(f"Object.assign(localStorage, {json.dumps(stored)})")
        if workers == "block":
            context.add_init_script("delete Navigator.prototype.serviceWorker")
        page = context.new_page()
        began, before = time.monotonic(), SlowHandler.line.carried
        page.goto(url)
        play = page.locator(f"[data-game={game}]").get_by_role("button", name="Play now")
        page.wait_for_function("() => document.querySelector('[data-game]')")
        shown = time.monotonic() - began
        play.click()
        page.locator(".your-turn").wait_for(timeout=120_000)
        page.get_by_role("button", name="Hint").click()
        page.wait_for_function("() => document.querySelector('.advice')", timeout=120_000)
        return shown, time.monotonic() - began, (SlowHandler.line.carried - before) / 1e6


def main() -> None:
    site = sys.argv[1] if sys.argv[1:] else str(Path(__file__).parent.parent / "build/site")
    host = Host(("127.0.0.1", 0), functools.partial(SlowHandler, directory=site))
    threading.Thread(target=host.serve_forever, daemon=True).start()
    url = f"http://127.0.0.1:{host.server_port}/"
    print(f"The median of {ROUNDS} and the range.\n")
    print("| game | offline cache | games shown, s | first hint, s | MB by then |")
    print("| --- | --- | --- | --- | --- |")
    with sync_playwright() as playwright:
        path = shutil.which("chromium-headless-shell")
        browser = playwright.chromium.launch(executable_path=path, args=["--disable-gpu"])
        for game in RULES:
            for workers in ("allow", "block"):
                visits = [first_visit(browser, url, game, workers) for _ in range(ROUNDS)]
                cells = [
                    f"{statistics.median(times):.1f} ({min(times):.1f} to {max(times):.1f})"
                    for times in zip(*visits, strict=True)
                ]
                print(
                    f"| {game} | {'on' if workers == 'allow' else 'off'} |", " | ".join(cells), "|"
                )


if __name__ == "__main__":
    main()
