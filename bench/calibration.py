"""Whether the win chances that a bot gives come true when it plays itself."""

import random
from dataclasses import dataclass

from engine import Engine

BINS = 10


@dataclass
class Bin:
    count: int = 0
    said: float = 0
    happened: float = 0

    def gap(self) -> float:
        return (self.happened - self.said) / self.count if self.count else 0


def self_play(
    engine: Engine, game: str, bot: str, seeds: random.Random
) -> list[tuple[float, float]]:
    """For each choice in one game, the mover's win chance and the score that he ended with."""
    record = engine.ask("new", game=game, seed=seeds.getrandbits(32))["record"]
    said: list[tuple[int, float]] = []
    while (position := engine.ask("moves", record=record))["turn"] is not None:
        move = position["moves"][0]
        if len(position["moves"]) > 1:
            view = engine.ask("view", record=record, seat=position["turn"])["record"]
            advice = engine.ask("analyse", record=view, bot=bot, seed=seeds.getrandbits(32))
            move = advice["best"]
            said.append((position["turn"], advice["moves"][0]["win"]))
        record += f"moves: {move}\n"
    return [(win, position["scores"][seat - 1]) for seat, win in said]


def calibrate(game: str, bot: str, games: int, seed: int) -> list[Bin]:
    bins = [Bin() for _ in range(BINS)]
    seeds = random.Random(seed)
    with Engine() as engine:
        for _ in range(games):
            for win, score in self_play(engine, game, bot, seeds):
                own = bins[min(int(win * BINS), BINS - 1)]
                own.count += 1
                own.said += win
                own.happened += score
    return bins
