"""A bot's mean loss on late Durak positions whose moves have exact values.

A move's value is the solver's mean over all the deals that fit the mover's view. Only positions
in which the moves differ are kept.
"""

import argparse
import json
import random
from collections.abc import Iterator

from engine import ROOT, Engine
from games import deals, mean_and_error, play

SUITE = ROOT / "bench" / "late_positions.jsonl"
MOST_IN_DECK = 3
SOLVER = "expert:ms=300,threads=1,styles=off,deals_share=1,solver_share=1"
LEAST_SPREAD = 0.05


def make(engine: Engine, seeds: random.Random) -> Iterator[str]:
    """At most one position from each game of `net` against itself, as a line of the suite."""
    for record in deals(engine, "durak", 1 << 30, seeds):
        choices = play(engine, record, lambda *_: "net", seeds).choices
        decks = {it.record: engine.ask("state", record=it.record)["deck_size"] for it in choices}
        late = [record for record, deck in decks.items() if deck <= MOST_IN_DECK][:6]
        if not late:
            continue
        reply = engine.ask("analyse", record=seeds.choice(late), bot=SOLVER, seed=0)
        values = {move["move"]: round(move["win"], 3) for move in reply["moves"]}
        solved = all(move["error"] == 0 for move in reply["moves"])
        if solved and max(values.values()) - min(values.values()) >= LEAST_SPREAD:
            yield json.dumps({"record": reply["position"], "values": values})


def losses(engine: Engine, bot: str) -> Iterator[float]:
    for seed, line in enumerate(SUITE.read_text().splitlines()):
        case = json.loads(line)
        best = engine.ask("analyse", record=case["record"], bot=bot, seed=seed)["best"]
        yield max(case["values"].values()) - case["values"][best]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("bots", nargs="*")
    parser.add_argument("--make", type=int, metavar="N", help="write a new suite of N positions")
    flags = parser.parse_args()
    with Engine() as engine:
        if flags.make:
            cases = make(engine, random.Random(1))
            SUITE.write_text("".join(next(cases) + "\n" for _ in range(flags.make)))
        for bot in flags.bots:
            print("{}: {:.4f} ± {:.4f}".format(bot, *mean_and_error(list(losses(engine, bot)))))


if __name__ == "__main__":
    main()
