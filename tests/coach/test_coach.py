"""Reviews and hints: the command, the requests, and the coach in `kibitz play`."""

import random
import re

import pytest

NO_HURRY = 600_000  # ms, so that a busy machine changes nothing
TICTACTOE = "game: tictactoe; moves: 4, 1, 0, 8, 6"
LAST_CARD = "game: durak; trump: H; hand1: 7S; hand2: 8D 9D"
TRAP = "game: doudizhu:players=2; hand1: 3A2; hand2: K"
# The rocket and then the 3 win whatever the others hold.
ROCKET = "game: doudizhu; hand1: 3BR; hand2: ?1; hand3: ?1; landlord: 1"
OPENING = "game: durak; hand1: 6S 7S 9D JC KH AH; hand2: ?6; deck: ?23 QH; turn: 1"
BIDDING = "game: doudizhu; hand1: 33455789TJQQKAA2R; hand2: ?17; hand3: ?17; kitty: ?3"
THRESHOLDS = {"inaccuracy": (0.05, 0.10), "mistake": (0.10, 0.15), "blunder": (0.15, 1.01)}


def review(engine, record, seat=1, **fields):
    return engine("review", record=record, seat=seat, seed=1, ms=NO_HURRY, **fields)


def random_game(engine, game, seed, plies):
    rng = random.Random(seed)
    record = engine("new", game=game, seed=seed)["record"]
    while plies and (moves := engine("moves", record=record)["moves"]):
        record = engine("play", record=record, move=rng.choice(moves))["record"]
        plies -= 1
    return record


def play(kibitz, lines, *args):
    return kibitz("play", *args, "--bot", "rules", stdin="".join(f"{line}\n" for line in lines))


def test_a_solved_game_has_exact_figures_a_summary_and_a_turning_point(kibitz):
    reply = kibitz.json("review", "-e", TICTACTOE, "--seat", 2)
    first, second = reply["moves"]
    assert (first["ply"], first["move"], first["mark"]) == (2, "1", "blunder")
    assert (first["win"], first["loss"], first["error"], first["value"]) == (0.5, 0.5, 0, "draw")
    assert first["best"] in "0268"
    assert (second["ply"], second["loss"], second["mark"], second["value"]) == (4, 0, None, "loss")
    assert reply["turning_point"] == 2
    assert reply["summary"] == {
        "choices": 2, "best": 1, "inaccuracies": 0, "mistakes": 0, "blunders": 1,
        "mean_loss": 0.25, "skipped": 0, "hurried": False, "accuracy": 0.5,
        "kinds": [{"kind": "missed_defence", "name": "Missing a defence", "count": 1}],
        "luck": None,
    }  # fmt: skip


@pytest.mark.parametrize(
    ("start", "move"),
    [(TRAP, "3"), ("game: nim:heaps=1-3", "2-1")],
)
def test_a_thrown_win_is_a_blunder_and_the_line_wins(engine, start, move):
    choice = review(engine, f"{start}; moves: {move}")["moves"][-1]
    assert (choice["move"], choice["win"], choice["value"]) == (move, 1, "win")
    assert choice["line"][0] == choice["best"] != move
    assert engine("moves", record=f"{start}; moves: {', '.join(choice['line'])}")["scores"][0] == 1
    assert (choice["loss"], choice["mark"]) == (1, "blunder")


def test_a_reason_for_the_best_move_is_not_true_of_the_move_made_too(engine):
    record = "game: doudizhu:players=2; hand1: KK5543; hand2: 225543"
    for move in "34":
        advice = engine("analyse", record=record, bot="rules", legal=[move])
        assert advice["reason"] == f"this sheds what fits no pair or chain: {move}"
    (choice,) = review(engine, f"{record}; moves: 3")["moves"]
    assert (choice["best"], choice["reason"]) == ("4", None)


