"""Plays each level against the one below it in both card games; exits 1 if a target is missed."""

import argparse
import sys
from itertools import pairwise

from engine import run

GAMES = ["durak", "doudizhu:bidding=off,spring=off"]
LADDER = ["novice", "casual", "strong", "expert:ms=200"]
LEAST_SCORE = 0.57
MOST_MS = {"novice": 5, "casual": 5, "strong": 20}


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--deals", type=int, default=3000, help="for a step between two levels")
    parser.add_argument("--expert-deals", type=int, default=300, help="0 leaves that step out")
    parser.add_argument("--seed", type=int, default=1000)
    parser.add_argument("--threads", type=int, default=1)
    args = parser.parse_args()

    missed = False
    print("| game | level | against | deals | score | ms a move | target |")
    print("| --- | --- | --- | --- | --- | --- | --- |")
    for game in GAMES:
        for lower, upper in pairwise(LADDER):
            deals = args.deals if upper in MOST_MS else args.expert_deals
            if deals == 0:
                continue
            flags = ["--deals", deals, "--seed", args.seed, "--threads", args.threads]
            match = run("arena", game, upper, lower, *flags)
            upper_ms, lower_ms = match["ms_per_move"]
            met = match["score"] >= LEAST_SCORE and lower_ms <= MOST_MS[lower]
            missed |= not met
            print(
                f"| {game} | {upper} | {lower} | {deals} "
                f"| {match['score']:.3f} ± {match['error']:.3f} "
                f"| {upper_ms:.2f}, {lower_ms:.2f} | {'met' if met else 'MISSED'} |",
                flush=True,
            )
    return int(missed)


if __name__ == "__main__":
    sys.exit(main())
