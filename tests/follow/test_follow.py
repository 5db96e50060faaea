"""`follow`: whole games typed as a person would type them, and each convenience by itself."""

import json
import random
from itertools import pairwise

import pytest

DURAK = ["6s 7s 9d jc kh ah", "qh", "2"]  # hand, face-up trump, leader
DOUDIZHU = ["3345567789tjqka22", ""]  # hand, first bidder


def keys(record):
    """A record's keys, with its moves as one list."""
    found = {"moves": []}
    for line in record.splitlines():
        key, _, value = line.partition("#")[0].partition(":")
        if key == "moves":
            found["moves"] += value.strip().split(", ")
        elif key:
            found[key] = value.strip()
    return found


def deal_and_play(engine, game, seed, bot):
    """The state that seat 1 sees before each move, with that move; and the finished record."""
    record = engine("new", game=game, seed=seed)["record"]
    steps = []
    while (state := engine("state", record=record, seat=1))["turn"]:
        move = engine("analyse", record=record, bot=bot, seed=len(steps))["best"]
        steps.append((state, move))
        record = engine("play", record=record, move=move)["record"]
    return [*steps, (state, None)], record


def bouts(steps):
    """Each bout's steps, and the state after it."""
    start = 0
    for i, (state, move) in enumerate(steps):
        if i > start and (not state["table"] or not move):
            yield steps[start:i], state
            start = i


def told_cards(bout, rng):
    """The cards of a bout, with no `done`. With `rng`, throw-ins jump ahead of covers."""
    told = []
    for state, move in bout:
        open_cards = [pair["attack"] for pair in state["table"] if not pair["cover"]]
        covers = state["turn"] == state["defender"] and move[0] != "t"
        if covers and "/" not in move:
            move = f"{open_cards[0]}/{move}"
        if move == "done":
            continue
        at = len(told)
        thrown = state["table"] and state["turn"] != state["defender"]
        if rng and thrown and move[:-1] == bout[0][1].split()[0][:-1]:
            lead = max(i for i, item in enumerate(told) if i == 0 or "transfer" in item)
            at = rng.randint(lead + 1, at)
        told.insert(at, f"{state['turn']}: {move}")
    return told


def durak_lines(steps, rng=None, *, whole_draws=False):
    """With `whole_draws`, the face-up trump is named like any other card that is drawn."""
    first = steps[0][0]
    lines = [" ".join(first["hand"]), first["trump_card"] or first["trump"], str(first["turn"])]
    for bout, after in bouts(steps):
        told = told_cards(bout, rng)
        if len(first["hand_sizes"]) == 2 and not rng:  # the cards alone tell all
            told = [
                item[3:].split("/")[-1] if "/" not in move else item[3:]
                for item, move in zip(
                    told, [move for _, move in bout if move != "done"], strict=True
                )
            ]
        lines.append(", ".join(told))
        seen = {*bout[0][0]["hand"], *after["known"][0]}
        drawn = [card for card in after["hand"] if card not in seen]
        trump = first["trump_card"]
        if whole_draws and bout[0][0]["deck_size"] and trump in after["hand"]:
            drawn.insert(0, trump)
        lines.append("+" + " ".join(drawn) if drawn else None)
    return lines


def follow_durak(engine, game, lines):
    """Presses Enter after a bout without a draw, as long as cards lie on the table."""
    typed = []
    for line in lines:
        if line is not None:
            typed.append(line)
            continue
        while (reply := engine("follow", game=game, lines=typed))["ask"]:
            if not engine("state", record=reply["position"])["table"]:
                break
            typed.append("")
    return engine("follow", game=game, lines=typed)


GAMES = [
    "durak",
    "durak:transfer=on",
    "durak:players=3",
    "durak:players=4,transfer=on",
    "durak:players=6,throw=neighbours",
    "durak:simple=on,cards=24",
]


