"""Whether the win chances that a bot gives come true when it plays itself."""

import random
from dataclasses import dataclass

from engine import Engine
from games import deals, play

BINS = 10


@dataclass
class Bin:
    count: int = 0
    said: float = 0
    happened: float = 0

    def gap(self) -> float:
        return (self.happened - self.said) / self.count if self.count else 0


def calibrate(game: str, bot: str, games: int, seed: int) -> list[Bin]:
    bins = [Bin() for _ in range(BINS)]
    seeds = random.Random(seed)
    with Engine() as engine:
        for record in deals(engine, game, games, seeds):
            played = play(engine, record, lambda *_: bot, seeds)
            for choice in played.choices:
                win = choice.advice["moves"][0]["win"]
                own = bins[min(int(win * BINS), BINS - 1)]
                own.count += 1
                own.said += win
                own.happened += played.scores[choice.seat - 1]
    return bins
