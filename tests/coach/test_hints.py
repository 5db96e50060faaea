"""What hints say: reasons that do not mislead, points and tradeoffs, and the counter's odds."""

import re

import pytest

EXPERT = "expert:iterations=60"
TWO_TURNS = "game: doudizhu; hand1: 3456799; hand2: ?5; hand3: ?3; landlord: 1"
OPENING = "game: durak; hand1: 6S 7S 9D JC KH AH; hand2: ?6; deck: ?23 QH; turn: 1"
BOMB_ONLY = (
    "game: doudizhu; hand1: 3468KKKK; hand2: ?9; hand3: ?9 {0}; landlord: 3; turn: 3; moves: {0}"
)


def reason_for(engine, record, move, **fields):
    return engine("analyse", record=record, bot="rules", legal=[move], **fields)["reason"]


def play(kibitz, record, *lines, lang="en"):
    typed = "".join(f"{line}\n" for line in lines)
    return kibitz("play", "-e", record, "--bot", "rules", "--seat", 1, "--lang", lang, stdin=typed)


def choices(engine, game, seed, every):
    """Some of the positions of a game of `net` against itself at which there is a choice."""
    record, found = engine("new", game=game, seed=seed)["record"], []
    while (position := engine("moves", record=record))["turn"]:
        found += [(record, position["turn"])] * (len(position["moves"]) > 1)
        move = engine("analyse", record=record, bot="net", seed=1)["best"]
        record = engine("play", record=record, move=move)["record"]
    return found[::every]


@pytest.mark.parametrize(
    ("attack", "reason"),
    [("7H", "you gain the trump 7♥, and keep K♥"), ("7S", "beating 7♠ would cost you a trump")],
)
def test_taking_a_trump_is_not_said_to_save_one(engine, attack, reason):
    record = (
        f"game: durak; hand1: {attack} ?5; hand2: 6D 8C KH; deck: ?9 QH; turn: 1; moves: {attack}"
    )
    assert reason_for(engine, record, "take") == reason


@pytest.mark.parametrize(
    ("table", "reason"),
    [
        ("A", "you can beat this only with K K K K, which you keep for later"),
        ("Q", "any answer would spend or break up K K K K"),
    ],
)
def test_a_bomb_that_is_the_only_answer_is_not_said_to_lose_cards(engine, table, reason):
    assert reason_for(engine, BOMB_ONLY.format(table), "pass") == reason


def test_a_card_that_may_be_passed_on_is_not_called_unbeatable_outright(engine):
    rest = "; trump: H; hand1: AS 6C; hand2: AD 7C; turn: 1"
    plain = reason_for(engine, f"game: durak{rest}", "AS")
    assert plain == "they cannot hold a card that beats this"
    passing = reason_for(engine, f"game: durak:transfer=on{rest}", "AS")
    assert passing == f"{plain}, though they may pass it on"


@pytest.mark.parametrize("game", ["durak:players=3,transfer=on", "doudizhu:wild=on"])
def test_a_hint_is_that_of_the_view(engine, game):
    for record, seat in choices(engine, game, 2, 5):
        view = engine("view", record=record, seat=seat)["record"]
        hint = engine("hint", record=view, bot=EXPERT, seed=1)
        assert hint == engine("hint", record=record, bot=EXPERT, seed=1)
        assert (hint["points"] is None) == game.startswith("durak")


def test_a_move_that_wins_less_often_than_another_is_explained(engine):
    explained = []
    for seed in range(4):
        for record, _ in choices(engine, "doudizhu:shuffle=clumped", seed, 1):
            advice = engine("analyse", record=record, bot=EXPERT, seed=1)
            best, rival = advice["moves"][0], max(advice["moves"], key=lambda it: it["win"])
            assert bool(advice["tradeoff"]) == (rival["win"] >= best["win"] + 0.01)
            assert best["points"] is not None
            if "averages" in (advice["tradeoff"] or ""):
                assert best["points"] > rival["points"]
                figures = f"{rival['points']:+.1f} points, against {best['points']:+.1f}"
                assert advice["tradeoff"].endswith(figures)
                explained.append(advice["tradeoff"])
    assert any("raises the stake" in text for text in explained)