def test_a_win_in_sight_counts_although_cards_are_hidden(engine):
    (choice,) = review(engine, f"{ROCKET}; moves: 3")["moves"]
    assert (choice["win"], choice["value"], choice["line"]) == (1, "win", None)
    assert choice["mark"] == "blunder"


@pytest.mark.parametrize("game", ["durak:players=3", "doudizhu"])
def test_a_view_gets_the_review_of_the_whole_record_and_marks_fit_the_losses(engine, game):
    record = random_game(engine, game, 4, 11)
    reply = review(engine, record, 2)
    assert reply == review(engine, engine("view", record=record, seat=2)["record"], 2)
    assert reply["moves"]
    for choice in reply["moves"]:
        assert 0 <= choice["loss"] <= choice["win"] + 1e-6 <= 1.001
        if choice["costs"] == "win":
            low, high = THRESHOLDS[choice["mark"]]
            assert low <= choice["loss"] < high
            assert choice["loss"] > 2 * choice["error"]


@pytest.mark.parametrize(
    ("start", "sequel"),
    [
        (f"{OPENING}; moves: 6S, 10S, done", "draw1 8C, 9C, JC"),
        (f"{BIDDING}; moves: bid 3", "kitty 22B, 33"),
    ],
)
def test_cards_named_later_do_not_reach_earlier_choices(engine, start, sequel):
    before = review(engine, start)["moves"]
    after = review(engine, f"{start}, {sequel}")["moves"]
    assert len(after) > len(before) > 0
    assert after[: len(before)] == before


def test_choices_made_with_unnamed_cards_are_counted_and_left_out(engine, kibitz):
    record = f"{OPENING}; moves: 6S, 10S, done, 9C, JC"
    reply = review(engine, record)
    assert [choice["ply"] for choice in reply["moves"]] == [1]
    assert reply["summary"]["skipped"] == 1
    assert "the hand held a ?: 1" in kibitz("review", "-e", record)


def test_a_move_with_any_kickers_is_judged(engine):
    solved = "game: doudizhu:players=2,kickers=any; hand1: 347777BR; hand2: 5; moves: 7777BR"
    (choice,) = review(engine, solved)["moves"]
    assert (choice["move"], choice["loss"], choice["mark"]) == ("7777BR", 1, "blunder")
    hidden = "game: doudizhu:kickers=any; hand1: 347777BR; hand2: ?2; hand3: ?2; moves: 7777BR"
    (choice,) = review(engine, hidden)["moves"]
    assert (choice["move"], choice["mark"]) == ("7777BR", "blunder")


def test_luck_is_not_judged(engine):
    (choice,) = review(engine, "game: rps; moves: paper, rock", 2)["moves"]
    assert (choice["best"], choice["loss"], choice["mark"]) == ("rock", 0, None)


def test_a_review_that_runs_out_of_time_says_so(engine):
    record = random_game(engine, "durak", 1, 60)
    summary = engine("review", record=record, seat=1, ms=1)["summary"]
    assert summary["hurried"]
    assert summary["skipped"] > 0


def test_the_seat_is_the_one_that_is_shown_or_that_saved_the_game(kibitz):
    assert kibitz.json("review", "-e", f"{ROCKET}; moves: BR")["seat"] == 1
    play(kibitz, ["0"], "-e", "game: tictactoe; moves: 4", "--save", "game.txt")
    assert kibitz.json("review", "game.txt")["seat"] == 2


@pytest.mark.bad_input
def test_what_cannot_be_reviewed_is_refused(kibitz, engine):
    assert "--seat" in kibitz.refused("review", "-e", TICTACTOE)
    assert "1 to 2" in kibitz.refused("review", "-e", TICTACTOE, "--seat", 3)
    record = f"{OPENING}; moves: 6S, 10S"
    assert "hand of seat 2" in kibitz.refused("review", "-e", record, "--seat", 2)
    assert "seat" in engine.ask("review", record=TICTACTOE)["error"]
    assert "over" in engine.ask("hint", record="game: nim:heaps=1; moves: 1-1")["error"]


