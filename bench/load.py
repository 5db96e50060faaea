"""Starts a server of its own on loopback, and loads it with rooms.

Each room has one client, who makes a random move once a second against `casual` bots that answer
at once. Half of the rooms play Durak and half Dou Dizhu. A move's time runs from sending it to
reading its acknowledgement, so it includes the disk, and any lag of this program.

Each client is a player, so finished games are stored and rated. The database holds many past games
beforehand, a tenth of them one player's, and that player's list is opened first.
"""

import argparse
import asyncio
import gc
import hashlib
import json
import os
import re
import resource
import sqlite3
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from websockets.asyncio.client import ClientConnection, connect

from engine import KIBITZ, ROOT
from load_client import LoadClient, Tally

GAMES = ["durak", "doudizhu"]
TARGET_MS = 100
TARGET_MB = 300
TARGET_LIST_MS = 50
SECRET = "the player with many games"
PATIENCE = 120  # seconds past the end, after which the run fails


class Player:
    def __init__(self, socket: ClientConnection) -> None:
        self.socket = socket
        self.snapshot = b""

    async def read(self) -> bytes | None:
        """A reply; or None for a snapshot, which is kept."""
        message = await self.socket.recv(decode=False)
        if not message.startswith(b'{"event"'):
            return message
        self.snapshot = message
        return None

    async def ask(self, **message: object) -> bytes:
        await self.socket.send(json.dumps(message))
        while not (reply := await self.read()):
            pass
        if b'"error"' in reply:
            raise RuntimeError(reply.decode())
        return reply

    async def reach_turn(self) -> None:
        while b'"move":true' not in self.snapshot:
            await self.read()


def cpu_seconds(pid: int) -> float:
    fields = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()
    return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")


def peak_mb(pid: int) -> float:
    status = Path(f"/proc/{pid}/status").read_text()
    return int(re.findall(r"VmHWM:\s*(\d+)", status)[0]) * 1024 / 1e6


async def load(address: str, pid: int, rooms: int, seconds: int) -> bool:
    tally = Tally()
    opening = asyncio.Semaphore(50)

    async def open_room(number: int) -> LoadClient:
        async with opening:
            socket = await connect(address, proxy=None, ping_interval=None, compression=None)
            player = Player(socket)
            await player.ask(do="hello")
            await player.ask(do="create", game=GAMES[number % 2], level="casual", pace=0)
            await player.reach_turn()
            return LoadClient(socket.transport, player.snapshot, tally)

    players = await asyncio.gather(*map(open_room, range(rooms)))
    gc.disable()  # a pause to collect would count against the server
    start, used = time.monotonic(), (cpu_seconds(pid), time.process_time())
    for number, player in enumerate(players):
        player.play(start, start + seconds, number)
    await asyncio.gather(*(player.finished for player in players))
    took = time.monotonic() - start
    server, own = (cpu_seconds(pid) - used[0]) / took, (time.process_time() - used[1]) / took
    waits = sorted(1000 * wait for wait in tally.waits)
    p50, p99, memory = waits[len(waits) // 2], waits[len(waits) * 99 // 100], peak_mb(pid)
    print(f"{rooms} rooms for {took:.1f} s: {len(waits) / took:.0f} moves a second by clients,")
    print(f"  {tally.snapshots / took:.0f} snapshots a second, {tally.games} games finished")
    print(
        f"to acknowledge: p50 {p50:.1f} ms, p99 {p99:.1f} ms (target: under {TARGET_MS}), "
        f"longest {waits[-1]:.1f} ms"
    )
    print(f"peak memory: {memory:.0f} MB (target: under {TARGET_MB})")
    print(f"cores used: {server:.2f} by the server, {own:.2f} by this program")
    for player in players:
        player.transport.close()
    # A run that fell behind has put less load on the server than it says.
    return p99 < TARGET_MS and memory < TARGET_MB and took < seconds + 1


@contextmanager
def serving(data: str, rooms: int) -> Iterator[tuple[str, int]]:
    """The socket's address and the process id. All clients come from one address."""
    limits = f"connections={rooms + 100},share=100"
    command = [str(KIBITZ), "serve", "--port", "0", "--data", data, "--limits", limits]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            assert server.stdout
            address = re.findall(r"http://(\S+)", server.stdout.readline())[0]
            yield f"ws://{address}socket", server.pid
        finally:
            server.terminate()


async def play_one_game(address: str) -> None:
    async with connect(address, proxy=None) as socket:
        player = Player(socket)
        await player.ask(do="hello")
        await player.ask(do="create", game="durak", pace=0)
        await player.ask(do="away")
        while b'"phase":"over"' not in player.snapshot:
            await player.read()


def fill_history(data: str, games: int) -> None:
    """Copies the one stored game. Its player gets every tenth copy, and 10,000 others the rest."""
    with closing(sqlite3.connect(Path(data) / "rooms.sqlite")) as db, db:
        db.execute(
            "WITH RECURSIVE n(id) AS (SELECT 2 UNION ALL SELECT id + 1 FROM n WHERE id < ?)"
            " INSERT INTO games SELECT n.id, time, details, record"
            " FROM n, games WHERE games.id = 1",
            [games],
        )
        db.execute(
            "INSERT INTO plays SELECT iif(id % 10, printf('%020d', id % 10000),"
            " (SELECT id FROM players)), id, 1 FROM games WHERE id > 1"
        )
        db.execute(
            "UPDATE devices SET secret_hash = ?", [hashlib.sha256(SECRET.encode()).hexdigest()]
        )


async def open_lists(address: str, games: int) -> bool:
    waits = []
    async with connect(address, proxy=None) as socket:
        player = Player(socket)
        await player.ask(do="hello", secret=SECRET)
        for before in range(games, games // 2, -games // 40):
            sent = time.monotonic()
            reply = await player.ask(do="history", before=before)
            waits.append(1000 * (time.monotonic() - sent))
            assert len(json.loads(reply)["games"]) == 20
    print(
        f"a player's list among {games} games: first {waits[0]:.1f} ms, "
        f"longest of {len(waits)} pages {max(waits):.1f} ms (target: under {TARGET_LIST_MS})"
    )
    return max(waits) < TARGET_LIST_MS


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rooms", type=int, default=5000, choices=range(1, 20000), metavar="N")
    parser.add_argument("--seconds", type=int, default=60, choices=range(1, 601), metavar="N")
    parser.add_argument("--games", type=int, default=10**6, help="past games, at least 1,000")
    args = parser.parse_args()
    if args.games < 1000:
        parser.error("--games must be at least 1,000")
    most = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
    resource.setrlimit(resource.RLIMIT_NOFILE, (most, most))
    # Under build/, since /tmp may be in memory, where a sync costs nothing.
    with tempfile.TemporaryDirectory(dir=ROOT / "build") as data:
        with serving(data, args.rooms) as (address, _):
            asyncio.run(asyncio.wait_for(play_one_game(address), PATIENCE))
        fill_history(data, args.games)
        with serving(data, args.rooms) as (address, pid):
            met = asyncio.run(asyncio.wait_for(open_lists(address, args.games), PATIENCE))
            run = load(address, pid, args.rooms, args.seconds)
            met &= asyncio.run(asyncio.wait_for(run, args.seconds + PATIENCE))
    print("The targets are met." if met else "The targets are NOT met.")
    return 0 if met else 1


if __name__ == "__main__":
    sys.exit(main())
