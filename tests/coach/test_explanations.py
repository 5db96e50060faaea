"""What a review says of a marked move, and the deal and the lines that show it."""

import random
import re

import pytest

NO_HURRY = 600_000  # ms, so that a busy machine changes nothing
DURAK_PACK = [rank + suit for rank in [*"6789", "10", *"JQKA"] for suit in "SHDC"]
DIZHU_PACK = [*"3456789TJQKA2" * 4, "B", "R"]
WEAK = "3345577899TJJQQK4"
OTHERS = "hand2: ?17; hand3: ?17"
WEAK_LANDLORD = f"hand1: {WEAK}6TK; {OTHERS}; landlord: 1"
HAND = "hand1: 6S 7S 9D JC KH AH"
ACE_LED = f"game: durak; {HAND}; hand2: ?6; deck: ?23 QH; turn: 1; moves: AH"
ROCKET_KEPT = "game: doudizhu; hand1: 3BR; hand2: ?1; hand3: ?1; landlord: 1; moves: 3"
FREE = "game: durak:players=3,order=free; trump: H"

# Each ends with a mistake of seat 1, of the kind given.
MISTAKES = [
    (ACE_LED, "wasted_trump"),
    (f"game: durak:cards=52; {HAND}; hand2: ?6; deck: ?9 QH; turn: 1; moves: AH", "wasted_trump"),
    (f"game: durak; {HAND}; hand2: ?6; deck: ?24; trump: H; turn: 1; moves: AH", "wasted_trump"),
    ("game: durak:transfer=on; trump: H; hand1: 7D; hand2: 7S 8S 9S; turn: 2; moves: 7S, take",
     "missed_transfer"),
    ("game: durak:players=4,teams=on; hand1: 9S AH; hand2: ?2; hand3: ?2; hand4: 6S; trump: H;"
     " turn: 4; moves: 6S, take", "needless_take"),
    (ROCKET_KEPT, "missed_bomb"),
    ("game: doudizhu:wild=on; hand1: 3BR; hand2: ?1; hand3: ?1; landlord: 1; wild: 7; moves: 3",
     "missed_bomb"),
    ("game: doudizhu:players=2; hand1: 3A2; hand2: K; moves: 3", "wrong_lead"),
    (f"game: doudizhu:wild=on; hand1: {WEAK}; {OTHERS}; kitty: ?3; moves: bid 3", "overbid"),
    ("game: doudizhu:duel=on; hand1: 55667899TTJJQQK78; hand2: ?17; kitty: ?3; moves: call",
     "overbid"),
    ("game: nim:heaps=3-4-5; moves: 3-1", "missed_win"),
    ("game: tictactoe; moves: 0, 4, 8, 1, 2", "missed_defence"),
    ("game: connect4; moves: 4, 1, 4, 1, 4, 1, 7", "missed_win"),
]  # fmt: skip


def review(engine, record, seat=1, **fields):
    return engine("review", record=record, seat=seat, **{"seed": 1, "ms": NO_HURRY, **fields})


def last_choice(engine, record, **fields):
    """Of seat 1, with the earlier ones left out to save time."""
    plies = engine("state", record=record)["ply"]
    return review(engine, record, stand_in=list(range(1, plies)), **fields)["moves"][-1]


def play(engine, record, *moves):
    for move in moves:
        record = engine("play", record=record, move=move)["record"]
    return record


def movers(engine, record, line):
    seats = []
    for move in line:
        named = re.match(r"@(\d)", move)
        seats.append(int(named[1]) if named else engine("moves", record=record)["turn"])
        record = play(engine, record, move)
    return seats


@pytest.mark.parametrize(("record", "kind"), MISTAKES)
def test_a_mark_has_words_and_two_lines_in_a_deal_that_fits_the_view(engine, record, kind):
    choice = last_choice(engine, record)
    assert choice["mark"]
    assert choice["kind"] == kind
    assert choice["kind_name"]
    assert 1 <= len(choice["why"]) <= 3
    for remark in choice["why"]:
        assert remark["text"].startswith("Certain: ") == remark["certain"]
        assert not remark["certain"] or not re.search("%|trial", remark["text"])

    shown = choice["shown"]
    assert "?" not in shown["record"]
    assert 0 < shown["share"] <= 1
    before = engine("rewind", record=record, ply=choice["ply"] - 1)["record"]
    for field in "hand", "hand_sizes", "table", "turn", "moves", "ply":
        seen = [engine("state", record=it, seat=1).get(field) for it in (before, shown["record"])]
        assert seen[0] == seen[1]
    for line, seats, first in ("line", "seats", "move"), ("better", "better_seats", "best"):
        assert shown[line][0].removeprefix("@1 ") == choice[first]
        assert movers(engine, shown["record"], shown[line]) == shown[seats]


