"""What ten times the input costs, in each command and request that reads a record or a log.

Prints a Markdown table of processor times. docs/developers/limits.md states what is expected.
"""

import json
import os
import random
import subprocess
import tempfile
from collections.abc import Callable, Iterator
from functools import cache
from pathlib import Path
from typing import NamedTuple

from engine import KIBITZ, Engine

ROUNDS = 3
MOST_RATIO = 20
LONG_GAME = "durak:players=6,cards=52"
MOVES = 200  # and ten times as many
TAKES_IN_A_ROW = 25  # thirty would end the game in a draw
PADDING_BYTES = 100_000
LOG_GAMES = 20_000
REQUESTS = 50  # to a run, since one takes less time than starting the program

Job = tuple[list[str], str]  # the arguments and standard input
Record = Callable[[int], str]  # from the scale


class Case(NamedTuple):
    name: str
    job: Callable[[int], Job]  # from the scale, 1 or 10


@cache
def long_game() -> list[str]:
    """The moves of a game that defenders drag out by taking all that they can."""
    chooser = random.Random(1)
    moves: list[str] = []
    takes = 0
    with Engine() as engine:
        while len(moves) <= 10 * MOVES:
            legal = engine.ask("moves", record=record_of(moves))["moves"]
            if "take" in legal:
                covers = [move for move in legal if move != "take"]
                cover = covers and takes >= TAKES_IN_A_ROW
                moves.append(covers[0] if cover else "take")
                takes = 0 if cover else takes + 1
            else:
                single = [move for move in legal if " " not in move]
                moves.append("done" if "done" in legal else chooser.choice(single))
    return moves


def record_of(moves: list[str], game: str = LONG_GAME) -> str:
    return f"game: {game}\nseed: 1000\nmoves: {', '.join(moves)}\n"


def played(scale: int) -> str:
    return record_of(long_game()[: scale * MOVES])


def seen(scale: int) -> str:
    """The view of the seat to move, which holds a ? for most cards."""
    with Engine() as engine:
        turn = engine.ask("moves", record=played(scale))["turn"]
        return str(engine.ask("view", record=played(scale), seat=turn)["record"])


def nim(scale: int) -> str:
    """The longest game of two sides, which the solver needs, has 800 moves."""
    return record_of([f"{i % 8 + 1}-1" for i in range(scale * 75)], "nim:heaps=100" + "-100" * 7)


def command(line: str, record: Record = played) -> Case:
    return Case(f"`{line}`", lambda scale: ([*line.split(), "-"], record(scale)))


def request(do: str, record: Record = played, key: str = "record", **fields: object) -> Case:
    def job(scale: int) -> Job:
        more = {"move": long_game()[scale * MOVES]} if do == "play" else {}
        line = json.dumps({"do": do, key: record(scale), **fields, **more})
        return ["engine"], f"{line}\n" * REQUESTS

    return Case(f"request `{do}`", job)


def padded(name: str, before: str, after: str) -> Case:
    def job(scale: int) -> Job:
        times = scale * PADDING_BYTES // len((before + after).encode())
        return ["moves", "-"], before * times + "game: nim\nseed: 1\n" + after * times

    return Case(f"a record full of {name}", job)


def typed_lines(scale: int) -> Job:
    lines = long_game()[: scale * MOVES]
    start = record_of([], f"{LONG_GAME},open=on")
    return ["engine"], json.dumps({"do": "follow", "from": start, "lines": lines})


def log(scale: int) -> Job:
    games = ["selfplay", "tictactoe", "--games", str(scale * LOG_GAMES), "--seed", "1000"]
    subprocess.run([KIBITZ, *games, "--csv", "log", "--force"], capture_output=True, check=True)
    learn = "train tictactoe --method log --forks --minutes 0.001 --csv log --out net --force"
    return learn.split(), ""


def cases() -> Iterator[Case]:
    yield from map(command, ["moves", "view --seat 1", "review --seat 1"])
    yield command("solve --ms 1", nim)
    yield from (command(f"analyse --bot {bot}", seen) for bot in ["net", "expert:iterations=100"])
    yield from (command(f"{name} --bot rules --save game --from") for name in ["play", "follow"])
    yield from (request("moves", seen), request("play"), request("view", seat=1))
    yield from (
        request("state", seat=1),
        request("follow", key="from"),
        request("solve", nim, ms=1),
    )
    yield from (request(do, bot="rules") for do in ["analyse", "hint"])
    yield request("rewind", ply=1)
    yield Case("request `follow`, a line for each move", typed_lines)
    yield padded("titles and empty lists", "seed x\n", "moves:\n")
    yield padded("Russian comments", "", "# Ходы первой партии\n")
    yield padded("commas", "", "moves: ,,,,,,,,,,,,,,,,,,,,\n")
    yield Case("`train --method log --forks`, with 60 ms of teaching", log)


def seconds(job: Job) -> float:
    """Of processor time, in one run that must succeed."""
    args, stdin = job
    Path("game").unlink(missing_ok=True)
    Path("in").write_text(stdin, "utf-8")
    with Path("in").open() as source, Path("out").open("w") as out:
        process = subprocess.Popen([KIBITZ, *args], stdin=source, stdout=out, stderr=out)
        _, status, usage = os.wait4(process.pid, 0)
        process.returncode = status
    printed = Path("out").read_text("utf-8")
    if status != 0 or '"error":"' in printed:
        raise SystemExit(f"{args}: {printed[-300:]}")
    return usage.ru_utime + usage.ru_stime


def main() -> None:
    print(f"Games of {MOVES} and {10 * MOVES} moves; the ratio should be at most {MOST_RATIO}.\n")
    print("| input | ms | ms for ten times as much | ratio |\n| --- | --- | --- | --- |")
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        for name, job in cases():
            small, large = (min(map(seconds, [job(scale)] * ROUNDS)) for scale in (1, 10))
            ratio = f"{large / small:.1f}{'' if large <= MOST_RATIO * small else ' (missed)'}"
            print(f"| {name} | {small * 1e3:.1f} | {large * 1e3:.1f} | {ratio} |", flush=True)


if __name__ == "__main__":
    main()