@pytest.mark.parametrize("game", GAMES)
def test_whole_games_of_durak_end_with_the_true_view(engine, game):
    for seed in range(4):
        steps, record = deal_and_play(engine, game, seed, "rules" if seed else "random")
        true = engine("view", record=record, seat=1)["record"]
        reply = follow_durak(engine, game, durak_lines(steps))
        assert reply["ask"] is None
        assert keys(reply["record"])["moves"] == keys(true)["moves"]
        assert engine("state", record=reply["record"], seat=1) == steps[-1][0]


@pytest.mark.parametrize("game", ["durak", "durak:players=3,transfer=on", "durak:cards=24"])
def test_whole_games_in_which_every_drawn_card_is_named(engine, game):
    trump_alone = 0
    for seed in range(12):
        steps, _ = deal_and_play(engine, game, seed, "rules")
        lines = durak_lines(steps, whole_draws=True)
        trump_alone += f"+{steps[0][0]['trump_card']}" in lines
        reply = follow_durak(engine, game, lines)
        assert engine("state", record=reply["record"], seat=1) == steps[-1][0]
    assert trump_alone


def last_cards(engine, *lines):
    start = "game: durak; hand1: 6S 7S 8S 9S JS QS; hand2: ?6; deck: 9D; turn: 1"
    return engine.ask("follow", **{"from": start}, lines=["6s", "10s", *lines])


def test_the_face_up_trump_may_be_named_as_drawn_or_left_out(engine):
    unnamed = last_cards(engine, "")["record"]
    assert last_cards(engine, "+9d")["record"] == unnamed
    assert last_cards(engine, "", "+9d")["record"] == unnamed
    assert "do not fit" in last_cards(engine, "+8d")["error"]
    assert "do not fit" in last_cards(engine, "+9d 8d")["error"]


def test_the_face_up_trump_may_lead_the_next_bout_before_this_one_is_said_to_be_over(engine):
    start = "game: durak; hand1: 6S 7S 8S 9S JS QS KS; hand2: ?6; deck: {}; turn: 1"
    reply = engine("follow", **{"from": start.format("9D")}, lines=["6s 10s 9d"])
    assert keys(reply["record"])["moves"] == ["6S", "10S", "done", "9D"]
    reply = engine.ask("follow", **{"from": start.format("?1 9D")}, lines=["6s 10s 9d"])
    assert "lies under the deck" in reply["error"]


def test_the_face_up_trump_does_not_count_among_the_cards_to_name(engine):
    start = "game: durak; hand1: 6S 7S 8S 9S JS; hand2: ?6; deck: ?1 9D; turn: 1"
    reply = engine.ask("follow", **{"from": start}, lines=["6s 10s +9d"])
    assert "cards to name: 1, not 0" in reply["error"]


@pytest.mark.parametrize(
    ("record", "advice", "item"),
    [
        (
            "game: durak; hand1: 6S 7S 9D JC KH AH; hand2: ?6; deck: ?23 QH; turn: 2;"
            " moves: 6D, 9D, done",
            '"draw1 CARDS"',
            "draw1 8C",
        ),
        (
            "game: doudizhu; hand1: ?17; hand2: 3345567789TJQKA22; hand3: ?17; moves: pass, bid 3",
            '"kitty CARDS"',
            "kitty 44K",
        ),
    ],
)
def test_a_hand_with_unnamed_cards_says_what_to_send(engine, record, advice, item):
    assert advice in engine.ask("moves", record=record)["error"]
    assert engine("moves", record=f"{record}, {item}")["moves"]


def test_a_hand_that_was_never_named_asks_for_its_key(engine):
    record = "game: doudizhu; hand1: ?17; hand2: ?17; hand3: ?17; moves: bid 3"
    assert '"hand1"' in engine.ask("moves", record=record)["error"]


def test_a_review_in_json_judges_every_part(kibitz, engine):
    lines = [*DURAK, "8s take", "", "6d 6c 6c/jc js js/ah ad", "take", "2: done"]
    saved = engine("follow", game="durak", lines=lines)["record"]
    reply = json.loads(kibitz("review", "-e", saved, "--json", "--ms", 60000))
    (part,) = reply["earlier"]
    assert [(choice["ply"], choice["move"]) for choice in part["moves"]] == [
        (2, "take"),
        (5, "6C/JC"),
    ]
    assert keys(part["record"])["moves"][4] == "6C/JC"
    assert part["summary"]["choices"] == 2
    last = engine("review", record=saved.partition("# earlier")[0], ms=60000)
    assert [choice["ply"] for choice in reply["moves"]] == [one["ply"] for one in last["moves"]]
    assert last["earlier"] == []