def test_a_sure_win_has_the_points_at_stake(engine):
    record = "game: doudizhu:spring=off; hand1: 3BR; hand2: ?1; hand3: ?1; landlord: 1; bid: 3"
    hint = engine("hint", record=record, bot=EXPERT, seed=1)
    assert (hint["move"], hint["win"], hint["points"]) == ("BR", 1, 12)


def test_the_counter_has_bombs_beaters_and_a_plan(engine):
    counter = engine("hint", record=TWO_TURNS, bot="random")["counter"]
    assert counter["plan"] == {"groups": ["34567", "99"], "spare": [], "turns": 2}
    assert (counter["bombs"][0], counter["trumps"], counter["weighed"]) == (None, None, False)
    assert counter["bombs"][2]["bomb"] == 0 < counter["bombs"][2]["rocket"]
    assert counter["beaten"].keys() == set(engine("moves", record=TWO_TURNS)["moves"])
    assert counter["beaten"]["34567"]["chance"] < 0.2 < 0.9 < counter["beaten"]["3"]["chance"]
    assert "counter" not in engine("analyse", record=TWO_TURNS, bot="rules")
    assert engine("analyse", record=TWO_TURNS, bot="rules", counter=True)["counter"] == counter


def test_the_counter_has_each_hands_trumps(engine):
    trumps = engine("hint", record=OPENING, bot="random")["counter"]["trumps"]
    assert trumps == [None, {"mean": pytest.approx(6 * 6 / 29, abs=1e-5), "least": 0, "most": 6}]


def test_a_plan_uses_wilds_and_the_handicap(engine):
    record = "game: doudizhu:duel=on,wild=on; hand1: ?9; hand2: 589TQKK7; wild: 7; landlord: 1"
    plan = engine("hint", record=record, seat=2)["counter"]["plan"]
    assert plan == {"groups": ["89TJ*Q", "KK"], "spare": ["5"], "turns": 2}


def test_the_terminal_shows_the_odds_and_those_of_a_typed_move(kibitz):
    record = "game: doudizhu; hand1: 3456799; hand2: 4455T; hand3: JJQ; landlord: 1"
    text = play(kibitz, record, "cards", "cards 9 9", "cards 8", "hint")
    assert "Your plan (turns: 2): 3 4 5 6 7 | 9 9\n" in text
    assert len(re.findall(r": chance of a bomb \d+%, of the rocket \d+%\n", text)) == 2
    assert re.search(r"Chance that they can beat 9 9: \d+%", text)
    assert "Chance that they can beat 8" not in text
    assert re.search(r"Hint: .*, [-+]\d+\.\d points on average\)", text)
    assert re.search(
        r"Trumps that Bot holds: about \d\.\d", play(kibitz, "game: durak; seed: 1", "cards")
    )


@pytest.mark.parametrize(
    ("lang", "words"), [("ru", ["подсказка", "карты"]), ("zh", ["提示", "记牌器"])]
)
def test_hints_and_odds_are_translated(kibitz, lang, words):
    text = play(kibitz, "game: doudizhu:bidding=off; seed: 1; landlord: 1", *words, lang=lang)
    assert text.count("%") >= 5
    assert not re.search("[a-z]{4}", text[text.index(f"> {words[0]}") :])


def test_analyse_prints_points_and_odds_with_their_labels(kibitz):
    text = kibitz("analyse", "-e", TWO_TURNS, "--bot", EXPERT, "--seed", 1)
    assert re.search(r"move +win +error +points +beaten +visits\n", text)
    assert "beaten is the chance that an opponent can beat the move" in text
    assert "Seat 3: chance of a bomb 0%" in text
    assert "Plan (turns: 2): 34567 99" in text
