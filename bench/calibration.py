"""Whether the win chances that a bot gives come true when it plays itself."""

import random
from dataclasses import dataclass

from engine import Engine
from games import deals, mean_and_error, play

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


def landlord_gap(game: str, bot: str, games: int, seed: int) -> tuple[float, float]:
    """The share of games that the landlord wins, less his win chance before his first lead."""
    seeds, gaps = random.Random(seed), []
    with Engine() as engine:
        for record in deals(engine, game, games, seeds):
            played = play(engine, record, lambda *_: bot, seeds)
            for choice in played.choices:
                if "pass" not in engine.ask("moves", record=choice.record)["moves"]:
                    gaps.append(played.scores[choice.seat - 1] - choice.advice["moves"][0]["win"])
                    break
    return mean_and_error(gaps)