@pytest.mark.bad_input
def test_a_review_tells_earlier_parts_from_notes_and_refuses_bad_ones(engine):
    def review(comments):
        return engine.ask("review", record=f"game: nim\n{comments}", seat=2)

    assert review("# earlier: we played at home")["earlier"] == []
    assert "earlier part 1" in review("# earlier: game: chess")["error"]
    assert "at most 100" in review("# earlier: game: nim\n" * 101)["error"]


@pytest.mark.parametrize("game", GAMES[:5])
def test_throw_ins_out_of_turn_come_to_the_same_end(engine, game):
    for seed in range(4):
        steps, _ = deal_and_play(engine, game, seed, "rules")
        reply = follow_durak(engine, game, durak_lines(steps, random.Random(seed)))
        state = engine("state", record=reply["record"], seat=1)
        for field in "hand", "hand_sizes", "discard", "scores":
            assert state[field] == steps[-1][0][field]


@pytest.mark.parametrize("game", ["doudizhu", "doudizhu:bidding=rob", "doudizhu:bidding=off"])
def test_whole_games_of_dou_dizhu_end_with_the_true_view(engine, game):
    for seed in range(8):
        steps, record = deal_and_play(engine, game, seed, "rules")
        lines = ["".join(steps[0][0]["hand"])]
        lines.append("".join(steps[0][0]["kitty"]) or "1")
        for (state, move), (after, _) in pairwise(steps):
            lines.append("" if move == "pass" else move.lower().removeprefix("bid "))
            if after["landlord"] and not state["landlord"]:
                lines.append("".join(after["kitty"]))
        reply = engine("follow", game=game, lines=lines)
        assert reply["record"] == engine("view", record=record, seat=1)["record"]


def moves(engine, game, *lines):
    return keys(engine("follow", game=game, lines=list(lines))["record"])["moves"]


def test_a_card_out_of_turn_waits_on_the_table_and_the_advice_sees_it(engine):
    reply = engine("follow", game="durak", lines=[*DURAK, "6d 9d 6c 9c"])
    assert keys(reply["record"])["moves"] == ["6D", "9D", "6C"]
    assert keys(reply["position"])["table"] == "6D/9D 6C 9C"
    resumed = engine("follow", **{"from": reply["record"]})
    assert resumed["position"] == reply["position"]
    later_first = moves(engine, "durak", *DURAK, "6d 9d 6c 9c", "9c/jc")
    assert later_first == ["6D", "9D", "9C", "JC", "6C"]


def test_a_bout_that_no_order_of_moves_gives_is_followed_from_the_table(engine):
    lines = [*DURAK, "6d 6c 6c/jc js js/ah ad take", ""]
    state = engine("state", record=engine("follow", game="durak", lines=lines)["record"], seat=1)
    assert {"6D", "6C", "JS", "AD", "JC", "AH"} < set(state["hand"])
    assert state["hand_sizes"] == [10, 6]


def test_such_a_bout_is_announced_and_the_moves_before_it_are_kept(kibitz, engine):
    before = [*DURAK, "8s take", "", "6d 6c 6c/jc js js/ah ad"]
    out = follow(kibitz, "durak", lines=[*before, "take", "2: done"])
    assert out.count("The earlier moves are kept") == 1
    follow(kibitz, "--from", "durak.txt", lines=[])
    saved = (kibitz.folder / "durak.txt").read_text()
    (part,) = [line.partition("# earlier: ")[2] for line in saved.splitlines() if "earlier" in line]
    assert keys(part.replace("; ", "\n"))["moves"] == ["8S", "take", "done", "6D 6C", "6C/JC"]
    first, second = kibitz("review", "durak.txt", "--ms", 2000).split("starts again")
    assert "   2  take" in first
    assert "Choices" in second
    undone = engine("follow", **{"from": saved}, lines=["undo"] * (len(keys(saved)["moves"]) + 1))
    assert undone["record"] == part.replace("; ", "\n") + "\n"
    again = engine("follow", game="durak", lines=[*before, "take", "undo", "take"])
    assert again == engine("follow", game="durak", lines=[*before, "take"])
    assert (
        "earlier" not in engine("follow", game="durak", lines=[*before, "take", "undo"])["record"]
    )


