"""The facts with which `state` explains a result, and a game that is given up."""

import random

import pytest

MODES = ["", "bidding=rob,double=super,show=on", "double=redouble,cap=8", "duel=on,double=on"]


@pytest.mark.parametrize("options", MODES)
def test_the_points_are_the_base_times_the_multiple(engine, options):
    chance = random.Random(1)
    robbed = 0
    for seed in range(8):
        record = f"game: doudizhu{options and ':'}{options}; seed: {seed}"
        while moves := engine("moves", record=record)["moves"]:
            record = engine("play", record=record, move=chance.choice(moves))["record"]
        end = engine("state", record=record)
        robbed += end["robs"]
        assert end["robs"] == [made["move"] for made in end["history"]].count("rob")
        if end["landlord"] is None:
            continue
        multiples, points = end["multiples"][:], end["points"][:]
        assert multiples.pop(end["landlord"] - 1) == sum(multiples)
        del points[end["landlord"] - 1]
        owed = [min(end["base"] * multiple, end["cap"] or 10**9) for multiple in multiples]
        assert list(map(abs, points)) == owed
    assert bool(robbed) == ("rob" in options or "duel" in options)


@pytest.mark.parametrize(
    ("record", "seat", "scores", "points"),
    [
        ("game: nim", 2, [1, 0], [1, -1]),
        ("game: durak:players=3; seed: 1", 1, [0, 1, 1], [-1, 1, 1]),
        ("game: durak:players=4,teams=on; seed: 1", 2, [1, 0, 1, 0], [1, -1, 1, -1]),
        ("game: doudizhu; seed: 1; moves: bid 2", 2, [1, 0, 1], [0, 0, 0]),
        ("game: doudizhu; seed: 1; moves: bid 3", 1, [0, 1, 1], [-6, 3, 3]),
        ("game: doudizhu; seed: 1; moves: bid 3", 3, [1, 0, 0], [6, -3, -3]),
    ],
)
def test_the_side_that_gives_up_loses_what_is_at_stake(engine, record, seat, scores, points):
    end = engine("state", record=record, seat=seat, resigned=seat)
    assert (end["scores"], end["points"], end["resigned"]) == (scores, points, seat)
    assert (end["turn"], end["actors"], end["moves"], end["choices"]) == (None, [], [], [])


def test_a_finished_game_cannot_be_given_up(engine):
    record = "game: nim:heaps=1; moves: 1-1"
    assert engine("state", record=record, resigned=1) == engine("state", record=record)
    assert "error" in engine.ask("state", record=record, resigned=3)
