"""Free order, teams and the other house rules of Durak, as an app and a player meet them."""

import subprocess
import sys

import pytest

from conftest import ROOT, TIMEOUT

HANDS = "trump: H; hand1: 6S 6D 9H; hand2: 7S 7D 8C AH; hand3: 6C 6H 7C; hand4: KS KD; turn: 1"
FREE = f"game: durak:players=4,order=free,teams=on; {HANDS}"
LED = f"{FREE}; moves: 6S"
SHOW = "game: durak:transfer=on,show=on; trump: H; hand1: 7S 7D 9C; hand2: 7H 8C 8D; turn: 1"


def moves_of(record):
    return record.split("moves: ")[1].strip()


@pytest.mark.parametrize(
    ("spec", "cause"),
    [
        ("teams=on", "need four or six players"),
        ("teams=on,players=5", "need four or six players"),
        ("show=on", "needs transfers"),
        ("show=on,transfer=on,simple=on", "teaching game"),
        ("throw=neighbrs", "all|neighbours|leader"),
    ],
)
def test_a_mix_that_makes_no_sense_is_refused(engine, spec, cause):
    assert cause in engine.ask("new", game=f"durak:{spec}")["error"]


@pytest.mark.parametrize(
    ("record", "move", "cause"),
    [
        (FREE, "@3 6C", "seat 3 must wait: seat 1 is to lead"),
        (LED, "@4 KS", "against a partner"),
        (LED, "@5 6C", "there is no seat 5"),
        (LED, "@ 6C", "there is no seat 6"),
        (LED, "@x", "@ needs a seat"),
        (LED, "@3 7C", "no card of its rank"),
        (LED, "@3 6D", "seat 3 does not hold 6D"),
        (LED, "@3 done", "too early"),
        (LED, "@3 take", "only the defender"),
        (LED, "@3 wait", "no move"),
        (LED, "@3 6C 7C", "no card of its rank"),
        (f"{LED}, @1 6D, @3 6C", "@3 6H 7C", "room for 1"),
        (f"{LED}, @3 6C 6H, @1 6D", "@3 7C", "no room"),
        (f"{LED}, 7S", "@2 7D", "no card to answer"),
        (f"{LED}, 7S, @3 done, 6D", "@3 6C", "has said done"),
        (LED.replace("teams=on", "throw=leader"), "@3 6C", "does not throw in"),
        (
            LED.replace("order=free,", ""),
            "@3 6C",
            "it is the turn of seat 2, not 3, and nobody throws in",
        ),
        ("game: tictactoe", "@2 4", "it is the turn of seat 1, not 2"),
        (f"{SHOW}; moves: 7S, show 7H, transfer 7D", "show 7H", "once a bout"),
        (f"{SHOW}; moves: 7S, show 7H", "show 7D", "only a trump"),
        (f"{SHOW}; moves: 7S 7D", "show 7H", "too few cards"),
        (SHOW.replace(",show=on", "") + "; moves: 7S", "show 7H", "show=on"),
    ],
)
def test_a_wrong_move_is_refused_with_its_cause(engine, record, move, cause):
    assert cause in engine.ask("play", record=record, move=move)["error"]


@pytest.mark.parametrize(
    ("fields", "written"),
    [
        ({"move": "@3 6C"}, "@3 6C"),
        ({"move": "＠３： 6♣"}, "@3 6C"),
        ({"move": "6c", "seat": 3}, "@3 6C"),
        ({"move": "@3 6C", "seat": 3}, "@3 6C"),
        ({"move": "@3 6C 6H"}, "@3 6C, @3 6H"),
        ({"move": "@2 7S"}, "7S"),
    ],
)
def test_a_move_names_its_seat_only_out_of_turn(engine, fields, written):
    assert moves_of(engine("play", record=LED, **fields)["record"]) == f"6S, {written}"


def test_two_seats_for_one_move_are_refused(engine):
    assert "by seat 3, not 1" in engine.ask("play", record=LED, move="@3 6C", seat=1)["error"]


def test_replies_tell_who_may_act_and_how(engine):
    record = f"{LED}, 7S, @3 done"
    assert engine("moves", record=LED)["actors"] == [1, 2, 3]
    assert engine("moves", record=LED, seat=3)["moves"] == ["@3 6H", "@3 6C"]
    assert engine("moves", record=LED, seat=4)["moves"] == []
    assert [choice["move"] for choice in engine("state", record=LED, seat=1)["choices"]] == [
        "@1 6D"
    ]
    state = engine("state", record=record)
    assert (state["turn"], state["actors"], state["done"]) == (1, [1], [3])
    assert state["teams"] == [[1, 3], [2, 4]]
    assert [move["seat"] for move in state["history"]] == [1, 2, 3]


@pytest.mark.parametrize("bot", ["novice", "rules", "net", "ismcts:iterations=50", "expert:ms=20"])
def test_advice_out_of_turn_is_a_throw_in_or_to_wait(engine, bot):
    advice = engine("analyse", record=LED, seat=3, bot=bot)
    assert (advice["seat"], advice["turn"], moves_of(advice["position"])) == (3, 2, "6S")
    assert {move["move"] for move in advice["moves"]} == {"@3 6H", "@3 6C", "wait"}
    assert engine("analyse", record=LED, seat=3, bot=bot, legal=["wait"])["best"] == "wait"
    assert engine("analyse", record=LED, seat=4, bot=bot)["best"] == "wait"
    assert engine("hint", record=f"{LED}, @1 6D", seat=1, bot=bot)["move"] == "wait"
    assert engine("hint", record=LED, seat=4, bot=bot)["move"] == "wait"