def test_an_unmarked_move_has_no_explanation(engine):
    (choice,) = review(engine, "game: nim:heaps=1-3; moves: 2-2")["moves"]
    assert [choice[key] for key in ("mark", "costs", "kind", "why", "shown")] == [None] * 5


def test_a_line_after_waiting_starts_with_the_others(engine):
    start = f"{FREE}; hand1: 6H 7C 8C; hand2: 6S 7D; hand3: 8S 9D; turn: 2"
    choice = last_choice(engine, f"{start}; moves: 6S, @1 6H")
    shown = choice["shown"]
    assert (shown["line"][0], shown["seats"][0], shown["better_seats"][0]) == ("@1 6H", 1, 3)
    assert movers(engine, shown["record"], shown["better"]) == shown["better_seats"]


def rest_of(pack, taken, rng):
    rest = list(pack)
    for card in taken:
        rest.remove(card)
    rng.shuffle(rest)
    return rest


def durak_deal(hand, rng):
    """With these cards in hand 1, and the queen of hearts face up."""
    rest = rest_of(DURAK_PACK, [*hand.split(), "QH"], rng)
    return (
        f"game: durak; hand1: {hand}; hand2: {' '.join(rest[:6])};"
        f" deck: {' '.join(rest[6:])} QH; turn: 1"
    )


def dizhu_deal(hand, rng, out):
    """With these cards in the landlord's hand, and the cards `out` shared by the peasants."""
    rest, half = "".join(rest_of(out, [], rng)), len(out) // 2
    hands = f"hand1: {hand}; hand2: {rest[:half]}; hand3: {rest[half:]}"
    return f"game: doudizhu; {hands}; landlord: 1"


def test_games_that_look_alike_to_the_seat_get_the_same_explanation(engine):
    rng = random.Random(1)
    for deal, move in (
        (lambda: durak_deal("6S 7S 9D JC KH AH", rng), "AH"),
        (lambda: dizhu_deal("3KKR", rng, "4455QQA2"), "K"),
    ):
        first, second = (review(engine, f"{deal()}; moves: {move}") for _ in range(2))
        assert first["moves"][0]["shown"]
        assert first == second


def net_moves(engine, record, first):
    """The seat and the move of each ply, from `first` on, with the policy in every seat."""
    move = first
    while True:
        seat = engine("moves", record=record)["turn"]
        if seat is None:
            return
        move = move or engine("analyse", record=record, bot="net")["best"]
        yield seat, move
        record, move = play(engine, record, move), None


def defender_takes(moves):
    for _, move in moves:
        if move in ("take", "done"):
            return move == "take"
    return False


def peasants_win_round(moves):
    owner, passes = None, 0
    for seat, move in moves:
        owner, passes = (owner, passes + 1) if move == "pass" else (seat, 0)
        if passes == 2:
            break
    return owner != 1


@pytest.mark.parametrize(
    ("deal", "move", "kind", "happens"),
    [
        (lambda rng: durak_deal("6S 7S 9D JC KH AH", rng), "KH", "gives_away", defender_takes),
        (lambda rng: dizhu_deal("QQKK", rng, "4455JJA2"), "K", "they_lead", peasants_win_round),
    ],
    ids=["durak", "doudizhu"],
)  # fmt: skip
def test_a_likelihood_holds_in_deals_that_are_drawn_apart(engine, deal, move, kind, happens):
    """Nobody has moved, so every deal is as likely, and the test can shuffle its own."""
    rng, count = random.Random(2), 120
    choice = last_choice(engine, f"{deal(rng)}; moves: {move}")
    (remark,) = (it for it in choice["why"] if it["kind"] == kind)
    assert not remark["certain"]
    assert f"in {round(100 * remark['share'])} of 100 trial games" in remark["text"]
    assert choice["shown"]["share"] == remark["share"] > remark["better_share"] + 0.2
    assert happens(zip(choice["shown"]["seats"], choice["shown"]["line"], strict=True))
    share = sum(happens(net_moves(engine, deal(rng), move)) for _ in range(count)) / count
    assert share == pytest.approx(remark["share"], abs=0.2)  # three standard errors


