"""The speed of the tree search and of playouts, beside OpenSpiel's C++ in the same run.

Prints a Markdown table. Use a quiet machine; docs/researchers/performance.md gives the method.
"""

import json
import math
import os
import random
import subprocess
import time
from collections.abc import Callable, Iterator
from functools import partial
from importlib.metadata import version
from statistics import median
from typing import Any, NamedTuple

import pyspiel

from engine import KIBITZ, Reply, run

ROUNDS = 5
ITERATIONS = 100_000
# OpenSpiel's scores run from -1 to 1 and ours from 0 to 1, so this explores as our sqrt(2) does.
PEER_C = 2 * math.sqrt(2)
PEER_MEMORY_MB = 1000
PEER_DEALS, PEER_PLAYOUTS = 200, 50
DURAK, DOUDIZHU = "durak; seed: 1000", "doudizhu:bidding=off; seed: 1000"
TIME_LIMITS_MS = (1, 10, 100, 1000)

Measure = Callable[[int], float]  # from a seed


class Row(NamedTuple):
    work: str
    measured: str
    figure: float
    target: float
    at_least: bool = True

    def __str__(self) -> str:
        met = self.figure >= self.target if self.at_least else self.figure <= self.target
        target = f"at {'least' if self.at_least else 'most'} {self.target:g}"
        figure = f"{self.figure:.3g}{'' if met else ' (missed)'}"
        return f"| {self.work} | {self.measured} | {figure} | {target} |"


def in_turn(first: Measure, second: Measure) -> tuple[float, float]:
    """The median of each. They take turns, so that the machine's moods fall on both."""
    firsts, seconds = zip(*((first(seed), second(seed)) for seed in range(ROUNDS)), strict=True)
    return median(firsts), median(seconds)


def ratio_row(work: str, first: Measure, second: Measure, target: float) -> Row:
    a, b = in_turn(first, second)
    return Row(work, f"{a:,.0f} against {b:,.0f}", a / b, target)


def analyse(game: str, bot: str, seed: int) -> Reply:
    """Asks with the mover's view, so that Kibitz has no hidden cards to warn of."""
    record = f"game: {game}"
    view = run("view", "-e", record, "--seat", run("moves", "-e", record)["turn"])["record"]
    return run("analyse", "-e", view, "--bot", bot, "--seed", seed)


def seconds_taken(game: str, bot: str, seed: int) -> float:
    return float(analyse(game, bot, seed)["seconds"])


def iteration_rate(game: str, bot: str, seed: int) -> float:
    reply = analyse(game, bot, seed)
    return float(reply["iterations"] / reply["seconds"])


def playout_rate(game: str, _seed: int) -> float:
    return float(run("bench")["playouts_per_second"][game])


def peer_bot(game: Any, iterations: int, playouts: int, seed: int) -> Any:
    evaluator = pyspiel.RandomRolloutEvaluator(playouts, seed)
    solve = verbose = False
    return pyspiel.MCTSBot(
        game, evaluator, PEER_C, iterations, PEER_MEMORY_MB, solve, seed, verbose
    )


def peer_iteration_rate(name: str, seed: int) -> float:
    game = pyspiel.load_game(name)
    bot = peer_bot(game, ITERATIONS, 1, seed)
    state = game.new_initial_state()
    start = time.perf_counter()
    bot.step(state)
    return ITERATIONS / (time.perf_counter() - start)


def peer_first_play(rng: random.Random) -> Any:
    """A Dou Dizhu deal in which the first bidder has bid 3, so that he is to lead."""
    state = pyspiel.load_game("dou_dizhu").new_initial_state()
    while state.is_chance_node():
        state.apply_action(rng.choice(state.legal_actions()))
    state.apply_action(
        next(a for a in state.legal_actions() if state.action_to_string(a) == "Bid 3")
    )
    assert not any(state.action_to_string(a).startswith("Bid") for a in state.legal_actions())
    return state


def peer_playout_rate(seed: int) -> float:
    """A search of one iteration runs a batch of playouts inside C++. Dealing is not timed."""
    rng = random.Random(seed)
    states = [peer_first_play(rng) for _ in range(PEER_DEALS)]
    bot = peer_bot(states[0].get_game(), 1, PEER_PLAYOUTS, seed)
    start = time.perf_counter()
    for state in states:
        bot.mcts_search(state)
    return PEER_DEALS * PEER_PLAYOUTS / (time.perf_counter() - start)


