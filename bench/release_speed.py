"""Rollouts and training games a second: against the last release, and on two threads."""

import json
import random
import shutil
import statistics
import subprocess
import tempfile
from collections.abc import Callable
from functools import partial
from pathlib import Path

import release
from engine import KIBITZ, ROOT, Engine
from games import deals, play

GAMES = {"durak": "durak-two", "doudizhu:bidding=off": "doudizhu"}
ROUNDS = 3
POSITIONS = 20
TRAINING_GAMES = 4096

Speed = Callable[[Path, int], float]  # of a program, on so many threads


def positions(game: str) -> list[str]:
    """Views from the first two thirds of games, where rollouts do the work."""
    seeds, views = random.Random(1), []
    with Engine() as engine:
        for record in deals(engine, game, POSITIONS, seeds):
            choices = play(engine, record, lambda *_: "net", seeds).choices
            choice = seeds.choice(choices[: 1 + len(choices) * 2 // 3])
            views.append(engine.ask("view", record=choice.record, seat=choice.seat)["record"])
    return views


def rollouts(views: list[str], program: Path, threads: int) -> float:
    """Plain ones, as in the release: with no weighing of several deals, and no branches."""
    plain = ",proposals=0,branch_from=1000000" if program == KIBITZ else ""
    bot = f"expert:iterations=2000,threads={threads}{plain}"
    requests = (json.dumps({"do": "analyse", "record": view, "bot": bot}) for view in views)
    output = subprocess.check_output([program, "engine"], input="\n".join(requests), text=True)
    replies = [json.loads(line) for line in output.splitlines()]
    return float(sum(it["iterations"] for it in replies) / sum(it["seconds"] for it in replies))


def training(game: str, program: Path, threads: int) -> float:
    """Each goes on from its own shipped net, whatever its widths."""
    nets = (ROOT if program == KIBITZ else release.FOLDER) / "nets"
    with tempfile.TemporaryDirectory() as folder:
        net = shutil.copy(nets / f"{GAMES[game]}.safetensors", folder)
        flags = f"--games {TRAINING_GAMES} --threads {threads} --rate 0.0005 --resume --json"
        command = [str(program), "train", game, *flags.split(), "--out", net]
        reply = json.loads(subprocess.check_output(command, stderr=subprocess.DEVNULL))
    return float(reply["games"] / reply["seconds"])


def row(name: str, speed: Speed) -> str:
    runs = [(release.program(), 1), (KIBITZ, 1), (KIBITZ, 2)]
    rounds = [[speed(*run) for run in runs] for _ in range(ROUNDS)]
    old, new, two = (statistics.median(column) for column in zip(*rounds, strict=True))
    return f"| {name} | {new:,.0f} | {new / old:.2f} | {two / new:.2f} |"


def main() -> None:
    print(f"| work | a second | against {release.VERSION} | two threads against one |")
    print("| --- | --- | --- | --- |")
    for game in GAMES:
        print(row(f"`{game}`, rollouts", partial(rollouts, positions(game))), flush=True)
        print(row(f"`{game}`, training games", partial(training, game)), flush=True)


if __name__ == "__main__":
    main()
