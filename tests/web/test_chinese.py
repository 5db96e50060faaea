"""In Chinese, no page joins texts with ASCII punctuation, for the eye or for a screen reader."""

from playwright.sync_api import expect
from rooming import after_a_game, page_of
from studying import BLUNDER, address

from browsing import button
from solo_table import game_card, sit
from test_translations import ascii_punctuation

TEXTS = """() => [
  ...document.body.innerText.split("\\n"),
  ...[...document.querySelectorAll("[aria-label], [title]")].flatMap(
    (each) => [each.getAttribute("aria-label") ?? "", each.title ?? ""]),
].map((text) => text.replace(/https?:\\S+|\\d[:,]\\d+|\\d : /g, "0"))"""  # links, times and figures
PEASANTS_WIN = "game: doudizhu:ban=trio-solo+trio-pair; hand1: 34; hand2: 5; hand3: 6; turn: 2"


def check(page, drawn):
    expect(page.locator(drawn).first).to_be_visible()
    texts = page.evaluate(TEXTS)
    assert [place for text in texts for place in ascii_punctuation(text)] == [], drawn


def test_the_front_page_and_the_table(server, visit):
    page = visit(server.url, {"rules.nim": "nim:heaps=1-2-3"}, locale="zh")
    check(page, ".games")
    button(game_card(page, "durak"), "设置").click()
    check(page, "dialog[open] form")
    page.keyboard.press("Escape")
    for record in "game: durak:players=3; seed: 7", "game: doudizhu:bidding=off; seed: 7":
        sit(page, record)
        button(page, "提示").click()
        check(page, ".advice")
        button(page, "记牌器").click()
        check(page, ".counter li")
        button(page, "记牌器").click()
    for record in "game: nim", "game: connect4; moves: 4, 4":
        sit(page, record)
        button(page, "规则").click()
        check(page, "dialog[open]")
        page.keyboard.press("Escape")
    sit(page, PEASANTS_WIN)
    check(page, ".result .reason")


def test_the_study_pages(server, visit):
    following = {"id": "follow-1", "game": "durak:players=3", "lines": ["6S 7S 8S 9S JD QD", "AH"]}
    page = visit(server.url, {"follow": following}, locale="zh")
    for name, query, drawn in (
        ("review", {"record": BLUNDER, "seat": 1}, ".graph [aria-label]"),
        ("replay", {"record": PEASANTS_WIN + "; moves: 5"}, ".replay-moves"),
        ("puzzle", {"game": "durak", "seed": 3}, ".hand"),
        ("follow", {}, "#follow-question"),
    ):
        page.goto(address(server, name, **query))
        check(page, drawn)


def test_a_room_of_friends_and_the_past_games(server, visit):
    page = page_of(server, visit, after_a_game(server)[0], locale="zh")
    check(page, ".result")
    page.goto(address(server, "games"))
    check(page, ".past-names")
