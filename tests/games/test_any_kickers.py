"""What kickers=any allows is known to `moves`, the solver, the bots and the coach."""

import pytest

OUT_AT_ONCE = "game: doudizhu:kickers=any,players=2; hand1: 33334445; hand2: BR"


def test_the_solver_finds_the_win(engine):
    assert "33334445" in engine("moves", record=OUT_AT_ONCE)["moves"]
    solution = engine("solve", record=OUT_AT_ONCE)
    assert (solution["value"], solution["line"]) == ("win", ["33334445"])


@pytest.mark.parametrize("bot", ["rules", "expert", "strong", "uct", "ismcts", "pimc", "minimax"])
def test_bots_find_the_win(engine, bot):
    assert engine("analyse", record=OUT_AT_ONCE, bot=bot, seed=1)["best"] == "33334445"


def test_the_rules_bot_stops_a_player_who_is_nearly_out(engine):
    record = (
        "game: doudizhu:kickers=any,players=2; hand1: 3334445556JQK; hand2: 777888999TTTA;"
        " moves: 333444555JQK"
    )
    assert engine("analyse", record=record, bot="rules")["best"] != "pass"


def test_follow_does_not_take_such_an_answer_for_a_forced_pass(engine):
    start = (
        "game: doudizhu:kickers=any; hand1: ?20; hand2: 777888999TTT; hand3: ?17;"
        " moves: 333444555JQK"
    )
    assert engine("follow", **{"from": start}, seat=2, lines=["777888999ttt"])["ask"] is None
