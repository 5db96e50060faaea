"""Trains a small Durak agent, with NumPy alone, in games against Kibitz's `rules` bot.

The agent plays its own moves, and learns to make those that the `net` bot advises in the positions
that it reaches. That method is known as DAgger.

Try it: pip install '.[numpy]'; python examples/train_agent.py
"""

import argparse

import numpy as np
from numpy.typing import NDArray

from kibitz.env import Batch, Step, action_features

GAME, GAMES_AT_ONCE, HIDDEN, RATE = "durak", 256, 128, 3e-3
Floats = NDArray[np.float32]


class Agent:
    """One hidden layer gives a weight to each feature of an action. Their sum is its log odds."""

    def __init__(self, bits: int, rng: np.random.Generator) -> None:
        self.features = action_features(GAME).astype(np.float32)
        self.first = rng.standard_normal((bits, HIDDEN), np.float32) / bits**0.5
        self.second = np.zeros((HIDDEN, self.features.shape[1]), np.float32)
        self.squares = [np.zeros_like(self.first), np.zeros_like(self.second)]
        self.rng, self.updates = rng, 0

    def act_and_learn(self, step: Step) -> NDArray[np.int32]:
        starts, counts = step.offsets[:-1], np.diff(step.offsets)
        game = np.repeat(np.arange(len(counts)), counts)  # of each legal action
        seen, legal = step.observations.astype(np.float32), self.features[step.actions]
        hidden = np.maximum(seen @ self.first, 0)
        logits = ((hidden @ self.second)[game] * legal).sum(axis=1)
        odds = np.exp(logits - np.maximum.reduceat(logits, starts)[game])
        chances = odds / np.add.reduceat(odds, starts)[game]

        # The gradient of the cross-entropy with the teacher's move.
        assert step.advice is not None
        misses = chances - (step.actions == step.advice[game])
        at_output = np.add.reduceat(misses[:, None] * legal, starts)
        at_hidden = at_output @ self.second.T * (hidden > 0)
        self.descend(seen.T @ at_hidden, hidden.T @ at_output)

        # The likeliest action in each game; the noise only breaks ties.
        ranked = np.lexsort((-chances + 1e-6 * self.rng.random(len(game)), game))
        return step.actions[ranked[starts]]

    def descend(self, *gradients: Floats) -> None:
        """RMSProp."""
        self.updates += 1
        layers = self.first, self.second
        for weights, square, gradient in zip(layers, self.squares, gradients, strict=True):
            square += (gradient**2 - square) / min(self.updates, 100)
            weights -= RATE * gradient / (np.sqrt(square) + 1e-3)


def main() -> None:
    parser = argparse.ArgumentParser(description="Trains a small Durak agent against Kibitz.")
    parser.add_argument("--rounds", type=int, default=10)
    parser.add_argument("--steps", type=int, default=300, help="in each round")
    options = parser.parse_args()

    batch = Batch(GAME, GAMES_AT_ONCE, seed=1, opponents="rules", teacher="net")
    step = batch.observe()
    agent = Agent(step.observations.shape[1], np.random.default_rng(1))
    print("round  games  score")
    for number in range(1, options.rounds + 1):
        scores: list[float] = []
        for _ in range(options.steps):
            step = batch.step(agent.act_and_learn(step))
            scores += step.scores[step.done, 0].tolist()
        print(f"{number:5}  {len(scores):5}  {np.mean(scores):.3f}", flush=True)


if __name__ == "__main__":
    main()
