"""Tunes a bot's options by SPSA: each step plays a short match between two opposite perturbations.

spsa.py durak expert:ms=10 margin=0.08:0.03 prior=16:6 --steps 500
"""

import argparse
import random

from engine import run

# Spall's exponents for how the steps and the perturbations shrink.
STEP_DECAY = 0.602
PERTURBATION_DECAY = 0.101


def spec_of(bot: str, values: dict[str, float]) -> str:
    options = ",".join(f"{name}={max(value, 0):.4f}" for name, value in values.items())
    return f"{bot}{',' if ':' in bot else ':'}{options}"


def read_option(text: str) -> tuple[str, float, float]:
    name, _, numbers = text.partition("=")
    start, size = numbers.split(":")
    return name, float(start), float(size)


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("game")
    parser.add_argument("bot")
    parser.add_argument("options", nargs="+", type=read_option, metavar="NAME=START:PERTURBATION")
    parser.add_argument("--steps", type=int, default=500)
    parser.add_argument("--deals", type=int, default=16, help="in each step")
    parser.add_argument("--rate", type=float, default=1, help="perturbations moved for a sweep")
    parser.add_argument("--seed", type=int, default=1)
    flags = parser.parse_args()
    values = {name: start for name, start, _ in flags.options}
    seeds = random.Random(flags.seed)
    for step in range(1, flags.steps + 1):
        shrink = step**-PERTURBATION_DECAY
        shifts = {name: seeds.choice((-size, size)) * shrink for name, _, size in flags.options}
        plus, minus = (
            spec_of(flags.bot, {name: values[name] + sign * shifts[name] for name in values})
            for sign in (1, -1)
        )
        match = ("--deals", flags.deals, "--seed", seeds.getrandbits(48))
        lead = 2 * run("arena", flags.game, plus, minus, *match)["relative"] - 1
        rate = flags.rate * (1 + 10 * step / flags.steps) ** -STEP_DECAY
        values = {name: max(values[name] + rate * lead * shifts[name], 0) for name in values}
        print(step, spec_of(flags.bot, values), flush=True)


if __name__ == "__main__":
    main()
