"""Whole games through `kibitz engine`, for measures that the arena cannot take."""

import random
import statistics
from collections.abc import Callable, Iterator
from dataclasses import dataclass

from engine import Engine, Reply


@dataclass
class Choice:
    record: str  # before it, with every hand
    seat: int
    advice: Reply


@dataclass
class Game:
    choices: list[Choice]
    scores: list[float]
    points: list[float]


def deals(engine: Engine, game: str, count: int, seeds: random.Random) -> Iterator[str]:
    for _ in range(count):
        yield engine.ask("new", game=game, seed=seeds.getrandbits(32))["record"]


def play(
    engine: Engine, record: str, bot_for: Callable[[int, list[str]], str], seeds: random.Random
) -> Game:
    """`bot_for` names a seat's bot, which is shown only its view, or else one of its moves."""
    choices = []
    while (position := engine.ask("moves", record=record))["turn"] is not None:
        seat, moves = position["turn"], position["moves"]
        move = bot_for(seat, moves) if len(moves) > 1 else moves[0]
        if move not in moves:
            view = engine.ask("view", record=record, seat=seat)["record"]
            bot, seed = move, seeds.getrandbits(32)
            choices.append(
                Choice(record, seat, engine.ask("analyse", record=view, bot=bot, seed=seed))
            )
            move = choices[-1].advice["best"]
        record += f"moves: {move}\n"
    return Game(choices, position["scores"], position["points"])


def play_seats(engine: Engine, record: str, bots: list[str], seeds: random.Random) -> Game:
    return play(engine, record, lambda seat, _: bots[seat - 1], seeds)


def mean_and_error(samples: list[float]) -> tuple[float, float]:
    return statistics.fmean(samples), statistics.stdev(samples) / len(samples) ** 0.5
