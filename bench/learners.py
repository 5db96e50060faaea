"""The three learners side by side at tic-tac-toe, and PUCT against plain UCT at Connect Four.

Prints Markdown, and exits with 1 if a target is missed. docs/researchers/classic.md has figures.
"""

import resource
import sys
from collections.abc import Callable
from pathlib import Path
from tempfile import TemporaryDirectory

from engine import Engine, Reply, run

SEED = 1000
DEALS, LEAST_SCORE = 5000, 0.93
SELFPLAY_GAMES, LOG_GAMES = 100_000, 50_000
PUCT_GAMES, PUCT_DEALS, ITERATIONS, LEAST_PUCT_SCORE = 50_000, 150, 800, 0.75


def losing_lines(ask: Callable[..., Reply], net: Path, seat: int) -> int:
    """The games of tic-tac-toe that a net loses in seat 1 or 2, against every way to play."""
    known: dict[tuple[frozenset[str], frozenset[str]], int] = {}

    def count(moves: list[str]) -> int:
        board = (frozenset(moves[::2]), frozenset(moves[1::2]))
        if board not in known:
            record = "game: tictactoe; moves: " + ", ".join(moves)
            now = ask("moves", record=record)
            if now["turn"] is None:
                known[board] = int(now["scores"][seat - 1] == 0)
            elif now["turn"] == seat:
                best = ask("analyse", record=record, bot=f"net:file={net}")["best"]
                known[board] = count([*moves, best])
            else:
                known[board] = sum(count([*moves, move]) for move in now["moves"])
        return known[board]

    return count([])


def cpu_seconds(*args: str | int) -> float:
    """Runs a command. Its CPU time, unlike the clock's, holds on a busy machine too."""
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    run(*args, "--seed", SEED)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def train(game: str, net: Path, *flags: str | int) -> float:
    return cpu_seconds("train", game, *flags, "--threads", 1, "--out", str(net))


def match(game: str, bot: str, other: str, deals: int) -> tuple[float, str]:
    reply = run("arena", game, bot, other, "--deals", deals, "--seed", SEED)
    return reply["score"], f"{reply['score']:.3f} ± {reply['error']:.3f}"


def compare_learners(folder: Path) -> bool:
    log = str(folder / "games.csv")
    seconds = cpu_seconds("selfplay", "tictactoe", "--games", LOG_GAMES, "--csv", log)
    print(f"A log of {LOG_GAMES:,} games takes {seconds:.2f} s.\n")
    learners: dict[str, list[str | int]] = {
        "`imitate`": ["--method", "imitate"],
        "`log`": ["--method", "log", "--csv", log],
        "`log --forks`": ["--method", "log", "--csv", log, "--forks"],
        "`selfplay`": ["--games", SELFPLAY_GAMES],
    }
    print("| method | CPU seconds | against `random` | losing lines as first | as second |")
    print("| --- | --- | --- | --- | --- |")
    met = True
    with Engine() as engine:
        for index, (name, flags) in enumerate(learners.items()):
            net = folder / f"{index}.safetensors"
            seconds = train("tictactoe", net, *flags)
            score, shown = match("tictactoe", f"net:file={net}", "random", DEALS)
            first, second = (losing_lines(engine.ask, net, seat) for seat in (1, 2))
            print(f"| {name} | {seconds:.1f} | {shown} | {first} | {second} |", flush=True)
            met &= score >= LEAST_SCORE if "--method" in flags else first + second == 0
    return met


def measure_puct(folder: Path) -> bool:
    net = folder / "connect4.safetensors"
    seconds = train("connect4", net, "--games", PUCT_GAMES)
    plain = f"uct:iterations={ITERATIONS}"
    score, shown = match("connect4", f"{plain},net={net}", plain, PUCT_DEALS)
    print(f"\nAfter {PUCT_GAMES:,} games of Connect Four ({seconds:.0f} CPU seconds), PUCT scores")
    print(f"{shown} in {2 * PUCT_DEALS} games against UCT, each with {ITERATIONS} iterations.")
    return score >= LEAST_PUCT_SCORE


def main() -> int:
    with TemporaryDirectory() as folder:
        met = [compare_learners(Path(folder)), measure_puct(Path(folder))]
    return 0 if all(met) else 1


if __name__ == "__main__":
    sys.exit(main())
