"""Ratings: the arithmetic of one game, and where many games lead."""

import math
import random

import pytest

WON = "game: tictactoe; moves: 0, 3, 1, 4, 2"
LOST = "game: tictactoe; moves: 0, 3, 1, 4, 8, 5"
LANDLORD_WINS = "game: doudizhu; hand1: 3; hand2: 4; hand3: 5; landlord: 1; turn: 1; moves: 3"
FIRST_IS_OUT = (
    "game: durak:players=3; trump: H; hand1: 6S; hand2: 7S 8C; hand3: 9C 10D; turn: 1;"
    " moves: 6S, 7S"
)


def points(engine, record, *players):
    return [it["points"] for it in engine("rate", record=record, players=players)["players"]]


def test_one_game_by_the_formula(engine):
    variance = 250**2 + 8**2
    spread = math.sqrt(variance + (400 / math.log(10)) ** 2)
    person, bot = engine("rate", record=WON, players=[{}, "novice"])["players"]
    assert person["points"] == pytest.approx(1000 + variance / spread / 2)
    assert person["deviation"] == pytest.approx(math.sqrt(variance - (variance / spread) ** 2 / 4))
    assert bot == {"points": 1000, "deviation": 0}


def test_a_rating_finds_the_strength_that_the_results_show(engine):
    rng, rating, trail = random.Random(1), {}, []
    for _ in range(400):
        record = WON if rng.random() < 0.76 else LOST  # a lead of 200
        rating = engine("rate", record=record, players=[rating, "casual"])["players"][0]
        trail.append(rating["points"])
    assert sum(trail[100:]) / 300 == pytest.approx(1400, abs=50)


def test_sides_of_different_sizes(engine):
    landlord, *peasants = points(engine, LANDLORD_WINS, {}, {}, {})
    assert landlord > 1000
    assert peasants == pytest.approx([1000 - (landlord - 1000) / 2] * 2)


def test_conduct(engine):
    out = {"conduct": "walked_out"}
    lost = points(engine, LOST, {}, {})[0]
    assert points(engine, WON, out, {})[0] == lost
    assert points(engine, "game: tictactoe; moves: 4", out, {}) == [lost, 1000]
    assert points(engine, WON, {"conduct": "assisted"}, {})[0] == 1000
    assert points(engine, LOST, {"conduct": "assisted"}, {})[0] == lost
    first, second, _ = points(engine, FIRST_IS_OUT, out, out, "novice")
    assert first > 1000 > second


@pytest.mark.bad_input
def test_bad_players_are_refused(engine):
    wrong = ["master", 7, {"point": 1}, {"points": 1e300}, {"deviation": -1}, {"conduct": "x"}]
    for players in [None, [{}], *([{}, it] for it in wrong)]:
        assert '"players"' in engine.ask("rate", record=WON, players=players)["error"]
