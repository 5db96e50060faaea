"""`follow`: each convenience by itself, and the terminal."""

import random

import pytest
from following import DOUDIZHU, DURAK, follow, keys, moves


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


def test_a_card_out_of_turn_enters_the_record_at_once(engine):
    reply = engine("follow", game="durak", lines=[*DURAK, "6d 9d 6c 9c"])
    assert keys(reply["record"])["moves"] == ["6D", "9D", "6C", "@2 9C"]
    assert reply["position"] == reply["record"]
    assert moves(engine, "durak", *DURAK, "6d 9d 6c 9c", "9c/jc")[-1] == "9C/JC"


def test_cards_that_are_led_together_are_one_move(engine):
    assert moves(engine, "durak", *DURAK, "6d 6c 9d") == ["6D 6C", "6D/9D"]
    assert moves(engine, "durak", *DURAK, "6d, 6c") == ["6D", "@2 6C"]
    assert moves(engine, "durak", *DURAK[:2], "1", "6s 6h") == ["6S", "6H"]


def test_a_player_who_seemed_done_may_still_throw_in(engine):
    lines = [*DURAK, "7d take", ""]
    assert moves(engine, "durak:players=3", *lines) == ["7D", "take", "done"]
    late = moves(engine, "durak:players=3", *lines, "2: 7c")
    assert late == ["7D", "take", "7C"]
    later = moves(engine, "durak:players=4", *lines, "1: 7s", "2: 7c")
    assert later == ["7D", "take", "@4 done", "@1 7S", "7C"]


def test_the_advised_move_is_taken_as_it_is_given_out_of_turn(engine):
    def after(*lines):
        return engine("follow", game="durak:players=3", lines=[*DURAK, *lines])

    assert not after()["advise"]
    assert (after("7d")["advise"], after("7d")["turn"]) == (True, 3)
    assert keys(after("7d", "@1 7S")["record"])["moves"] == ["7D", "@1 7S"]
    assert after("7d", "wait")["record"] == after("7d")["record"]
    assert not after("7d 8d", "1: done")["advise"]


def test_the_terminal_advises_out_of_turn_where_enter_is_still_the_others_pass(kibitz):
    out = follow(kibitz, "durak:players=3", lines=[*DURAK, "8d"])
    assert "Hint: wait" in out
    out = follow(kibitz, "durak:players=3", "--save", "two", lines=[*DURAK, "7d", "."])
    assert "Hint: 7♠" in out.split("Player 3? .")[0]
    assert keys((kibitz.folder / "two").read_text())["moves"] == ["7D", "take"]


def test_a_strict_record_goes_on_in_free_order(engine):
    start = (
        "game: durak:players=3; hand1: 6S 7S; hand2: ?3; hand3: ?3; trump: H;"
        " table: 6D/7D; leader: 2; turn: 1"
    )
    reply = engine("follow", **{"from": start}, lines=["6s 7s"])
    assert keys(reply["record"])["moves"] == ["6S", "@1 7S"]


def test_a_shown_trump_passes_the_attack_on(engine):
    game, start = "durak:transfer=on,show=on", [*DURAK[:2], "1", "7s"]
    words = engine("follow", game=game, lines=start)["words"]
    assert [word["line"] for word in words] == ["take", "transfer ", "show 7H"]
    assert moves(engine, game, *start, "show 7h kh") == ["7S", "show 7H", "KH"]
    assert moves(engine, game, *start, "show") == ["7S", "show 7H"]
    held = engine("follow", game=game, lines=[*DURAK[:2], "1", "kh"])["words"]
    assert [word["line"] for word in held] == ["take", "transfer "]


def test_midway_with_teams_the_lead_of_a_seat_that_is_out_names_the_defender(engine):
    lines = ["midway", "7s 9d ah", "2", "0", "2", "0", "h", "", ""]
    game = "durak:players=4,teams=on"
    assert "even if a partner" in engine("follow", game=game, lines=lines)["question"]
    for lead, defender in ("1", 2), ("3", 4):
        record = engine("follow", game=game, lines=[*lines, lead])["record"]
        state = engine("state", record=record, seat=1)
        assert (state["leader"], state["defender"]) == (1, defender)


def test_the_end_tells_places_and_epaulettes(kibitz):
    start = "game: durak:players=3; hand1: 6S 6D; hand2: ?3; hand3:; trump: H; turn: 1"
    out = follow(kibitz, "-e", start, lines=["6s 6d take"])
    assert "You win!\nPlaces: 1. Player 3; 2. You; 3. Player 2\nEpaulettes: 2 (Player 2)\n" in out


def test_players_who_did_nothing_need_no_word(engine):
    three = moves(engine, "durak:players=3", *DURAK[:2], "1", "6s 8s 8d 10d +7c")
    assert three == ["6S", "8S", "@3 8D", "10D", "done", "done"]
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
        ("durak:players=3", [*DURAK, "6d", "1: done"], "too early to say done"),
        ("durak:players=3,throw=leader", [*DURAK, "7d", "7s"], "cannot be thrown in"),
        ("durak:players=4,teams=on", [*DURAK, "7d", "7s"], "cannot be thrown in"),
        ("durak:transfer=on", [*DURAK[:2], "1", "7s", "show"], "show=on"),
        ("durak", ["undo"], "nothing to take back"),
        ("doudizhu", [*DOUDIZHU, "3", "222"], "2 is somewhere else"),
        ("doudizhu", [*DOUDIZHU, "pass, 3", "44k", "222"], "too many of the card 2"),
    ],
)
def test_an_impossible_line_is_refused_by_name(engine, game, lines, cause):
    assert cause in engine.ask("follow", game=game, lines=lines)["error"]


@pytest.mark.bad_input
@pytest.mark.parametrize(
    "game",
    ["durak:transfer=on", "durak:players=4,transfer=on,show=on", "doudizhu", "doudizhu:wild=on"],
)
def test_whatever_is_typed_the_saved_game_goes_on_from_the_same_position(engine, game):
    rng = random.Random(1)
    start, words = DOUDIZHU, [*"3456789tjqka2br", "44", "44k", "?", "pass"]
    if game.startswith("durak"):
        cards = [rank + suit for rank in "6789jk" for suit in "shdc"]
        start, words = DURAK, [*cards, *cards, "take", "done", "@3", "show", "ts", "/", "transfer"]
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
