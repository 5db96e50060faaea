"""Dou Dizhu under its house rules: whole games typed from one seat, and each new question."""

import random

import pytest
from following import DOUDIZHU, follow, keys, moves, seen

HAND = DOUDIZHU[0]
WILD = ["doudizhu:wild=on", *DOUDIZHU, "3", "34k", "7"]  # the user is landlord, with 333 and 77
OTHER = "344456688899TTJJQ"


def play(engine, start, seat, rng):
    """The record before each move, with that move, and the last; the thrown-in deals are few."""
    record, steps = start, []
    while (reply := engine("moves", record=record))["turn"]:
        legal = reply["moves"]
        starred = [move for move in legal if "*" in move]
        move = rng.choice(starred if starred and rng.random() < 0.3 else legal)
        move = "show" if "show" in legal and rng.random() < 0.7 else move
        steps.append((engine("state", record=record, seat=seat), move))
        record = engine("play", record=record, move=move)["record"]
    return steps, record


def held(move, wild):
    """The cards of a move as they lie on the table, with each wild at its own rank."""
    cards = list(move)
    for star in [at for at, card in enumerate(cards) if card == "*"]:
        cards[star - 1 : star + 1] = wild, ""
    return "".join(cards)


class Typist:
    """Answers whatever is asked, from the seat's view and the hands that lie open."""

    def __init__(self, engine, game, seat, lines):
        self.engine, self.game, self.seat, self.lines = engine, game, seat, []
        self.asked = set()
        self.send(*lines)

    def send(self, *lines):
        self.lines += lines
        self.reply = self.engine("follow", game=self.game, seat=self.seat, lines=self.lines)
        self.asked.add(self.reply["ask"])

    def answer(self, state):
        """Answers all up to the next move. `state` is the one after the last."""
        opened = [each for each, factor in enumerate(state["shown"], 1) if factor]
        sizes = [size for each, size in enumerate(state["hand_sizes"], 1) if each != self.seat]
        factors, last = list(state["factors"]), state["landlord"]
        while (ask := self.reply["ask"]) not in ("move", None):
            if ask == "shown":
                last = opened.pop(0) if opened else ""
            answers = {
                "size": lambda: sizes.pop(0),
                "factor": lambda: factors.pop(0),
                "shown": lambda last=last: last,
                "show_factor": lambda last=last: state["shown"][last - 1],
                "open": lambda last=last: "".join(state["known"][last - 1]),
                "bid": lambda: state["stake"],
                "kitty": lambda: "".join(state["kitty"]),
                "table": lambda: "=" + state["table"] if state["table"] else "",
                "discard": lambda: "",
            }
            self.send(str(answers[ask]() if ask in answers else state[ask]))

    def tell(self, state, move, rng):
        if "*" in move and rng.random() < 0.3:
            self.send(move)
        else:
            self.send("" if move == "pass" else held(move, state["wild"]).removeprefix("bid "))
        if self.reply["ask"] == "reading":
            texts = [word["text"].split("(")[0].replace("10", "T") for word in self.reply["words"]]
            self.send(str([text.replace(" ", "") for text in texts].index(move) + 1))


GAMES = [
    ("doudizhu", "", {"kitty"}),
    ("doudizhu:bidding=rob,double=super,cap=16", "", {"kitty"}),
    ("doudizhu:bidding=off,wild=on,show=on", "", {"wild", "shown", "open"}),
    ("doudizhu:bidding=once,allpass=first,shuffle=clumped,kickers=any", "", {"kitty"}),
    ("doudizhu:double=redouble,show=on", "", {"open"}),
    ("doudizhu:show=on,double=on", "; shown2: 5; shown3: 3", {"show_factor", "open"}),
    ("doudizhu:wild=on,shuffle=clumped", "", {"wild", "reading"}),
    ("doudizhu:duel=on", "", {"kitty"}),
    ("doudizhu:duel=on,wild=on,double=on,show=on", "; shown2: 4", {"wild", "open"}),
]


