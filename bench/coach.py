"""Measures `review`: its time for a whole game, its marks on the expert's own moves, how many
planted moves it catches, and how many marks it explains. Prints a Markdown table, and exits with 1
if a target is missed."""

import argparse
import itertools
import os
import random
import sys
import time
from dataclasses import dataclass, field

from engine import Engine, Reply, run

GAMES = ["durak", "doudizhu", "doudizhu:bidding=off,open=on", "connect4"]
MOST_SECONDS, MOST_MARKED, LEAST_CAUGHT = 10, 0.02, 0.95
SOLVE_MS = 200  # a win that takes longer to prove is not planted on
CARELESS = 0.3  # the share of random moves in games that are played for planting
DEALS_A_PLANT = 50  # after so many for each, the search for plants gives up
NO_HURRY = 600_000  # ms
BARE_REMARKS = {"adds_up", "wins", "loses", "had_win", "throws_win", "allows_win", "gives_draw"}


def children_cpu() -> float:
    times = os.times()
    return times.children_user + times.children_system


@dataclass
class Tally:
    cpu: bool
    seconds: list[float] = field(default_factory=list)
    own: int = 0
    own_marked: int = 0
    planted: int = 0
    caught: int = 0
    marked: int = 0
    shown: int = 0  # with words, and with a line that replays
    specific: int = 0  # with more to say than that the game is won or lost

    def review(self, engine: Engine, record: str, seat: int, seed: int) -> list[Reply]:
        """The seat's choices, judged from a record that shows its hand alone."""
        view = engine.ask("view", record=record, seat=seat)["record"]
        clock, limit = (children_cpu, ["--ms", NO_HURRY]) if self.cpu else (time.perf_counter, [])
        start = clock()
        reply = run("review", "-e", view, "--seat", seat, "--seed", seed, *map(str, limit))
        self.seconds.append(clock() - start)
        choices: list[Reply] = reply["moves"]
        for choice in choices:
            if choice["mark"]:
                self.marked += 1
                self.shown += is_shown(engine, choice)
                self.specific += any(it["kind"] not in BARE_REMARKS for it in choice["why"])
        return choices

    def meets_targets(self) -> bool:
        return (
            max(self.seconds) < MOST_SECONDS
            and self.own_marked < MOST_MARKED * self.own
            and self.caught >= LEAST_CAUGHT * self.planted
            and self.shown == self.marked
        )


def is_shown(engine: Engine, choice: Reply) -> bool:
    """A line that does not replay ends the benchmark with the engine's error."""
    shown = choice["shown"]
    if not shown or not choice["why"]:
        return False
    for line in shown["line"], shown["better"]:
        record = shown["record"]
        for move in line:
            record = engine.ask("play", record=record, move=move)["record"]
    return bool(shown["line"][0].endswith(choice["move"]))


def play_out(
    engine: Engine, record: str, bot: str, rng: random.Random, careless: float
) -> list[str]:
    """The record as it stands now and after each move to the end."""
    records = [record]
    while moves := engine.ask("moves", record=records[-1])["moves"]:
        if len(moves) == 1 or rng.random() < careless:
            move = rng.choice(moves)
        else:
            move = engine.ask("analyse", record=records[-1], bot=bot, seed=rng.getrandbits(32))[
                "best"
            ]
        records.append(engine.ask("play", record=records[-1], move=move)["record"])
    return records


def review_expert(engine: Engine, game: str, bot: str, seed: int, tally: Tally) -> None:
    start = engine.ask("new", game=game, seed=seed)["record"]
    record = play_out(engine, start, bot, random.Random(seed), 0)[-1]
    for seat in range(1, engine.ask("state", record=record)["seats"] + 1):
        choices = tally.review(engine, record, seat, seed)
        tally.own += len(choices)
        tally.own_marked += sum(choice["mark"] is not None for choice in choices)


def losing_moves(engine: Engine, game: str, record: str) -> list[str]:
    """If the mover's view proves a win, the moves that lose with all cards open."""
    state = engine.ask("state", record=record)
    if state.get("deck_size") or state.get("landlord", 1) is None:
        return []
    # Only in closed Dou Dizhu does the solver see more than the mover does.
    if game == "doudizhu" and engine.ask("hint", record=record, bot="rules")["value"] != "win":
        return []
    solved = engine.ask("solve", record=record, ms=SOLVE_MS)
    losing = [row["move"] for row in solved["moves"] if row["value"] == "loss"]
    return losing if solved["value"] == "win" else []


def review_plant(engine: Engine, game: str, seed: int, tally: Tally) -> None:
    rng = random.Random(seed)
    start = engine.ask("new", game=game, seed=seed)["record"]
    records = play_out(engine, start, "rules", rng, CARELESS)[:-1]
    for made in rng.sample(range(len(records)), len(records)):
        if losing := losing_moves(engine, game, records[made]):
            seat = engine.ask("moves", record=records[made])["turn"]
            record = engine.ask("play", record=records[made], move=rng.choice(losing))["record"]
            record = play_out(engine, record, "rules", rng, CARELESS)[-1]
            choices = tally.review(engine, record, seat, seed)
            tally.planted += 1
            tally.caught += any(row["ply"] == made + 1 and row["mark"] for row in choices)
            return


def measure(engine: Engine, game: str, args: argparse.Namespace) -> Tally:
    tally = Tally(args.cpu)
    seeds = itertools.count(args.seed)
    for seed in itertools.islice(seeds, args.games):
        review_expert(engine, game, args.bot, seed, tally)
    for seed in itertools.islice(seeds, args.plants * DEALS_A_PLANT):
        if tally.planted < args.plants:
            review_plant(engine, game, seed, tally)
    return tally


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("specs", nargs="*", default=GAMES, metavar="GAME")
    parser.add_argument("--games", type=int, default=20, help="of the expert against itself")
    parser.add_argument("--plants", type=int, default=60, help="planted moves, one to a game")
    parser.add_argument("--bot", default="expert", help="the expert's spec")
    parser.add_argument(
        "--cpu",
        action="store_true",
        help="for a busy machine: set no time limit, and count the CPU time of all threads",
    )
    parser.add_argument("--seed", type=int, default=1000)
    args = parser.parse_args()
    if args.games < 1:
        parser.error("--games must be at least 1")
    print(
        f"| game | {'CPU ' * args.cpu}seconds: mean, longest | own moves marked"
        " | planted moves marked | marks with words and a line | with a specific cause |"
    )
    print("| --- | --- | --- | --- | --- | --- |")
    met = True
    with Engine() as engine:
        for game in args.specs:
            tally = measure(engine, game, args)
            met &= tally.meets_targets()
            print(
                f"| `{game}` | {sum(tally.seconds) / len(tally.seconds):.1f},"
                f" {max(tally.seconds):.1f} | {tally.own_marked} of {tally.own}"
                f" | {tally.caught} of {tally.planted} | {tally.shown} of {tally.marked}"
                f" | {tally.specific} |",
                flush=True,
            )
    return 0 if met else 1


if __name__ == "__main__":
    sys.exit(main())
