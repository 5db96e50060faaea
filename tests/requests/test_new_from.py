"""`new` with `from`: a record with its unseen cards dealt."""

import pytest

GAMES = ["durak:players=3,order=free", "doudizhu:wild=on", "doudizhu:duel=on", "rps"]


@pytest.mark.parametrize("game", GAMES)
def test_a_view_becomes_a_whole_game_that_looks_the_same_to_its_seat(engine, game):
    record = engine("new", game=game, seed=3)["record"]
    for ply in range(25):
        if not (turn := engine("moves", record=record)["turn"]):
            break
        assert engine("new", **{"from": record})["record"] == record
        view = engine("view", record=record, seat=turn)["record"]
        whole = engine("new", **{"from": view}, seed=ply)["record"]
        assert "?" not in whole
        assert engine("view", record=whole, seat=turn)["record"] == view
        move = engine("analyse", record=record, bot="random", seed=1)["best"]
        record = engine("play", record=record, move=move)["record"]


def test_the_seed_decides_the_unseen_cards(engine):
    view = engine("view", record="game: durak; seed: 7", seat=1)["record"]
    one, same, other = (engine("new", **{"from": view}, seed=n)["record"] for n in (1, 1, 2))
    assert one == same != other