def test_players_who_did_nothing_need_no_word(engine):
    three = moves(engine, "durak:players=3", *DURAK[:2], "1", "6s 8s 8d 10d +7c")
    assert three == ["6S", "8S", "done", "8D", "10D", "done", "done"]
    assert moves(engine, "durak", *DURAK, "6d take 8c") == ["6D", "take", "done", "8C"]
    played = moves(engine, "doudizhu", *DOUDIZHU, "3", "44k", "33 3: 99")
    assert played == ["bid 3", "33", "pass", "99"]


def test_it_offers_the_words_that_may_be_said(engine):
    def words(game, *lines):
        return [word["line"] for word in engine("follow", game=game, lines=list(lines))["words"]]

    assert words("durak", *DURAK) == []
    assert words("durak", *DURAK, "6d") == ["take"]
    assert words("durak:transfer=on", *DURAK, "6d") == ["take", "transfer "]
    assert words("durak", *DURAK, "6d 9d") == [""]
    assert words("durak", *DURAK, "6d 9d", "") == []
    assert words("doudizhu", *DOUDIZHU, "1") == ["bid 2", "bid 3", "pass"]
    assert words("doudizhu", *DOUDIZHU, "3", "44k") == []
    assert words("doudizhu", *DOUDIZHU, "3", "44k", "33") == ["pass"]


def test_it_asks_only_for_what_it_cannot_know(engine):
    def ask(game, *lines):
        return engine("follow", game=game, lines=list(lines))["ask"]

    assert ask("durak", *DURAK, "6d take", "") == "move"
    assert ask("durak", *DURAK, "6d 9d", "") == "draw"
    assert ask("doudizhu", *DOUDIZHU, "pass, 3") == "kitty"
    assert ask("doudizhu", *DOUDIZHU, "pass, 3", "?") == "move"
    assert ask("nim") == "move"


@pytest.mark.bad_input
@pytest.mark.parametrize(
    ("game", "lines", "cause"),
    [
        ("durak", ["6s 7s"], "dealt 6 cards, not 2"),
        ("durak", [DURAK[0], "kh"], "K♥ is somewhere else"),
        ("durak", [*DURAK, "qh"], "Q♥ lies under the deck"),
        ("durak", [*DURAK, "2: 7s"], "7♠ is in your hand"),
        ("durak", [*DURAK, "6d 6d"], "6♦ is on the table"),
        ("durak", [*DURAK, "6d 9d +8c", "6s 6d"], "6♦ has been discarded"),
        ("durak", [*DURAK, "6d 9d +6d"], "6♦ is somewhere else"),
        ("durak", [*DURAK, "6d 9d +8c 8d"], "cards to name: 1, not 2"),
        ("durak", [*DURAK, "6d 8c"], "8♣ is not the defender's"),
        ("durak", [*DURAK, "7: 6d"], "no player 7"),
        ("durak", [*DURAK, "6d/7d"], "cannot cover 6♦ with 7♦"),
        ("durak", ["undo"], "nothing to take back"),
        ("doudizhu", [*DOUDIZHU, "3", "222"], "2 is somewhere else"),
        ("doudizhu", [*DOUDIZHU, "pass, 3", "44k", "222"], "too many of the card 2"),
    ],
)
def test_an_impossible_line_is_refused_by_name(engine, game, lines, cause):
    assert cause in engine.ask("follow", game=game, lines=lines)["error"]


