"""How a peasant plays beside a partner who is not a copy of itself."""

import random

from engine import Engine
from games import deals, mean_and_error, play_seats

LANDLORD = "net:goal=win"


def match(game: str, bot: str, partner: str, count: int, seed: int) -> tuple[float, float]:
    """The peasants' share of wins, and its error. `bot` takes each of their seats in turn."""
    dealer, seeds = random.Random(seed), random.Random(f"bots {seed}")
    tables = [[LANDLORD, bot, partner], [LANDLORD, partner, bot]]
    with Engine() as engine:
        wins = [
            sum(play_seats(engine, record, bots, seeds).scores[1] for bots in tables) / len(tables)
            for record in deals(engine, game, count, dealer)
        ]
    return mean_and_error(wins)
