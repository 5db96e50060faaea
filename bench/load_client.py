"""A client for load.py that plays a random move once a second.

It shares the machine with the server, so it must be light: it takes over an open WebSocket, reads
its frames itself, and parses only the two fields that it needs.
"""

import asyncio
import json
import random
import re
import struct
import time
from dataclasses import dataclass, field

TEXT, PING, PONG = 1, 9, 10
VERSION = re.compile(rb'"version":(\d+)')
MOVES = re.compile(rb'"moves":(\[[^\]]*\])')


@dataclass
class Tally:
    waits: list[float] = field(default_factory=list)
    snapshots: int = 0
    games: int = 0


def short_frame(opcode: int, payload: bytes) -> bytes:
    """With a mask of zeros, which leaves the payload as it is."""
    assert len(payload) < 126
    return struct.pack("!BBI", 0x80 | opcode, 0x80 | len(payload), 0) + payload


class LoadClient(asyncio.Protocol):
    def __init__(self, transport: asyncio.Transport, snapshot: bytes, tally: Tally) -> None:
        self.transport = transport
        self.snapshot = snapshot
        self.tally = tally
        self.loop = asyncio.get_running_loop()
        self.finished: asyncio.Future[None] = self.loop.create_future()
        self.unread = b""
        self.busy = False  # with a request, or with waiting for a move's time
        self.sent: float | None = None  # when the move was, whose reply is awaited
        self.due = self.end = 0.0
        self.rng = random.Random()
        transport.set_protocol(self)

    def play(self, start: float, end: float, seed: int) -> None:
        self.rng.seed(seed)
        self.due, self.end = start + self.rng.random(), end
        self.go_on()

    def go_on(self) -> None:
        if self.busy or self.finished.done():
            return
        if self.due >= self.end:
            self.finished.set_result(None)
        elif b'"phase":"over"' in self.snapshot:
            self.tally.games += 1
            self.send(b'"do":"again"')
        elif b'"move":true' in self.snapshot:
            self.busy = True
            self.loop.call_at(self.due, self.move)

    def send(self, fields: bytes) -> None:
        self.busy = True
        message = b'{%s,"version":%s}' % (fields, VERSION.findall(self.snapshot)[0])
        self.transport.write(short_frame(TEXT, message))

    def move(self) -> None:
        move = self.rng.choice(json.loads(MOVES.findall(self.snapshot)[0]))
        self.due += 1
        self.sent = time.monotonic()
        self.send(b'"do":"move","move":"%s"' % move.encode())

    def take(self, message: bytes) -> None:
        if message.startswith(b'{"event"'):
            self.snapshot = message
            self.tally.snapshots += 1
        elif b'"error"' in message:
            self.finished.set_exception(RuntimeError(message.decode()))
        else:
            if self.sent is not None:
                self.tally.waits.append(time.monotonic() - self.sent)
            self.busy, self.sent = False, None

    def data_received(self, data: bytes) -> None:
        data = self.unread + data
        while len(data) >= 2:
            start = {126: 4, 127: 10}.get(data[1], 2)
            end = start + (int.from_bytes(data[2:start]) if start > 2 else data[1])
            if len(data) < end:
                break
            if data[0] & 15 == PING:
                self.transport.write(short_frame(PONG, data[start:end]))
            else:
                self.take(data[start:end])
            data = data[end:]
        self.unread = data
        self.go_on()

    def connection_lost(self, exc: Exception | None) -> None:
        if not self.finished.done():
            self.finished.set_exception(ConnectionError(f"the server hung up: {exc}"))
