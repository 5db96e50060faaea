"""The win chances of nets, against the outcomes."""

import numpy as np
from test_train import train

SMALL = "first=64,second=16,third=16"


def gaps_of_a_game(engine, record, bot):
    """Each seat's outcome less its first win chance. Over all seats, the luck cancels."""
    said = {}
    while (position := engine("moves", record=record))["turn"] is not None:
        move = position["moves"][0]
        if len(position["moves"]) > 1:
            best = engine("analyse", record=record, bot=bot)["moves"][0]
            move = best["move"]
            said.setdefault(position["turn"], best["win"])
        record += f"\nmoves: {move}"
    return [position["scores"][seat - 1] - win for seat, win in said.items()]


def mean_gap(engine, game, bot):
    records = (f"game: {game}; seed: {seed}" for seed in range(40))
    return np.mean([gap for record in records for gap in gaps_of_a_game(engine, record, bot)])


def test_the_net_for_three_players_is_not_too_hopeful(engine):
    assert abs(mean_gap(engine, "durak:players=3", "net")) < 0.02


def test_training_does_not_count_on_the_other_seats_exploring(kibitz, engine):
    game = "durak:players=3"
    train(kibitz, game, "net", "--games", 8000, "--threads", 2, "--layers", SMALL)
    assert abs(mean_gap(engine, game, f"net:file={kibitz.folder / 'net'}")) < 0.02
