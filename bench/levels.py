"""Plays each level against the one below it, and `novice` against that of the last release.

Exits 1 if a step is too small, a level too slow, or `novice` harder than it was.
"""

import argparse
import sys
from itertools import pairwise
from typing import Any

import release
from engine import run

GAMES = ["durak", "doudizhu:bidding=off,spring=off"]
LADDER = ["novice", "casual", "strong", "expert:ms=200"]
LEAST_SCORE = 0.57
MOST_MS = {"novice": 5, "casual": 5, "strong": 20}


def report(game: str, bot: str, other: str, match: dict[str, Any], met: bool) -> bool:
    print(
        f"| {game} | {bot} | {other} | {match['deals']} "
        f"| {match['score']:.3f} ± {match['error']:.3f} "
        "| {:.2f}, {:.2f} | {} |".format(*match["ms_per_move"], "met" if met else "MISSED"),
        flush=True,
    )
    return met


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--deals", type=int, default=3000, help="for a step between two levels")
    parser.add_argument("--expert-deals", type=int, default=300, help="0 leaves that step out")
    parser.add_argument("--seed", type=int, default=1000)
    parser.add_argument("--threads", type=int, default=1)
    args = parser.parse_args()
    flags = ["--seed", args.seed, "--threads", args.threads]

    results = []
    print("| game | level | against | deals | score | ms a move | target |")
    print("| --- | --- | --- | --- | --- | --- | --- |")
    for game in GAMES:
        match = run("arena", game, "novice", release.bot("novice"), "--deals", args.deals, *flags)
        met = match["score"] <= 0.5 + 2 * match["error"]
        results.append(report(game, "novice", f"that of {release.VERSION}", match, met))
        for lower, upper in pairwise(LADDER):
            if deals := args.deals if upper in MOST_MS else args.expert_deals:
                match = run("arena", game, upper, lower, "--deals", deals, *flags)
                met = match["score"] >= LEAST_SCORE and match["ms_per_move"][1] <= MOST_MS[lower]
                results.append(report(game, upper, lower, match, met))
    return int(not all(results))


if __name__ == "__main__":
    sys.exit(main())
