"""Fits the correction of `expert`'s win chances to a net's self-play, and stores it in the net."""

import argparse
import random
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
from safetensors import safe_open
from safetensors.numpy import load_file, save_file

from engine import Engine
from games import deals, play

NEWTON_STEPS = 20


def outcomes(game: str, bot: str, games: int, seed: int) -> list[tuple[float, float]]:
    """What rollouts said of each move that was made, and how the game ended for its seat."""
    seeds, pairs = random.Random(seed), []
    with Engine() as engine:
        for record in deals(engine, game, games, seeds):
            played = play(engine, record, lambda *_: bot, seeds)
            made = [(choice.advice["moves"][0], choice.seat) for choice in played.choices]
            if any(played.scores):
                pairs += [(it["win"], played.scores[seat - 1]) for it, seat in made if it["error"]]
    return pairs


def fit(pairs: list[tuple[float, float]]) -> tuple[float, float]:
    """The slope and bias of a logistic regression on the logits."""
    said, happened = np.array(pairs).T
    said = said.clip(1e-3, 1 - 1e-3)
    inputs = np.stack([np.log(said / (1 - said)), np.ones_like(said)], axis=1)
    weights = np.array([1.0, 0.0])
    for _ in range(NEWTON_STEPS):
        chances = 1 / (1 + np.exp(-inputs @ weights))
        curvature = inputs.T @ (inputs * (chances * (1 - chances))[:, None])
        weights += np.linalg.solve(curvature, inputs.T @ (happened - chances))
    return float(weights[0]), float(weights[1])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("specs", metavar="game", nargs="+")
    parser.add_argument("net", type=Path, help="changed in place")
    parser.add_argument("--games", type=int, default=1000, help="of each")
    parser.add_argument("--ms", type=int, default=5)
    parser.add_argument("--seed", type=int, default=1)
    flags = parser.parse_args()
    tensors = load_file(flags.net)
    with safe_open(flags.net, "np") as file:
        notes = {key: value for key, value in file.metadata().items() if key != "calibration"}
    with TemporaryDirectory(dir=flags.net.parent) as folder:
        copy = Path(folder).resolve() / "net"
        save_file(tensors, copy, notes)
        bot = f"expert:ms={flags.ms},threads=1,file={copy}"
        games = (outcomes(game, bot, flags.games, flags.seed) for game in flags.specs)
        slope, bias = fit([pair for pairs in games for pair in pairs])
        notes["calibration"] = f"logit:slope={slope:.3f},bias={bias:.3f}"
        save_file(tensors, copy, notes)
        copy.chmod(flags.net.stat().st_mode)
        copy.replace(flags.net)
    print(notes["calibration"])


if __name__ == "__main__":
    main()