def games(engine, game, more):
    for seed in range(6):
        rng = random.Random(seed)
        seat = 1 + seed % (2 if "duel" in game else 3)
        yield seat, rng, *play(engine, f"game: {game}; seed: {seed}{more}", seat, rng)


def follow_from(engine, typist, steps, record, rng):
    states = [state for state, _ in steps] + [engine("state", record=record, seat=typist.seat)]
    typist.answer(states[0])
    for (state, move), after in zip(steps, states[1:], strict=True):
        typist.tell(state, move, rng)
        typist.answer(after)
    assert typist.reply["ask"] is None


@pytest.mark.parametrize(("game", "more", "questions"), GAMES)
def test_a_whole_game_ends_with_the_true_view(engine, game, more, questions):
    asked = set()
    for seat, rng, steps, record in games(engine, game, more):
        hand = list(steps[0][0]["hand"])
        typist = Typist(engine, game, seat, ["".join(hand)])
        follow_from(engine, typist, steps, record, rng)
        assert typist.reply["record"] == engine("view", record=record, seat=seat)["record"]
        assert engine("follow", **{"from": typist.reply["record"]})["seat"] == seat or more
        asked |= typist.asked
    assert questions <= asked


@pytest.mark.parametrize(("game", "more", "_"), GAMES[1:])
def test_a_game_that_is_joined_midway_ends_as_the_true_one(engine, game, more, _):
    joined = 0
    for seat, rng, steps, record in games(engine, game, more):
        start = len(steps) // 2
        state = steps[start][0]
        if not state["landlord"]:
            continue
        typist = Typist(engine, game, seat, ["midway", "".join(state["hand"])])
        follow_from(engine, typist, steps[start:], record, rng)
        followed, true = seen(engine, typist.reply["record"], seat), seen(engine, record, seat)
        for field in "hand", "hand_sizes", "scores", "wild", "handicap", "factors", "shown":
            assert followed[field] == true[field]
        joined += 1
    assert joined > 2


def test_cards_with_several_readings_are_asked_about(engine):
    game, *lines = WILD
    reply = engine("follow", game=game, lines=[*lines, "3337"])
    assert (reply["ask"], reply["advise"]) == ("reading", False)
    assert [word.pop("move")["cards"] for word in reply["words"]] == [list("3337")] * 2
    assert reply["words"] == [
        {"line": "1", "text": "3 3 3 7  (trio with a solo)"},
        {"line": "2", "text": "3 3 3 3*  (soft bomb)"},
    ]
    for typed in ["3337", "2"], ["3337", "3333*"], ["3333*"], ["3337", "1", "undo", "2"]:
        assert moves(engine, *WILD, *typed)[-1] == "3333*"
    for typed in ["3337", "1"], ["3337", "3337"], ["=3337"]:
        assert moves(engine, *WILD, *typed)[-1] == "3337"
    assert moves(engine, *WILD, "33", "3: 97")[-2:] == ["pass", "99*"]


def test_the_table_of_a_game_under_way_may_have_several_readings(engine):
    lines = ["midway", "355kk", "4", "2", "2", "7", "9997"]
    reply = engine("follow", game=WILD[0], lines=lines)
    assert (reply["ask"], len(reply["words"])) == ("reading", 2)
    record = engine("follow", game=WILD[0], lines=[*lines, "2", "3", "", ""])["record"]
    assert keys(record)["table"] == "9999*"


def test_the_terminal_lists_the_readings_and_enter_needs_no_choice(kibitz):
    game, hand, _, *lines = WILD
    out = follow(kibitz, game, "--lang", "zh", lines=[hand, "1", *lines, "3337", "2"])
    assert "癞子是哪张" in out
    assert "  2. 3 3 3 3*" in out
    assert keys((kibitz.folder / "doudizhu.txt").read_text())["moves"][-1] == "3333*"
    start = f"game: {game}; wild: 7; hand1: 3337; hand2: ?3; hand3: ?3; turn: 1"
    out = follow(kibitz, "-e", start, lines=["."])
    assert "Which of these" not in out
    assert "You win!\nYour points: +" in out


