"""Moves, refusals and hints reach players in the page's own words, and are shown on the board."""

import re

import pytest
from playwright.sync_api import expect
from test_board import DEFENCE, board  # noqa: F401

from browsing import button, card, tap
from test_translations import LANGUAGES, translations

MARKED = """() => [...document.querySelectorAll(".marked")].map(
  ({ dataset }) => dataset.target ?? dataset.card ?? dataset.key ?? dataset.face)"""
SHOWN = """async (messages) => {
  const { messageOf } = await import("./controls.js");
  return messages.map(messageOf);
}"""
WORDS = """async (records) => {
  const { request } = await import("./backend.js");
  const { moveSentence, moveWords } = await import("./board/words.js");
  const said = [];
  for (const [record, name] of records) {
    const { game, history } = await request("state", { record, open: true });
    said.push(name ? moveSentence(history.at(-1), game, name) : moveWords(history.at(-1), game));
  }
  return said;
}"""
BOUT = "game: durak:transfer=on; trump: H; hand1: QS QD 7C; hand2: AS QC 8C; moves: "
SAID = {
    "ru": [
        (BOUT + "QS QD", "Вы", "Вы ходите дамой пик и дамой бубен"),
        (BOUT + "QS, AS", "Аня", "Аня бьёт даму пик тузом пик"),
        (BOUT + "QS, AS, QD", "", "Подкинуть даму бубен"),
        (BOUT + "QS, transfer QC", "Вы", "Вы переводите дамой треф"),
        (BOUT + "QS, AS, done", "Аня", "Аня: Бито"),
        (BOUT + "QS, take, done", "Аня", "Аня: Пас"),
        ("game: nim; moves: 3-1", "Аня", "Аня берёт 1 из кучки 3"),
    ],
    "zh": [
        (BOUT + "QS, AS", "你", "你用黑桃A压黑桃Q"),
        (
            "game: doudizhu; hand1: 3BR; hand2: 4; hand3: 5; moves: BR",
            "小明",
            "小明：王炸（小王、大王）",
        ),
        ("game: tictactoe; moves: 8", "", "第 3 行第 3 列"),
    ],
}


@pytest.mark.parametrize("language", SAID)
def test_moves_are_said_grammatically_and_cards_have_the_languages_index(server, visit, language):
    page = visit(server.url, {"language": language})
    expect(page.locator(".games")).to_be_visible()
    assert page.evaluate(WORDS, SAID[language]) == [said for *_, said in SAID[language]]
    drawn = """async (cards) => {
      const { cardImage, cardTile } = await import("./board/card.js");
      const images = cards.map(cardImage);
      await Promise.all(images.map((image) => new Promise((done) => (image.onload = done))));
      return cards.map((card, i) => [cardTile(card).textContent, images[i].src.startsWith("data")]);
    }"""
    assert (
        page.evaluate(drawn, ["QD", "B"])
        == {
            "ru": [["Д♦", True], ["★", False]],
            "zh": [["Q♦", False], ["小王", True]],
        }[language]
    )


def test_a_refusal_gives_the_true_cause(board):  # noqa: F811
    seven = "trump: H; hand1: 7D 9C; turn: 2; moves: 7S; hand2: 7S 6C"
    for game, cause in (
        ("durak", "This game has no transfers"),
        ("durak:transfer=on", "The next player holds too few cards to cover 2"),
    ):
        page = board(f"game: {game}; {seven}")
        tap(card(page, "7D"))
        expect(page.get_by_role("alert")).to_have_text(cause)

    board("game: doudizhu; hand1: 37777BR; hand2: 4; hand3: 5")
    for index in range(6):
        tap(page.locator(".hand button").nth(index))
    button(page, "Play").click()
    expect(page.get_by_role("alert")).to_have_text(re.compile("do not allow such kickers$"))
    expect(page.get_by_role("alert").get_by_label("red joker")).to_be_visible()


def test_a_hint_is_marked_on_the_board_and_enter_plays_it(board):  # noqa: F811
    for record, move, marked in (
        (DEFENCE, "7D/8H", ["7D", "7D/8H", "8H"]),
        (DEFENCE, "take", ["take"]),
        ("game: doudizhu; hand1: 355; hand2: 66; hand3: 7", "55", ["5", "5"]),
        ("game: nim", "3-2", ["3-2"]),
        ("game: connect4", "4", ["4"]),
        ("game: tictactoe", "8", ["8"]),
    ):
        page = board(record)
        page.evaluate("(move) => board.suggest(move, 'Why')", move)
        assert page.evaluate(MARKED) == marked
        page.keyboard.press("Enter")
        expect(page.locator(".board")).to_have_attribute("data-moved", move)
        expect(page.locator(".marked, .advice")).to_have_count(0)


def test_a_locked_board_marks_two_moves_of_a_far_seat(board):  # noqa: F811
    page = board(DEFENCE)
    marking = """async (record) => {
      const { request } = await import("./backend.js");
      const state = await request("state", { record, seat: 1, open: true, suit_key: "a" });
      board.show(state, { locked: true, bottom: 2 });
      board.mark("7S/9S");
      board.mark("take", 1, "played");
    }"""
    page.evaluate(marking, DEFENCE)
    assert page.evaluate(MARKED) == ["9S", "7S"]
    expect(page.locator(".mark-labels .tried")).to_have_text("Take")


def test_options_settle_their_own_clashes_and_check_what_is_typed(server, visit):
    page = visit(server.url, {"rules.durak": "durak:players=4,teams=on"})
    button(page.locator("[data-game=durak]"), "Options").click()
    page.get_by_label(re.compile("teaching", re.IGNORECASE)).check()
    expect(page.get_by_label("2", exact=True)).to_be_checked()
    page.keyboard.press("Escape")
    button(page.locator("[data-game=nim]"), "Options").click()
    heaps = page.get_by_label("Heaps")
    for typed, message in ("3, 5 7", ""), ("3 x", "Enter up to 8 numbers"):
        heaps.fill(typed)
        assert heaps.evaluate("(input) => input.validationMessage")[:21] == message


def test_no_refusal_of_a_game_names_an_option(server, visit):
    pairs = [
        pair
        for language in LANGUAGES
        for name in ("durak", "doudizhu", "small")
        for pair in translations(language, name)
        if "\n" not in pair[0]  # the terminal's help
    ]
    page = visit(server.url)
    shown = page.evaluate(SHOWN, [text for pair in pairs for text in pair if "=" in text])
    assert len(shown) > 20
    assert [text for text in shown if "=" in text] == []
