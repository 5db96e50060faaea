"""Two ranks beside one rank and beside two threads, on this machine; exits 1 if a target is missed.

It needs two idle cores, and what `make bench-mpi` builds.
"""

import argparse
import json
import os
import re
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import NamedTuple

from engine import KIBITZ, ROOT, Reply

PROGRAM = f"{KIBITZ.resolve()}-mpi"
# Open MPI on one machine: messages go through shared memory, and nothing leaves the loopback.
LOCAL = {
    "OMPI_ALLOW_RUN_AS_ROOT": "1",
    "OMPI_ALLOW_RUN_AS_ROOT_CONFIRM": "1",
    "OMPI_MCA_rmaps_base_oversubscribe": "1",
    "OMPI_MCA_plm": "isolated",
    "OMPI_MCA_pml": "ob1,monitoring",
    "OMPI_MCA_btl": "self,vader",
    "OMPI_MCA_oob_tcp_if_include": "lo",
    "LD_PRELOAD": str(ROOT / "build" / "loopback.so"),  # or mpirun listens on every interface
    "HWLOC_COMPONENTS": "-gl",  # which would look for X displays
}
NETS = {"durak": "durak-two", "doudizhu": "doudizhu"}
LEAST_GAIN = 1.7
BATCH = 64  # games in a step, on up to four threads in all
LAYOUTS = ONE, RANKS, THREADS = (1, 1), (2, 1), (1, 2)  # ranks, and the threads of each


class Run(NamedTuple):
    rate: float  # games a second
    result: object  # what must not depend on the layout


def launch(layout: tuple[int, int], *args: object, options: tuple[str, ...] = ()) -> Reply:
    ranks, threads = layout
    binding = "core" if ranks > 1 and len(os.sched_getaffinity(0)) >= ranks else "none"
    command = ["mpirun", "-n", ranks, "--bind-to", binding, *options, PROGRAM, *args]
    command += ["--threads", threads, "--seed", 1000, "--json"]
    output = subprocess.check_output([str(word) for word in command], env=os.environ | LOCAL)
    reply: Reply = json.loads(output)
    return reply


def train(game: str, games: int, layout: tuple[int, int], *options: str) -> Run:
    """Goes on from the shipped net, whose games cost what those of a long run do."""
    with tempfile.TemporaryDirectory() as folder:
        net = Path(folder, "net")
        shutil.copy(ROOT / "nets" / f"{NETS[game]}.safetensors", net)
        flags = ("--out", net, "--resume", "--games", games)
        reply = launch(layout, "train", game, *flags, options=options)
        data = net.read_bytes()
    weights = data[8 + int.from_bytes(data[:8], "little") :]
    return Run(reply["games"] / reply["seconds"], weights)


def arena(game: str, games: int, layout: tuple[int, int]) -> Run:
    """The time includes the launch."""
    start = time.perf_counter()
    reply = launch(layout, "arena", game, "net", "net", "--deals", games // 2)
    del reply["ms_per_move"]
    return Run(reply["games"] / (time.perf_counter() - start), reply)


def traffic(game: str, steps: int) -> tuple[int, int]:
    """The bytes and messages that rank 0 of two sends in a run, as Open MPI counts them."""
    with tempfile.TemporaryDirectory() as folder:
        settings = {"enable": "1", "enable_output": "3", "filename": f"{folder}/sent"}
        options = [x for k, v in settings.items() for x in ("--mca", f"pml_monitoring_{k}", v)]
        train(game, steps * BATCH, RANKS, *options)
        text = Path(folder, "sent.0.prof").read_text()
    (sent,) = re.findall(r"^E\s+0\s+1\s+(\d+) bytes\s+(\d+) msgs", text, re.MULTILINE)
    return int(sent[0]), int(sent[1])


def compare(name: str, rounds: list[list[Run]], alike: list[tuple[int, int]]) -> bool:
    """Prints a row. Each round has a run for each layout."""
    one, ranks, threads = (
        statistics.median(run.rate for run in runs) for runs in zip(*rounds, strict=True)
    )
    results = [runs[LAYOUTS.index(layout)].result for runs in rounds for layout in alike]
    same = all(result == results[0] for result in results)
    print(
        f"| {name} | {one:,.0f} | {ranks:,.0f} | {threads:,.0f} | {ranks / one:.2f} "
        f"| {'yes' if same else 'NO'} |",
        flush=True,
    )
    return same and ranks >= LEAST_GAIN * one


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=20000, help="in a run; a match has 3 times")
    parser.add_argument("--rounds", type=int, default=3, help="of which the median counts")
    args = parser.parse_args()

    met = True
    steps = {}
    print("| games a second | 1 rank | 2 ranks | 2 threads | 2 ranks / 1 | as 2 threads, exactly |")
    print("| --- | --- | --- | --- | --- | --- |")
    for game in NETS:
        rounds = [[train(game, args.games, x) for x in LAYOUTS] for _ in range(args.rounds)]
        met &= compare(f"train {game}", rounds, [RANKS, THREADS])
        steps[game] = [1000 * BATCH / statistics.median(r[i].rate for r in rounds) for i in (0, 1)]
        rounds = [[arena(game, 3 * args.games, x) for x in LAYOUTS] for _ in range(args.rounds)]
        met &= compare(f"arena {game}", rounds, list(LAYOUTS))

    print(
        f"\n| a step of {BATCH} games | ms, 1 rank | ms, 2 ranks | bytes a rank sends | messages |"
    )
    print("| --- | --- | --- | --- | --- |")
    for game, (one, two) in steps.items():
        size, messages = (b - a for a, b in zip(traffic(game, 1), traffic(game, 2), strict=True))
        print(f"| {game} | {one:.1f} | {two:.1f} | {size:,} | {messages} |")
    return 0 if met else 1


if __name__ == "__main__":
    sys.exit(main())