@pytest.mark.bad_input
@pytest.mark.parametrize("game", ["durak:transfer=on", "durak:players=4,transfer=on", "doudizhu"])
def test_whatever_is_typed_the_saved_game_goes_on_from_the_same_position(engine, game):
    rng = random.Random(1)
    start, words = DOUDIZHU, [*"3456789tjqka2br", "44", "44k", "?", "pass"]
    if game != "doudizhu":
        cards = [rank + suit for rank in "6789jk" for suit in "shdc"]
        start, words = DURAK, [*cards, *cards, "take", "done", "ts", "/", "transfer"]
    words += ["", "", "", "+", ",", "2:", "3:", "undo"]
    for _ in range(2):
        lines = list(start)
        for _ in range(150):
            line = " ".join(rng.choices(words, k=rng.choice([1, 1, 1, 2, 3])))
            reply = engine.ask("follow", game=game, lines=[*lines, line])
            lines += [] if "error" in reply else [line]
            if "record" in reply:
                resumed = engine("follow", **{"from": reply["record"]}, seat=1)
                assert resumed["position"] == reply["position"], lines
        assert len(lines) > len(start) + 5


def test_undo_takes_back_a_hand_a_move_and_a_draw(engine):
    clean = engine("follow", game="durak", lines=[*DURAK, "6d 9d", "", "8c"])
    lines = ["6s 7s 9d jc kh ad", "undo", *DURAK, "7d", "undo", "6d 9d", "", "8d", "undo", "8c"]
    assert engine("follow", game="durak", lines=lines) == clean
    resumed = engine("follow", **{"from": clean["record"]}, lines=["undo"])
    assert resumed["ask"] == "draw"
    resumed = engine("follow", **{"from": clean["record"]}, lines=["undo", "undo"])
    assert keys(resumed["record"])["moves"] == ["6D", "9D"]


def test_it_starts_midway_from_answers(engine):
    lines = ["midway", "7s 9d ah", "4", "2", "qh", "6h 6c", "8c/10c 8d", "2"]
    state = engine("state", record=engine("follow", game="durak", lines=lines)["record"], seat=1)
    assert (state["hand_sizes"], state["deck_size"]) == ([3, 4], 2)
    assert state["moves"] == ["9D", "AH", "take"]
    lines = ["midway", "355kk", "4", "2", "2", "99", "3", "br", ""]
    record = engine("follow", game="doudizhu", lines=lines)["record"]
    assert engine("moves", record=record)["moves"] == ["KK", "pass"]


def follow(kibitz, *args, lines):
    return kibitz("follow", *args, "--bot", "rules", stdin="\n".join(lines) + "\n")


def test_the_terminal_advises_saves_and_resumes(kibitz):
    out = follow(kibitz, "durak", lines=[*DURAK, "6x", "6d", "."])
    assert "is not a card" in out
    assert "Hint: 9♦" in out
    saved = kibitz.folder / "durak.txt"
    assert keys(saved.read_text())["moves"] == ["6D", "9D"]
    follow(kibitz, "--from", "durak.txt", lines=["+8c"])
    assert keys(saved.read_text())["deck"].startswith("? 8C")


def test_an_earlier_game_is_never_written_over(kibitz):
    earlier = kibitz.folder / "durak.txt"
    earlier.write_text("game: durak; seed: 3")
    for flags in ["durak"], ["durak", "--save", "durak.txt"], ["--from", "durak.txt"]:
        follow(kibitz, *flags, lines=DURAK)
    assert earlier.read_text() == "game: durak; seed: 3"
    assert len(list(kibitz.folder.glob("durak-?.txt"))) == 3


@pytest.mark.parametrize(
    ("args", "lines", "expected"),
    [
        (
            ["durak", "--lang", "ru"],
            ["6п 7п 9б вк кч тч", "дч", "2", "7б", "назад", "6б"],
            "Ваш ход",
        ),
        (["doudizhu", "--lang", "zh"], [DOUDIZHU[0], "２", "不叫，３分", "小王大王4"], "底牌"),
    ],
)
def test_it_speaks_three_languages(kibitz, args, lines, expected):
    out = follow(kibitz, *args, lines=lines)
    assert expected in out
    assert "Player" not in out
    assert len(keys(next(kibitz.folder.glob("*.txt")).read_text())["moves"]) in (1, 2)