@pytest.mark.parametrize(
    ("lang", "words"),
    [
        (
            "en",
            [
                "blunder (-100% win chance)",
                "Better:",
                "Solved exactly:",
                "Turning point: move 1 (3)",
            ],
        ),
        ("ru", ["грубая ошибка", "Лучше:", "Точное решение:", "Переломный момент"]),
        ("zh", ["严重失误", "更好：", "精确解：", "转折点"]),
    ],
)
def test_the_text_comes_in_each_language(kibitz, lang, words):
    text = kibitz("review", "-e", f"{TRAP}; moves: 3", "--seat", 1, "--lang", lang)
    assert [word for word in words if word not in text] == []
    assert lang == "en" or not re.search("[a-z]{3}", text)


def test_a_hint_has_a_move_a_reason_and_the_counter(engine):
    reply = engine("hint", record="game: doudizhu; hand1: 32; hand2: 4 ?; hand3: ?1; discard: BR",
                   bot="expert:iterations=50")  # fmt: skip
    assert (reply["move"], reply["win"], reply["value"]) == ("2", 1, "win")
    assert reply["reason"] == "they cannot beat this: both jokers are gone"
    counter = reply["counter"]
    assert (len(counter["out"]), counter["out"].count("2")) == (50, 3)
    assert counter["known"] == [None, ["4"], []]
    assert (counter["cards"][1]["4"], counter["cards"][1]["R"]) == (1, 0)


def test_out_of_turn_a_hint_is_the_counter_alone(engine):
    reply = engine("hint", record=f"{OPENING}; moves: 6S, take, done, draw1 8C, 7S", seat=1)
    assert (reply["move"], reply["win"], reply["reason"]) == (None, None, None)
    assert reply["counter"]["known"] == [None, ["6S"]]
    assert engine("hint", record="game: nim", bot="rules")["counter"] is None


def test_analyse_gives_the_reason_in_the_language_asked_for(kibitz, engine):
    record = "game: nim:heaps=3-9"
    assert "2-6 — this leaves a nim-sum of 0" in kibitz("analyse", "-e", record, "--bot", "rules")
    assert "ним-сумма" in engine("analyse", record=record, bot="rules", lang="ru")["reason"]


@pytest.mark.parametrize(
    ("lang", "words", "answers"),
    [
        ("en", ["hint", "cards"], ["Hint: 7♠ (a forced win)", "Bot is known to hold: 8♦ 9♦"]),
        ("ru", ["Подсказка", "карты"], ["Подсказка: 7♠", "Ещё не вышло карт: 2"]),
        ("zh", ["提示", "记牌器"], ["提示：7♠", "外面还有 2 张"]),
    ],
)
def test_play_answers_hint_and_cards(kibitz, lang, words, answers):
    text = play(kibitz, words, "-e", LAST_CARD, "--lang", lang)
    assert [answer for answer in answers if answer not in text] == []


def test_there_is_no_counter_without_cards(kibitz):
    assert "this game has no cards" in play(kibitz, ["cards"], "nim")


def test_the_tutor_offers_to_take_back_a_blunder_before_the_reply(kibitz):
    text = play(kibitz, ["3", "what?", "yes", "2", "A", "3"], "-e", TRAP, "--tutor")
    assert text.count("A blunder: your win chance falls from 100% to 0%") == 1
    assert text.count("Take it back?") == 2
    assert "You win!" in text
    assert "Blunders: 0." in text


def test_a_blunder_may_stand_and_is_in_the_review_after_the_game(kibitz):
    text = play(kibitz, ["3", "no", "help"], "-e", TRAP, "--tutor")
    assert "You lose." in text
    assert text.count("Turning point: move 1 (3)") == 1
    assert "Take it back?" not in play(kibitz, ["3"], "-e", TRAP)