def test_a_certain_fact_holds_in_every_deal_that_is_drawn_apart(engine):
    rng = random.Random(3)
    choice = last_choice(engine, "game: doudizhu; hand1: 3KKR; hand2: ?1; hand3: ?1; moves: K")
    assert (choice["value"], choice["why"][0]["certain"]) == ("win", True)
    beaten = 0
    for _ in range(100):
        record = dizhu_deal("3KKR", rng, rest_of(DIZHU_PACK, "3KKR", rng)[:2])
        solved = {it["move"]: it["value"] for it in engine("solve", record=record)["moves"]}
        assert solved[choice["best"]] == "win"
        beaten += bool(re.search("hand[23]: [A2B]", record))
    # The king is beaten in only some deals, so that is told as a likelihood.
    (remark,) = (it for it in choice["why"] if it["kind"] == "out_at_once")
    assert not remark["certain"]
    assert remark["share"] == pytest.approx(beaten / 100, abs=0.15)


def test_solved_lines_end_as_the_proof_says(engine):
    start = "game: durak; trump: H; hand1: AD 6H 10S; hand2: KD JH AS"
    shown = last_choice(engine, f"{start}; moves: 10S, AS, done")["shown"]
    assert (shown["exact"], shown["share"], shown["deals"]) == (True, 1, 1)
    ends = [play(engine, shown["record"], *shown[line]) for line in ("line", "better")]
    assert [engine("moves", record=end)["scores"][0] for end in ends] == [0, 0.5]


@pytest.mark.parametrize(
    ("record", "kind", "says"),
    [
        (f"game: doudizhu:double=on; {WEAK_LANDLORD}; moves: pass, pass, double", "wrong_double",
         "loses_points"),
        (f"game: doudizhu:show=on; {WEAK_LANDLORD}; moves: show", "wrong_show", "loses_points"),
        (f"game: doudizhu; hand1: 3456789TAAAA222BR; {OTHERS}; kitty: ?3; moves: bid 1", "underbid",
         "wins_points"),
        ("game: doudizhu; hand1: 335555; hand2: ?1; hand3: ?1; landlord: 1; moves: 555533",
         "broken_hand", "wins_points"),
    ],
)  # fmt: skip
def test_a_move_that_costs_only_points_is_marked_and_says_so(engine, record, kind, says):
    choice = last_choice(engine, record)
    assert (choice["costs"], choice["kind"]) == ("points", kind)
    assert choice["loss"] < 0.05
    assert choice["points_loss"] > 1
    assert says in [remark["kind"] for remark in choice["why"]]


def test_points_stand_beside_the_win_chance_only_where_there_are_stakes(engine, kibitz):
    record = "game: doudizhu; hand1: 335555; hand2: ?1; hand3: ?1; landlord: 1; moves: 555533"
    choice = last_choice(engine, record)
    assert (choice["win"], choice["points"], choice["points_loss"]) == (1, 4, 2)
    text = kibitz("review", "-e", record)
    assert "(costs only points: -2.0)" in text
    assert "took the expected points from +4.0 to +2.0" in text
    proved = last_choice(engine, "game: doudizhu:players=2; hand1: 3A2; hand2: K; moves: A")
    assert (proved["mark"], proved["points"], proved["points_loss"]) == (None, 1, 0)
    assert last_choice(engine, "game: nim; moves: 1-1")["points"] is None


@pytest.mark.parametrize("lang", ["en", "ru", "zh"])
def test_the_terminal_shows_the_words_of_the_reply_and_labels_its_figures(engine, kibitz, lang):
    choice = last_choice(engine, ROCKET_KEPT, lang=lang)
    text = kibitz("review", "-e", ROCKET_KEPT, "--seed", 1, "--ms", NO_HURRY, "--lang", lang)
    for words in choice["kind_name"], *(remark["text"] for remark in choice["why"]):
        assert "".join(words.split()) in "".join(text.split())
    assert lang == "en" or not re.search("[a-z]{3}", text)
    labels = "win chance|Win chance|Accuracy|шанс|Точность|胜率|准确率"
    assert [line for line in text.split("\n") if "%" in line and not re.search(labels, line)] == []
