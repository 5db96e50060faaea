"""What the net's bidding and doubling are worth, against copies that do either by rote."""

import random
import statistics
from collections.abc import Callable

from engine import Engine
from games import deals, mean_and_error, play

Rote = Callable[[list[str]], str]  # from the legal moves to a bot or a move


def bids_by_rules(moves: list[str]) -> str:
    return "rules" if moves[0].startswith(("bid", "call", "rob")) else "net"


def never_doubles(moves: list[str]) -> str:
    return "pass" if "double" in moves else "net"


def always_doubles(moves: list[str]) -> str:
    return "double" if "double" in moves else "net"


def points_of(engine: Engine, record: str, own: int, rote: Rote, seeds: random.Random) -> float:
    def bot_for(seat: int, moves: list[str]) -> str:
        return "net" if seat == own else rote(moves)

    return play(engine, record, bot_for, seeds).points[own - 1]


def match(game: str, rote: Rote, count: int, seed: int) -> tuple[float, float]:
    """Points a game, and their standard error. The net has each seat in turn."""
    seeds = random.Random(seed)
    with Engine() as engine:
        means = [
            statistics.fmean(
                points_of(engine, record, seat + 1, rote, seeds)
                for seat in range(engine.ask("state", record=record)["seats"])
            )
            for record in deals(engine, game, count, seeds)
        ]
    return mean_and_error(means)
