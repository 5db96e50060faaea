"""A review's accuracy, kinds of mistake and luck, in one game and across several."""

import pytest

THROWN = "game: durak; trump: H; hand1: AD 6H 10S; hand2: KD JH AS; moves: 10S, AS, done, JH, take, done, KD, 6H"  # noqa: E501
GIFT = "game: durak; trump: H; hand1: AH KH; hand2: 6S 7S; turn: 1; moves: KH, take, done, AH, take"
PARTS = ["par", "deal", "play", "rest"]


def summary(engine, record, seat=1, **fields):
    return engine("review", record=record, seat=seat, seed=1, ms=600_000, **fields)["summary"]


def test_a_result_is_split_into_the_deal_and_the_play(engine):
    thrown = {"par": 0.5, "deal": 0, "play": -0.5, "rest": 0, "result": 0}
    assert summary(engine, THROWN)["luck"] == thrown
    assert summary(engine, GIFT)["luck"] == {
        "par": 0.5, "deal": 0.5, "play": 0, "rest": 0, "result": 1,
    }  # fmt: skip


def test_an_error_of_the_opponent_is_neither_the_deal_nor_the_play(engine):
    record = "game: nim:heaps=2-3; moves: 2-1, 1-1, 2-2, 1-1"
    assert summary(engine, record, 2)["luck"] == {
        "par": 0.5, "deal": 0, "play": 0, "rest": 0.5, "result": 1,
    }  # fmt: skip


def test_par_is_the_mean_score_of_a_seat(engine):
    hands = "trump: H; hand1: AH KH; hand2: 6S 7S; hand3: 8S; turn: 1"
    moves = "KH, take, done, done, 8S, AH"
    luck = summary(engine, f"game: durak:players=3; {hands}; moves: {moves}")["luck"]
    assert luck["par"] == pytest.approx(2 / 3, abs=1e-5)
    luck = summary(engine, "game: doudizhu; hand1: 33; hand2: ?1; hand3: ?1; moves: 33")["luck"]
    # One landlord or two peasants win, and the landlord does so more often than not.
    assert 1 / 3 < luck["par"] < 1 / 2
    assert sum(luck[part] for part in PARTS) == pytest.approx(luck["result"], abs=1e-5)


def test_there_is_no_luck_before_the_end_and_no_accuracy_without_a_choice(engine):
    assert summary(engine, THROWN.removesuffix(", 6H"))["luck"] is None
    nothing = summary(engine, "game: nim:heaps=1; moves: 1-1")
    assert (nothing["accuracy"], nothing["luck"], nothing["kinds"]) == (None, None, [])


def test_several_records_are_summed_up(kibitz):
    files = {"a.txt": THROWN, "b.txt": GIFT, "c.txt": THROWN}
    for name, record in files.items():
        (kibitz.folder / name).write_text(record)
    reply = kibitz.json("review", *files, "--seat", 1, "--seed", 1)
    games, total = [game["summary"] for game in reply["games"]], reply["summary"]
    assert games[0] == kibitz.json("review", "a.txt", "--seat", 1, "--seed", 1)["summary"]
    assert total["choices"] == sum(game["choices"] for game in games)
    weighed = sum(game["accuracy"] * game["choices"] for game in games) / total["choices"]
    assert total["accuracy"] == pytest.approx(weighed, abs=1e-5)
    assert total["kinds"] == [{"kind": "missed_throw_in", "name": "Missing a throw-in", "count": 2}]
    assert total["luck"] == {"par": 1.5, "deal": 0.5, "play": -1, "rest": 0, "result": 1}

    text = kibitz("review", *files, "--seat", 1)
    assert "Accuracy 100%, marked moves: 0; deal's luck +0.50 — b.txt\n" in text
    assert "Mistakes that recur:\n      2  Missing a throw-in\n" in text
    assert "  -1.00  your own errors\n" in text


@pytest.mark.bad_input
def test_a_bad_record_among_several_is_named_before_any_is_reviewed(kibitz):
    (kibitz.folder / "a.txt").write_text(GIFT)
    (kibitz.folder / "b.txt").write_text("game: chess")
    assert "b.txt" in kibitz.refused("review", "a.txt", "b.txt", "--seat", 1)
    assert "two records" in kibitz.refused("review", "a.txt", "a.txt", "-e", GIFT, "--seat", 1)
