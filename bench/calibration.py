"""Whether the win chances that a bot gives come true when it plays itself."""

import random
from collections import defaultdict
from dataclasses import dataclass

from engine import Engine
from games import deals, mean_and_error, play

BINS = 10


@dataclass
class Bin:
    gap: float  # the mean outcome less the mean win chance
    error: float


def summed_up(games: list[list[float]]) -> Bin:
    """From each game's gaps. Its choices share one outcome, so the games are the samples."""
    count = sum(map(len, games))
    gap = sum(map(sum, games)) / count
    return Bin(gap, sum((sum(gaps) - gap * len(gaps)) ** 2 for gaps in games) ** 0.5 / count)


def calibrate(game: str, bot: str, games: int, seed: int) -> dict[int, Bin]:
    """The bins that some choice fell in, by their least win chance in percent."""
    gaps: dict[int, dict[int, list[float]]] = defaultdict(lambda: defaultdict(list))
    seeds = random.Random(seed)
    with Engine() as engine:
        for number, record in enumerate(deals(engine, game, games, seeds)):
            played = play(engine, record, lambda *_: bot, seeds)
            for choice in played.choices:
                win = choice.advice["moves"][0]["win"]
                least = min(int(win * BINS), BINS - 1) * 100 // BINS
                gaps[least][number].append(played.scores[choice.seat - 1] - win)
    return {least: summed_up(list(gaps[least].values())) for least in sorted(gaps)}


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
