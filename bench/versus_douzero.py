"""A duplicate match against DouZero's checkpoints, in its own environment and with its own agent.

Each side has one thread. A time is the mean over the turns with a choice, from the seat's view to
its move; Kibitz's leaves out the pipe to this script and reading the game so far from text.
"""

import argparse
import sys
import time
from pathlib import Path
from typing import Any

import torch
from douzero.evaluation.deep_agent import DeepAgent

import referee
from engine import KibitzError


class Timed:
    """One of DouZero's agents, with the seconds that each of its choices took."""

    def __init__(self, role: str, checkpoint: Path) -> None:
        self.agent = DeepAgent(role, checkpoint)
        self.seconds: list[float] = []

    def act(self, infoset: Any) -> referee.Cards:
        start = time.perf_counter()
        cards: referee.Cards = self.agent.act(infoset)
        if len(infoset.legal_actions) > 1:
            self.seconds.append(time.perf_counter() - start)
        return cards

    def is_trained(self) -> bool:
        """PyTorch starts a layer's weights within ±1/√inputs, and training soon leaves that."""
        layers = [part for part in self.agent.model.modules() if isinstance(part, torch.nn.Linear)]
        return any(layer.weight.abs().max() > 1.001 * layer.in_features**-0.5 for layer in layers)


def load(folder: Path, role: str) -> Timed:
    checkpoint = folder / f"{role}.ckpt"
    if not checkpoint.is_file():
        sys.exit(f"There is no {checkpoint}. Name a folder such as baselines/douzero_WP.")
    try:
        return Timed(role, checkpoint)
    except Exception as error:  # unpickling may raise anything
        sys.exit(f"{checkpoint} is not a checkpoint of DouZero's {role}: {error}")


def report(bot: str, result: referee.Result, agents: dict[str, Timed]) -> None:
    untrained = [role for role, agent in agents.items() if not agent.is_trained()]
    if untrained:
        print(f"No strength is given, since these weights are untrained: {', '.join(untrained)}.")
    else:
        print("`{}` against DouZero: WP {:.3f} ± {:.3f}".format(bot, *result.wp), end=", ")
        print("ADP {:+.2f} ± {:.2f}".format(*result.adp))
    seconds = [each for agent in agents.values() for each in agent.seconds]
    ours, theirs = result.seconds, sum(seconds) / len(seconds)
    print(f"ms a move: `{bot}` {1000 * ours:.3g}, DouZero {1000 * theirs:.3g}", end=" ")
    print(f"({theirs / ours:.3g} times as long)")
    print(f"Turns at which the two read the rules differently: {result.disputes}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("weights", type=Path, help="the folder of landlord.ckpt and the other two")
    parser.add_argument("--bot", default="net")
    parser.add_argument("--deals", type=int, default=2000)
    parser.add_argument("--seed", type=int, default=1000)
    args = parser.parse_args()
    if args.deals < 2:
        parser.error("a standard error needs at least 2 deals")
    torch.set_num_threads(1)
    agents = {role: load(args.weights.expanduser(), role) for role in referee.ROLES}
    print(f"Playing {args.deals} deals from both sides.", flush=True)
    try:
        report(args.bot, referee.match(args.bot, agents.__getitem__, args.deals, args.seed), agents)
    except KibitzError as error:
        sys.exit(str(error))


if __name__ == "__main__":
    main()
