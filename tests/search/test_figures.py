"""Win chances, their errors and card odds, where the right value is known."""

import statistics

import pytest

LOST = "game: doudizhu; hand1: ?1; hand2: 4678; hand3: ?4; table: BR; owner: 1"
TWO_DEALS = """game: durak; hand1: 7D 9S 10S QH QD AD; hand2: 6H 7S 7H 8H 9H AH
deck: 6D 6C AS 6S 10C 9C QC JD KD JS 8D KC JC KH QS 9D 10D KS 8C 8S JH AC 7C 10H; turn: 2
moves: 7S, 9S, done, 6C, take, done, 7D, 7H, done, 6C, QH, 6D, QD, done, 6S, 6H, done, 10C, QC, done
moves: 10S, JS, JD, 8H, done, 8D, KH, done, AD, take, AS, done, 8S, QS, 8C, 9C, done, 9H 9D, 9D/KD
"""
EXPERT = "expert:iterations=3000"


def figures(reply):
    return {move["move"]: (move["win"], move["error"]) for move in reply["moves"]}


def test_a_loss_that_the_view_proves_is_shown_as_proved(kibitz, engine):
    (move,) = engine("analyse", record=LOST, bot=EXPERT)["moves"]
    assert (move["win"], move["error"], move["value"]) == (0, 0, "loss")
    assert engine("hint", record=LOST, bot=EXPERT)["value"] == "loss"
    assert "proved loss" in kibitz("analyse", "-e", LOST)


def test_few_deals_are_all_solved_and_every_command_agrees(engine):
    reply = engine("analyse", record=TWO_DEALS, bot=EXPERT)
    assert figures(reply) == {"take": (1, 0), "JH": (0, 0)}
    hint = engine("hint", record=TWO_DEALS, bot=EXPERT)
    assert (hint["move"], hint["win"]) == ("take", 1)
    review = engine("review", record=TWO_DEALS + "moves: JH", seat=reply["turn"], ms=60000)
    last = review["moves"][-1]
    assert [last[key] for key in ("best", "win", "loss", "error")] == ["take", 1, 1, 0]
    assert last["mark"] == "blunder"


def test_a_move_that_was_not_searched_is_an_estimate(kibitz, engine):
    record, bot = "game: doudizhu:bidding=off; seed: 7", "expert:iterations=60"
    moves = engine("analyse", record=record, bot=bot)["moves"]
    assert {(it["visits"] > 0, it["estimate"], bool(it["error"])) for it in moves} == {
        (True, False, True),
        (False, True, False),
    }
    assert " ~" in kibitz("analyse", "-e", record, "--bot", bot)


@pytest.mark.parametrize("bot", ["expert:iterations=40", "ismcts:iterations=300", "pimc:deals=9"])
def test_results_that_merely_agree_have_an_error(engine, bot):
    record = "game: doudizhu; landlord: 1; hand1: 34; hand2: ?17; hand3: ?17"
    searched = [it for it in engine("analyse", record=record, bot=bot)["moves"] if it["visits"]]
    assert searched
    assert all(move["error"] > 0 for move in searched)


def midgame(engine, game, plies):
    record = engine("new", game=game, seed=3)["record"]
    for _ in range(plies):
        record += f"moves: {engine('analyse', record=record, bot='net')['best']}\n"
    while len(engine("moves", record=record)["moves"]) < 3:
        record += f"moves: {engine('analyse', record=record, bot='net')['best']}\n"
    return record


@pytest.mark.parametrize(("game", "plies"), [("durak", 24), ("doudizhu:bidding=off", 9)])
def test_the_error_is_the_spread_over_seeds(engine, game, plies):
    record = midgame(engine, game, plies)
    move = engine("analyse", record=record, bot="net")["best"]
    replies = [
        engine("analyse", record=record, bot="expert:iterations=60", legal=[move], seed=seed)
        for seed in range(100)
    ]
    wins, errors = zip(*(figures(reply)[move] for reply in replies), strict=True)
    assert 0.8 < statistics.stdev(wins) / statistics.fmean(errors) < 1.25
    assert all(reply["cards"] == replies[0]["cards"] for reply in replies)


def test_card_odds_are_exact_before_anyone_has_moved(engine):
    record = "game: doudizhu; hand1: 335666899TJJQQKAB; hand2: ?17; hand3: ?17; kitty: ?3"
    _, second, third = engine("analyse", record=record, bot="expert:iterations=20")["cards"]
    assert second == third
    assert second["3"] == pytest.approx(1 - 20 / 37 * 19 / 36)
    assert second["R"] == pytest.approx(17 / 37, abs=1e-6)
    assert second["B"] == 0


def test_a_pass_tells_of_a_weak_hand(engine):
    record = "game: doudizhu; hand1: ?17; hand2: 3356668899TJJQQKA; hand3: ?17; kitty: ?3\n"
    first, _, third = engine("analyse", record=record + "moves: pass", bot=EXPERT)["cards"]
    assert first["R"] + 0.03 < 17 / 37 < third["R"] - 0.03
