"""Times the exact solver beside the same alpha-beta with only its table, as a Markdown table.

Each position is solved from an empty table as far as its value and one move that has it. Times
are processor time on one thread, and include opening the solver. The last two columns add up the
positions that the solver finished.
"""

import argparse
import random
import statistics
import subprocess
from collections.abc import Callable
from typing import NamedTuple

from engine import KIBITZ, Engine

HARD_PUZZLE = "game: doudizhu:players=2; hand1: RAQQJJT999844; hand2: B22AAT886633"
DURAK_PACK = [rank + suit for rank in [*"6789JQKA", "10"] for suit in "SHDC"]
DOUDIZHU_PACK = list("3456789TJQKA2" * 4 + "BR")


class Solved(NamedTuple):
    value: str
    nodes: int
    seconds: float


def hands(rng: random.Random, pack: list[str], sizes: list[int]) -> str:
    cards = iter(rng.sample(pack, sum(sizes)))
    return "; ".join(
        f"hand{seat}: " + " ".join(next(cards) for _ in range(size))
        for seat, size in enumerate(sizes, 1)
    )


def durak(spec: str, size: int) -> Callable[[random.Random], str]:
    return lambda rng: f"game: {spec}; trump: H; {hands(rng, DURAK_PACK, [size, size])}"


def doudizhu(*sizes: int) -> Callable[[random.Random], str]:
    spec = f"doudizhu:players={len(sizes)}"
    return lambda rng: f"game: {spec}; {hands(rng, DOUDIZHU_PACK, list(sizes))}"


def connect4(engine: Engine, discs: int) -> Callable[[random.Random], str]:
    """Middle games as a shallow search plays them, since random ones are mostly won at once."""

    def position(rng: random.Random) -> str:
        moves = [str(rng.randint(1, 7)) for _ in range(4)]
        while True:
            record = "game: connect4; moves: " + ", ".join(moves)
            if engine.ask("moves", record=record)["turn"] is None:
                return position(rng)
            if len(moves) == discs:
                return record
            seed = rng.randrange(1 << 30)
            reply = engine.ask("analyse", record=record, bot="uct:iterations=500", seed=seed)
            moves.append(reply["best"])

    return position


def solve(records: list[str], mode: str, ms: int) -> list[Solved]:
    command = [str(KIBITZ.parent / "bench" / "solvers"), mode, str(ms)]
    text = "".join(record + "\n" for record in records)
    output = subprocess.run(command, input=text, stdout=subprocess.PIPE, text=True, check=True)
    rows = (line.split() for line in output.stdout.splitlines())
    return [Solved(value, int(nodes), float(seconds)) for value, nodes, seconds in rows]


def describe(runs: list[Solved]) -> str:
    median = statistics.median(run.seconds for run in runs)
    nodes = statistics.median(run.nodes for run in runs)
    unknown = sum(run.value == "unknown" for run in runs)
    return f"{median * 1000:,.2f} ms, {nodes:,.0f} nodes" + (
        f" ({unknown} unsolved)" if unknown else ""
    )


def report(name: str, records: list[str], ms: int) -> None:
    full, table = solve(records, "full", ms), solve(records, "table", ms)
    for record, a, b in zip(records, full, table, strict=True):
        if a.value != b.value and "unknown" not in (a.value, b.value):
            raise SystemExit(f"the two searches disagree on {record}")
    solved = [(a, b) for a, b in zip(full, table, strict=True) if a.value != "unknown"]
    if not solved:
        raise SystemExit(f"{name}: nothing was solved; raise --ms")
    seconds = sum(a.seconds for a, _ in solved)
    ratio = sum(b.seconds for _, b in solved) / seconds
    bound = "at least " if any(b.value == "unknown" for _, b in solved) else ""
    rate = sum(a.nodes for a, _ in solved) / seconds / 1e6
    print(
        f"| {name} | {len(records)} | {describe(full)} | {describe(table)} "
        f"| {bound}{ratio:.1f} | {rate:.1f} |",
        flush=True,
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=1000)
    parser.add_argument("--ms", type=int, default=2000, help="the limit for one position")
    args = parser.parse_args()
    print(
        "| positions | count | solver, median | table only, median "
        "| times as fast, in all | million nodes a second |"
    )
    print("| --- | --- | --- | --- | --- | --- |")
    with Engine() as engine:
        sets: list[tuple[str, int, Callable[[random.Random], str]]] = [
            ("Dou Dizhu, the hard puzzle", 3, lambda _: HARD_PUZZLE),
            ("Dou Dizhu, two hands of 13", 50, doudizhu(13, 13)),
            ("Dou Dizhu, three hands of 8", 50, doudizhu(8, 8, 8)),
            ("Durak, 6 against 6", 500, durak("durak", 6)),
            ("Durak with transfers, 6 against 6", 100, durak("durak:transfer=on", 6)),
            ("Durak, 8 against 8", 30, durak("durak", 8)),
            ("Connect Four after 14 discs", 20, connect4(engine, 14)),
        ]
        for name, count, position in sets:
            rng = random.Random(args.seed)
            report(name, [position(rng) for _ in range(count)], args.ms)


if __name__ == "__main__":
    main()
