"""What the net's bidding is worth, against copies of the net that bid by `rules`."""

import random

from engine import Engine
from games import deals, mean_and_error, play

SEATS = (1, 2, 3)


def points_of(engine: Engine, record: str, own: int, seeds: random.Random) -> float:
    def bot_for(seat: int, moves: list[str]) -> str:
        return "rules" if seat != own and moves[0].startswith(("bid", "call", "rob")) else "net"

    return play(engine, record, bot_for, seeds).points[own - 1]


def match(game: str, count: int, seed: int) -> tuple[float, float]:
    """Points a game, and their standard error. The net bids from each seat in turn."""
    seeds = random.Random(seed)
    with Engine() as engine:
        means = [
            sum(points_of(engine, record, seat, seeds) for seat in SEATS) / len(SEATS)
            for record in deals(engine, game, count, seeds)
        ]
    return mean_and_error(means)
