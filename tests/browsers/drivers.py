"""Debian's WebKit and Firefox, as phones. Playwright drives only its own builds of them, and Debian
has no geckodriver, so these speak WebDriver to the one and WebDriver BiDi to the other."""

import json
import os
import signal
import socket
import subprocess
import time
from contextlib import ExitStack, suppress
from http.client import HTTPConnection

from websockets.sync.client import connect

from conftest import TIMEOUT

WIDTH, HEIGHT = 390, 664  # what an iPhone 14 leaves between Safari's bars
CONTROL = "\ue009"


def eventually(find, what):
    """The first true result of `find`."""
    deadline = time.monotonic() + TIMEOUT
    while not (found := find()):
        assert time.monotonic() < deadline, f"waited in vain for {what}"
        time.sleep(0.04)
    return found


class Browser(ExitStack):
    """It keeps its files in `home`, and sends all but loopback's requests to the proxy's port."""

    def __init__(self, home, proxy):
        super().__init__()
        self.home = home
        home.mkdir()
        self.env = {"PATH": os.environ["PATH"], "HOME": str(home), "LANG": "C.UTF-8"}
        try:
            self.start(proxy)
        except BaseException:
            self.close()
            raise

    def launch(self, *command, **options):
        """Starts a program, which ends with all its children when the browser is closed."""
        process = subprocess.Popen(command, env=self.env, start_new_session=True, **options)
        self.enter_context(process)

        @self.callback
        def end():
            with suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGTERM)

        return process

    def tap(self, x, y):
        self.touch((x, y))

    def touch(self, first, *more):
        """Puts a finger down at the first point, and lifts it at the last."""
        moves = [{"type": "pointerMove", "x": x, "y": y, "duration": 0} for x, y in (first, *more)]
        down, up = ({"type": name, "button": 0} for name in ("pointerDown", "pointerUp"))
        finger = {"type": "pointer", "id": "finger", "parameters": {"pointerType": self.POINTER}}
        self.perform({**finger, "actions": [moves[0], down, *moves[1:], up]})

    def paste(self):
        keys = [("keyDown", CONTROL), ("keyDown", "v"), ("keyUp", "v"), ("keyUp", CONTROL)]
        actions = [{"type": name, "value": key} for name, key in keys]
        self.perform({"type": "key", "id": "keys", "actions": actions})


class WebKit(Browser):
    POINTER = "mouse"  # WebKitGTK's driver has no touch

    def start(self, proxy):
        screen = ["-displayfd", "1", "-nolisten", "tcp", "-screen", "0", "1000x1000x24"]
        display = self.launch("Xvfb", *screen, stdout=subprocess.PIPE, text=True).stdout.readline()
        self.env |= {"DISPLAY": f":{display.strip()}", "WEBKIT_DISABLE_COMPOSITING_MODE": "1"}
        # The window's own buttons would keep it wider than a phone.
        style = self.home / ".config/gtk-3.0/gtk.css"
        style.parent.mkdir(parents=True)
        style.write_text("* { min-width: 0; padding: 0; margin: 0 }")
        with socket.create_server(("127.0.0.1", 0)) as free:
            self.port = free.getsockname()[1]
        self.launch("WebKitWebDriver", f"--port={self.port}")
        eventually(self.is_listening, "WebKitWebDriver")
        route = {"proxyType": "manual", "httpProxy": f"127.0.0.1:{proxy}", "noProxy": ["127.0.0.1"]}
        self.path = "/session"
        session = self.send("", {"capabilities": {"alwaysMatch": {"proxy": route}}})
        self.path += f"/{session['sessionId']}"
        self.resize(WIDTH, HEIGHT)

    def is_listening(self):
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", self.port)) == 0

    def send(self, path, fields=None):
        connection = HTTPConnection("127.0.0.1", self.port, timeout=TIMEOUT)
        body = None if fields is None else json.dumps(fields)
        connection.request("POST" if body else "GET", self.path + path, body)
        with connection.getresponse() as response:
            value = json.load(response)["value"]
        connection.close()
        assert response.status == 200, value
        return value

    def resize(self, width, height):
        bar = self.send("/window/rect")["height"] - self.call("() => innerHeight")
        self.send("/window/rect", {"width": width, "height": height + bar})
        size = "() => [innerWidth, innerHeight]"
        eventually(lambda: self.call(size) == [width, height], "the window's new size")

    def open(self, url):
        self.send("/url", {"url": url})

    def reload(self):
        self.send("/refresh", {})

    def call(self, function, *arguments):
        script = f"return ({function})(...arguments)"
        return self.send("/execute/sync", {"script": script, "args": arguments})

    def perform(self, source):
        self.send("/actions", {"actions": [source]})


class Firefox(Browser):
    POINTER = "touch"

    def start(self, proxy):
        settings = {"network.proxy.type": 1, "dom.w3c_touch_events.enabled": 1}
        for scheme in ("http", "ssl"):
            settings[f"network.proxy.{scheme}"] = "127.0.0.1"
            settings[f"network.proxy.{scheme}_port"] = proxy
        # Without them it takes far less processor time.
        settings |= {"fission.autostart": False, "dom.ipc.processPrelaunch.enabled": False}
        lines = [f'user_pref("{name}", {json.dumps(it)});\n' for name, it in settings.items()]
        (self.home / "user.js").write_text("".join(lines))
        self.launch(
            "firefox-esr", "--headless", "--profile", self.home, "--remote-debugging-port", "0"
        )
        told = self.home / "WebDriverBiDiServer.json"
        text = eventually(lambda: told.exists() and told.read_text(), "Firefox")
        address = f"ws://127.0.0.1:{json.loads(text)['ws_port']}/session"
        options = {"proxy": None, "open_timeout": TIMEOUT, "max_size": None, "ping_interval": None}
        self.socket = self.enter_context(connect(address, **options))
        self.send("session.new", capabilities={})
        self.tab = self.send("browsingContext.create", type="tab")["context"]
        self.resize(WIDTH, HEIGHT)

    def send(self, method, **params):
        self.socket.send(json.dumps({"id": 1, "method": method, "params": params}))
        reply = json.loads(self.socket.recv(TIMEOUT))
        assert reply["type"] == "success", reply
        return reply["result"]

    def resize(self, width, height):
        viewport = {"width": width, "height": height}
        self.send("browsingContext.setViewport", context=self.tab, viewport=viewport)

    def open(self, url):
        self.send("browsingContext.navigate", context=self.tab, url=url, wait="complete")

    def reload(self):
        self.send("browsingContext.reload", context=self.tab, wait="complete")

    def call(self, function, *arguments):
        called = f"({function})(...{json.dumps(arguments)})"
        script = f"Promise.resolve({called}).then((result) => JSON.stringify(result ?? null))"
        target = {"context": self.tab}
        reply = self.send("script.evaluate", expression=script, target=target, awaitPromise=True)
        assert reply["type"] == "success", reply["exceptionDetails"]["text"]
        return json.loads(reply["result"]["value"])

    def perform(self, source):
        self.send("input.performActions", context=self.tab, actions=[source])