def against_the_peer() -> Iterator[Row]:
    for title, game, peer_game, target in (
        ("Connect Four", "connect4", "connect_four", 15),
        ("Tic-tac-toe", "tictactoe", "tic_tac_toe", 6),
    ):
        yield ratio_row(
            f"{title}, UCT iterations a second, against OpenSpiel",
            partial(iteration_rate, game, f"uct:iterations={ITERATIONS}"),
            partial(peer_iteration_rate, peer_game),
            target,
        )
    yield ratio_row(
        "Dou Dizhu, random playouts a second, against OpenSpiel",
        partial(playout_rate, "doudizhu"),
        peer_playout_rate,
        20,
    )


def node_sizes() -> Iterator[Row]:
    sizes = json.loads(subprocess.check_output([KIBITZ.parent / "bench" / "nodes"]))
    for bot, target in (("uct", 24), ("ismcts", 32)):
        yield Row(f"Bytes in a node of `{bot}`", "", sizes[bot], target, at_least=False)


def durak_search() -> Iterator[Row]:
    yield ratio_row(
        "Durak, `ismcts:playout=random` iterations a second, against bare playouts",
        partial(iteration_rate, DURAK, f"ismcts:playout=random,iterations={ITERATIONS}"),
        partial(playout_rate, "durak"),
        0.5,
    )
    yield ratio_row(
        "Durak, `ismcts` iterations a second, two threads against one",
        partial(iteration_rate, DURAK, "ismcts:ms=1000,threads=2"),
        partial(iteration_rate, DURAK, "ismcts:ms=1000,threads=1"),
        1.8,
    )


def scaling() -> Iterator[Row]:
    for title, game, bot, few in (
        ("Connect Four", "connect4", "uct", ITERATIONS),
        ("Tic-tac-toe", "tictactoe", "uct", ITERATIONS),
        ("Durak", DURAK, "ismcts", ITERATIONS // 10),
        ("Dou Dizhu", DOUDIZHU, "ismcts", ITERATIONS // 10),
    ):
        long, short = in_turn(
            partial(seconds_taken, game, f"{bot}:iterations={10 * few}"),
            partial(seconds_taken, game, f"{bot}:iterations={few}"),
        )
        work = f"{title}, `{bot}`: the time of {10 * few:,} iterations against {few:,}"
        measured = f"{1000 * long:.0f} against {1000 * short:.0f} ms"
        yield Row(work, measured, long / short, 20, at_least=False)


def time_keeping() -> Iterator[Row]:
    """The figure is the worst miss, as a share of the 10% or 2 ms that is allowed."""
    for title, game, bot in (
        ("Connect Four", "connect4", "uct"),
        ("Connect Four", "connect4", "minimax"),
        ("Durak", DURAK, "ismcts"),
        ("Durak", DURAK, "pimc"),
        ("Dou Dizhu", DOUDIZHU, "ismcts"),
        ("Dou Dizhu", DOUDIZHU, "pimc"),
    ):
        taken = {
            ms: 1000 * median(seconds_taken(game, f"{bot}:ms={ms}", seed) for seed in range(ROUNDS))
            for ms in TIME_LIMITS_MS
        }
        worst = max(abs(spent - ms) / max(ms / 10, 2) for ms, spent in taken.items())
        work = f"{title}, `{bot}:ms=` {', '.join(map(str, taken))}: the share of its leeway used"
        measured = ", ".join(f"{spent:.1f}" for spent in taken.values()) + " ms"
        yield Row(work, measured, round(worst, 2), 1, at_least=False)


def main() -> None:
    print(f"OpenSpiel {version('open-spiel')}, {os.cpu_count()} cores, the median of {ROUNDS}.\n")
    print("| work | measured | figure | target |\n| --- | --- | --- | --- |")
    for rows in (against_the_peer, node_sizes, durak_search, scaling, time_keeping):
        for row in rows():
            print(row, flush=True)


if __name__ == "__main__":
    main()