def test_another_landlord_shows_his_cards(engine):
    game, start = "doudizhu:show=on,double=on", [HAND, "", "2", "3"]
    whole = moves(engine, game, *start, "kbr", "double, pass, pass", "show", OTHER + "kbr")
    assert whole == ["bid 3", "double", "pass", "pass", "show"]
    assert moves(engine, game, *start, "kbr", f"double, 2: show {OTHER}kbr") == whole
    assert moves(engine, game, *start, "?", "double, 2: show", "kbr", OTHER + "kbr") == whole


def test_undo_in_a_saved_game_forgets_the_shown_hand_and_the_wild_rank(engine):
    lines = [HAND, "", "2", "3", "kbr", "wild 7", "show", OTHER + "kbr"]
    game = "doudizhu:show=on,wild=on"
    saved = engine("follow", game=game, lines=lines)["record"]
    for undone, kept in (1, 6), (2, 5), (3, 4), (4, 3):
        reply = engine("follow", **{"from": saved}, lines=["undo"] * undone)
        then = engine("follow", game=game, lines=lines[:kept])
        assert (reply["ask"], reply["record"]) == (then["ask"], then["record"])


def test_a_question_with_few_answers_offers_them(engine):
    def offered(game, *lines):
        return [word["line"] for word in engine("follow", game=game, lines=list(lines))["words"]]

    midway = ["midway", "355kk", "4", "2", "2"]
    assert offered("doudizhu:bidding=rob,double=super", *midway) == ["1", "2", "4", "8"]
    assert offered("doudizhu:double=super", *midway, "3") == ["1", "2", "4"]
    assert offered("doudizhu:double=on", *DOUDIZHU, "3", "44k") == ["double", "pass"]


SHOWN = [HAND, "", "2", "3", "kbr", "show"]


@pytest.mark.bad_input
@pytest.mark.parametrize(
    ("options", "lines", "cause"),
    [
        ("wild=on", [*WILD[1:-1], "r"], "one rank, and no joker"),
        ("wild=on", [*WILD[1:], "wild 8"], "is 7 already"),
        ("wild=on", [*WILD[1:], "3337", "3"], "a number from 1 to 2"),
        ("wild=on", [*WILD[1:], "3337, pass"], "several readings"),
        ("wild=on", [*WILD[1:], "33", "99*9*9*"], "too many of the card 7"),
        ("show=on", [*SHOWN, OTHER], "cards to name: 20, not 17"),
        ("show=on", [*SHOWN, OTHER + "qbr"], "K is missing"),
        ("show=on", [*SHOWN, "333" + OTHER[3:] + "kbr"], "3 is somewhere else"),
        ("show=on", [*SHOWN, OTHER + "kbr", "aa"], "player 2 cannot hold A A"),
        ("show=on", [*SHOWN[:-1], "show, 33"], "first name the cards that were shown"),
        ("show=on", [*SHOWN[:-2], "?", "show", "?"], "the kitty is in the hand shown"),
        ("show=on", [HAND, "2", "1"], "one of: 2, 3, 4, 5"),
        ("show=on", [HAND, "2", "5", "44"], "cards to name: 17, not 2"),
        ("show=on", [HAND, "1", "5", "1"], "lies open already"),
        ("show=off", [HAND, "2", "3", "kbr", "show"], "needs show=on"),
        ("double=on", [*DOUDIZHU, "3", "44k", "33"], "the doubling comes first"),
        ("double=super", ["midway", "355kk", "4", "2", "2", "", "3"], "one of: 1, 2, 4"),
        ("duel=on", [HAND], "without 3s and 4s"),
        ("duel=on", ["midway", "55kk", "2", "", "3"], "would have won already"),
    ],
)
def test_an_impossible_line_is_refused(engine, options, lines, cause):
    game = f"doudizhu:{options}"
    engine("follow", game=game, lines=lines[:-1])
    assert cause in engine.ask("follow", game=game, lines=lines)["error"]