def test_a_review_judges_a_throw_in_out_of_turn_against_waiting(engine):
    start = "game: durak:order=free,open=on; trump: H; hand1: 6S 6H 9C AD; hand2: 8H 7C 9S"
    review = engine("review", record=f"{start}; turn: 1; moves: 6S, @1 6H", seat=1)
    choice = review["moves"][1]
    assert (choice["ply"], choice["move"], choice["best"]) == (2, "@1 6H", "wait")
    assert choice["mark"] == "blunder"


def test_a_shown_trump_stays_in_the_hand_and_is_known(engine):
    record = engine("view", record=f"{SHOW}; moves: 7S, показ 7ч", seat=1)["record"]
    state = engine("state", record=record, seat=1)
    assert moves_of(record) == "7S, show 7H"
    assert (state["defender"], state["hand_sizes"], state["known"]) == (1, [2, 3], [[], ["7H"]])
    assert state["shown"]


def test_a_lone_player_meets_both_opponents_in_turn(engine):
    start = "game: durak:players=4,teams=on; trump: H; hand1:; hand2: 7S 7D; hand4: 8S 8D"
    for leader, defender in [(1, 2), (3, 4)]:
        record = engine("view", record=f"{start}; hand3: 6C 9C; leader: {leader}", seat=3)["record"]
        state = engine("state", record=record)
        assert (state["turn"], state["leader"], state["defender"]) == (3, 3, defender)


def test_a_position_says_who_is_done(engine):
    start = "game: durak:players=4,order=free; trump: H; table: 6S/7S; leader: 1"
    record = f"{start}; hand1: 9C; hand2: 8S 8D; hand3: 6C; hand4: 6D"
    for keys, turn, actors in [("done: 3", 1, [1, 4]), ("turn: 4", 4, [4]), ("", 1, [1, 3, 4])]:
        saved = engine("rewind", record=f"{record}; {keys}")["record"]
        assert [engine("moves", record=saved)[key] for key in ("turn", "actors")] == [turn, actors]
    for keys, cause in [("done: 2", "cannot have said"), ("done: 1 3 4", "over"), ("done: 9", "4")]:
        assert cause in engine.ask("moves", record=f"{record}; {keys}")["error"]


def test_the_end_has_places_and_epaulettes(engine):
    record = "game: durak; trump: H; hand1: 6S 6D; hand2: 7C 8C; turn: 1; moves: 6S 6D, take"
    state = engine("state", record=record)
    assert (state["places"], state["epaulettes"], state["scores"]) == ([[1], [2]], 2, [1, 0])


@pytest.mark.parametrize(("lead", "turn"), [("against", 1), ("after", 3)])
def test_the_next_deal_follows_the_last_durak(engine, lead, turn):
    last = "game: durak:players=3; trump: H; hand1:; hand2: 7C; hand3:"
    for seed in range(4):
        record = engine("new", game=f"durak:players=3,lead={lead}", seed=seed, after=last)["record"]
        assert engine("moves", record=record)["turn"] == turn
    assert "other seats" in engine.ask("new", game="durak", after=last)["error"]


def test_the_coach_speaks_of_the_partner(engine):
    record = FREE.replace("teams=on", "teams=on,open=on")
    reply = engine("analyse", record=record, bot="rules", legal=["6S"])
    assert reply["reason"] == "your partner holds 6♣ to throw in next"


def test_a_person_throws_in_while_a_card_is_open(kibitz):
    shown = kibitz("play", "-e", LED, "--seat", 1, "--bot", "rules", stdin="6d\nquit\n")
    assert "Bot 3 (your partner, may throw in)" in shown
    assert shown.index("You: throw in 6♦") < shown.index("Bot 2: ", shown.index("Throw in now"))
    waited = kibitz("play", "-e", LED, "--seat", 1, "--bot", "rules", stdin="wait\nquit\n")
    assert "You: throw in" not in waited
    assert "Bot 2: cover" in waited


def test_an_outside_bot_is_asked_out_of_turn(kibitz):
    bot = f"exec:{sys.executable} {ROOT}/examples/bot.py"
    shown = kibitz("play", "-e", f"{LED}, @1 6D", "--seat", 2, "--bot", bot, "--seed", 1)
    assert "Bot 3: throw in 6♣" in shown.split("Your move>")[0]


def test_commands_take_a_seat(kibitz):
    assert "Seat 3, out of turn: @3 6H, @3 6C" in kibitz("moves", "-e", LED, "--seat", 3)
    assert "Best for seat 4: wait" in kibitz("analyse", "-e", LED, "--seat", 4, "--bot", "rules")


@pytest.mark.parametrize("players", [4, 6])
def test_the_arena_seats_a_bot_as_a_whole_team(kibitz, players):
    game = f"durak:players={players},teams=on"
    report = kibitz.json("arena", game, "rules", "random", "--deals", 50, "--seed", 1)
    assert report["games"] == 100
    assert report["score"] > 0.8


@pytest.mark.parametrize("seed", [1, 2, 3])
def test_the_example_follows_a_whole_game_from_one_seat(kibitz, seed):
    command = [sys.executable, ROOT / "examples" / "free_order.py", kibitz.path, str(seed)]
    *events, true, followed = subprocess.check_output(
        command, encoding="utf-8", timeout=TIMEOUT
    ).splitlines()
    assert any("@" in event for event in events)
    assert true.split(": ")[1] == followed.split(": ")[1]
