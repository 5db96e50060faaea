"""Cards as people and other programs write them, wherever they are read."""

import re

import pytest

from conftest import ROOT

LINES = (ROOT / "tests" / "cases" / "typed.txt").read_text("utf-8").splitlines()
CASES = [line.split(" | ") for line in LINES if line and not line.startswith("#")]
HANDS = {
    "doudizhu": "game: doudizhu; hand2: ?; hand3: ?; hand1: ",
    "durak": "game: durak; trump: H; hand2: ?; turn: 1; hand1: ",
}
DOUDIZHU = "game: doudizhu:players=2; hand1: 3334567TBR; hand2: 4455JJ"
DURAK = "game: durak:transfer=on; trump: H; hand1: 6S 6D 9C; hand2: 6C 7S 7D 8H"


def view(engine, record):
    return engine("view", record=record, seat=1)["record"]


@pytest.mark.parametrize(("game", "typed", "means"), CASES)
def test_a_hand(engine, game, typed, means):
    reply = engine.ask("view", record=HANDS[game] + typed, seat=1)
    if means.startswith("refused: "):
        for part in means.removeprefix("refused: ").split(" & "):
            assert part in reply["error"]
    else:
        assert f"\nhand1: {means}\n" in reply.get("record", ""), reply


@pytest.mark.parametrize(
    ("record", "typed", "means"),
    [
        (DOUDIZHU, "BJ", "B"),
        (DOUDIZHU, "(CJ)", "R"),
        (DOUDIZHU, "BJ RJ", "BR"),
        (DOUDIZHU, "333 RJ", "333R"),
        (DOUDIZHU, "20 30", "BR"),
        (DOUDIZHU, "3-7", "34567"),
        (DOUDIZHU, "333-7", "3337"),
        (DOUDIZHU, "[3, 3]", "33"),
        (DOUDIZHU, "对3。", "33"),
        (DOUDIZHU + "; moves: 3", "[]", "pass"),
        (DOUDIZHU + "; moves: 3", "“不要！”", "pass"),
        ("game: doudizhu; seed: 1", "2分。", "bid 2"),
        (DURAK, "[6S, 6D]", "6S 6D"),
        (DURAK + "; moves: 6S", "семёркой пик.", "7S"),
        (DURAK + "; moves: 6S", "'перевод 6 треф'", "transfer 6C"),
        (DURAK + "; moves: 6S", "收牌。", "take"),
        ("game: tictactoe", "4。", "4"),
    ],
)
def test_a_move_alone_and_in_a_record(engine, record, typed, means):
    clean = engine("play", record=record, move=means)["record"]
    assert engine("play", record=record, move=typed)["record"] == clean
    assert view(engine, f"{record}; moves: {typed}") == view(engine, clean)


@pytest.mark.parametrize(
    ("typed", "means"),
    [
        (DOUDIZHU + "; moves: [3, 3], [11, 11], []", DOUDIZHU + "; moves: 33, JJ, pass"),
        (DOUDIZHU + "; moves: [[3, 3], [11, 11], []]", DOUDIZHU + "; moves: 33, JJ, pass"),
        (
            DOUDIZHU + "; played2: [9, 9], [14]; table: [14]",
            DOUDIZHU + "; played2: 99, A; table: A",
        ),
        (HANDS["doudizhu"] + "?9; kitty: 3 ? 5", HANDS["doudizhu"] + "?9; kitty: 35?"),
        (DURAK.replace("trump: H", "trump: 9♦"), DURAK.replace("trump: H", "trump: D")),
        (DURAK.replace("trump: H", "trump: червей。"), DURAK),
        (DURAK.replace("trump: H", "trump: 9♥; deck: ?4"), DURAK + "; deck: ?3 9H"),
        (DURAK.replace("trump: H", "trump: 8♥; deck: ?4"), DURAK + "; deck: ?4"),
        ("game: 斗地主；seed: 1。", "game: doudizhu; seed: 1"),
        ("game: 鬥地主; seed: 1", "game: doudizhu; seed: 1"),
        ("game: Dou Dizhu:bidding=rob; seed: 1", "game: doudizhu:bidding=rob; seed: 1"),
        ("game: Дурак:players=3; seed: 1", "game: durak:players=3; seed: 1"),
    ],
)
def test_a_record(engine, typed, means):
    assert view(engine, typed) == view(engine, means)


@pytest.mark.parametrize(
    ("moves", "cause"), [('["33", "44", "55"]', "one card to an item"), ("[3,\n3]", "brackets")]
)
def test_a_list_is_not_taken_for_other_moves(engine, moves, cause):
    assert cause in engine.ask("moves", record=f"{DOUDIZHU}; moves: {moves}")["error"]


@pytest.mark.parametrize(
    ("game", "typed", "means"),
    [
        (
            "Дурак",
            ["[6с, 7 пик, 9♦, валет треф, KH, HA]", "дама червей", "1", "[6 треф]", "7с。"],
            ["6C 7S 9D JC KH AH", "QH", "1", "6C", "7C"],
        ),
        (
            "斗地主",
            ["3 3 4 5 6 7 8 9 10 J Q K A 2 2 BJ RJ", "1", "3分。", "[4, 4, 14]", "对3", "[5 5]"],
            ["33456789TJQKA22BR", "1", "3", "44A", "33", "55"],
        ),
    ],
)
def test_a_followed_game(engine, game, typed, means):
    followed = [engine("follow", game=game, lines=lines)["record"] for lines in (typed, means)]
    assert followed[0] == followed[1]


@pytest.mark.parametrize(("lang", "word"), [("ru", "цепочка"), ("zh", "顺子")])
def test_both_readings_are_named_in_the_users_language(engine, lang, word):
    message = engine.ask("moves", record=HANDS["doudizhu"] + "3-7", lang=lang)["error"]
    assert re.search(rf"37 .*34567 \({word}\)", message)


def test_solve_shows_the_position_as_it_read_it(kibitz):
    command = ["solve", "-e", "game: 斗地主:players=2; hand1: 3 BJ RJ; hand2: 对2"]
    assert "\n  hand1: 3BR\n  hand2: 22\n" in kibitz(*command)
    reply = kibitz.json(*command)
    assert reply["value"] == "win"
    assert "\nhand1: 3BR\n" in reply["position"]
    assert kibitz.json("solve", "-e", reply["position"])["moves"] == reply["moves"]
