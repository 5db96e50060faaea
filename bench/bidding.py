"""What the net's bidding is worth, against copies of the net that bid by `rules`."""

import random

from engine import Engine
from referee import mean_and_error

SEATS = (1, 2, 3)


def points_of(engine: Engine, record: str, seat: int, seed: int) -> float:
    while (position := engine.ask("moves", record=record))["turn"] is not None:
        turn, moves = position["turn"], position["moves"]
        bidding = moves[0].startswith(("bid", "call", "rob"))
        if len(moves) > 1:
            view = engine.ask("view", record=record, seat=turn)["record"]
            bot = "rules" if bidding and turn != seat else "net"
            moves = [engine.ask("analyse", record=view, bot=bot, seed=seed)["best"]]
        record += f"moves: {moves[0]}\n"
    return float(position["points"][seat - 1])


def match(game: str, deals: int, seed: int) -> tuple[float, float]:
    """Points a game, and their standard error. The net bids from each seat in turn."""
    seeds = random.Random(seed)
    means = []
    with Engine() as engine:
        for _ in range(deals):
            record = engine.ask("new", game=game, seed=seeds.getrandbits(32))["record"]
            games = [points_of(engine, record, seat, seeds.getrandbits(32)) for seat in SEATS]
            means.append(sum(games) / len(SEATS))
    return mean_and_error(means)
