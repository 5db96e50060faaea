"""Runs `kibitz serve` on loopback for a test, and talks to it."""

import json
import re
import select
import signal
import sqlite3
import subprocess
from contextlib import closing

import pytest
from websockets.sync.client import connect

from conftest import TIMEOUT


class Client:
    """One WebSocket. `snapshot` is the last snapshot, and `received` holds every message."""

    def __init__(self, socket):
        self.socket = socket
        self.received = []
        self.snapshot = None
        self.token = None
        self.secret = None
        self.count = 0

    def read(self):
        message = json.loads(self.socket.recv(TIMEOUT))
        self.received.append(message)
        if message.get("event") in ("room", "closed"):
            self.snapshot = message
        return message

    def send(self, do, **fields):
        """Sends a message without waiting, and returns its id."""
        self.count += 1
        self.socket.send(json.dumps({"id": self.count, "do": do, **fields}))
        return self.count

    def reply(self, number):
        while (message := self.read()).get("id", ...) != number:
            pass
        return message

    def ask(self, do, **fields):
        """The reply to a message, which may be an error."""
        return self.reply(self.send(do, **fields))

    def __call__(self, do, **fields):
        """The reply to a message that must succeed."""
        reply = self.ask(do, **fields)
        assert "code" not in reply, reply
        return reply

    def refused(self, do, **fields):
        """The code with which a message must be refused."""
        return self.ask(do, **fields)["code"]

    def until(self, condition):
        """Reads until the last snapshot meets the condition, and returns it."""
        while not (self.snapshot and condition(self.snapshot)):
            self.read()
        return self.snapshot

    @property
    def room(self):
        return self.snapshot["room"]

    def wait_for_turn(self):
        """False if the game ends first."""
        self.until(lambda snapshot: snapshot["room"]["can"]["move"] or snapshot["record"])
        return not self.snapshot["record"]

    def move(self, move=None):
        """Makes a move, by default the first that is legal."""
        move = move or self.snapshot["state"]["moves"][0]
        return self("move", move=move, version=self.room["version"])


class Server:
    """`start` takes more flags. After `kill` or `stop` it comes back on the same port and data."""

    def __init__(self, kibitz):
        self.kibitz = kibitz
        self.data = kibitz.folder / "data"
        self.port = 0
        self.process = None
        self.sockets = []

    @property
    def url(self):
        return f"http://127.0.0.1:{self.port}/"

    def start(self, *flags, **limits):
        # Tests play far faster than people.
        limits = ",".join(f"{name}={value}" for name, value in {"rate": 100000, **limits}.items())
        flags = ["--port", self.port, "--data", self.data, "--limits", limits, *flags]
        self.process = subprocess.Popen(
            [self.kibitz.path, "serve", *map(str, flags)],
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            encoding="utf-8",
            env=self.kibitz.env,
        )
        assert select.select([self.process.stdout], [], [], TIMEOUT)[0], "it does not start"
        found = re.search(r":(\d+)/", self.process.stdout.readline())
        assert found, self.kill()
        self.port = int(found[1])
        return self

    def end(self, number):
        """The exit status, the rest of standard output, and standard error."""
        process, self.process = self.process, None
        with process:
            try:
                process.send_signal(number)
                return process.wait(TIMEOUT), process.stdout.read(), process.stderr.read()
            finally:
                process.kill()

    def kill(self):
        return self.end(signal.SIGKILL)

    def stop(self):
        """What it has printed since its first line; it must exit with 0."""
        status, out, errors = self.end(signal.SIGTERM)
        assert status == 0, errors
        return out + errors

    def connect(self, **options):
        address = f"ws://127.0.0.1:{self.port}/socket"
        defaults = {
            "proxy": None,
            "open_timeout": TIMEOUT,
            "max_queue": None,
            "ping_interval": None,
        }
        self.sockets.append(connect(address, **{**defaults, **options}).__enter__())
        return Client(self.sockets[-1])

    def player(self, secret=None, nickname=None, **options):
        """A connection that has said hello, as a new player or with a `secret`."""
        client = self.connect(**options)
        client.secret = client("hello", secret=secret, nickname=nickname).get("secret", secret)
        return client

    def friends(self, game, people, **fields):
        """Players called P1, P2 and so on, in the first seats of a new shared room."""
        clients = [self.player(nickname=f"P{i + 1}") for i in range(people)]
        made = clients[0]("create", game=game, mode="shared", **{"pace": 0, **fields})
        for client in clients[1:]:
            client("join", room=made["room"])
            client("sit")
        catch_up(*clients)
        return clients

    def set_record(self, room, record):
        """Restarts with that game on a room's table."""
        self.stop()
        with closing(sqlite3.connect(self.data / "rooms.sqlite")) as database, database:
            database.execute("UPDATE rooms SET record = ? WHERE id = ?", (record, room))
        self.start()

    def rig(self, players, record):
        """Puts that game on the players' table, and gives their new connections."""
        room = players[0].room["id"]
        self.set_record(room, record)
        clients = [self.player(player.secret) for player in players]
        for client in clients:
            client("join", room=room)
        catch_up(*clients)
        return clients

    def gather(self, game, people, **fields):
        """Clients in the first seats of a new shared room. Each has its `token`."""
        clients = [self.connect() for _ in range(people)]
        made = clients[0]("create", game=game, mode="shared", **{"pace": 0, **fields})
        clients[0].token = made["token"]
        for client in clients[1:]:
            client("join", room=made["room"])
            client.token = client("sit")["token"]
        return clients


def catch_up(*clients):
    """Each reads all that has been sent to it."""
    for client in clients:
        client("ping")


def deal(*clients):
    """Each says that it is ready. Returns the version of the deal."""
    catch_up(*clients)
    for client in clients:
        if client.room["phase"] == "waiting":
            reply = client("start")
        else:
            reply = client("again", version=client.room["version"])
    catch_up(*clients)
    return reply["version"]


def take_turns(*turns):
    """Each of the (client, move) pairs in order."""
    for client, move in turns:
        assert client.wait_for_turn()
        client.move(move)
    catch_up(*(client for client, _ in turns))


def win_at_tictactoe(first, second):
    take_turns((first, "0"), (second, "3"), (first, "1"), (second, "4"), (first, "2"))


def play_out(*clients):
    """Each client makes its first legal move until the game is over, and reads every snapshot."""
    version = clients[0].room["version"]
    while True:
        for client in clients:
            client.until(lambda snapshot, least=version: snapshot["room"]["version"] >= least)
        if clients[0].snapshot["record"]:
            return
        for client in clients:
            if client.room["can"]["move"]:
                client.move()
        version += 1


@pytest.fixture
def unstarted(kibitz):
    """A server for the test to start."""
    server = Server(kibitz)
    try:
        yield server
    finally:
        if server.process:
            server.stop()
        for socket in server.sockets:
            socket.close()


@pytest.fixture
def server(unstarted):
    return unstarted.start()
