"""What lies on the board fits small screens."""

from playwright.sync_api import expect
from test_board import board  # noqa: F401

from browsing import PHONE, card, tap

BIDDING = "game: doudizhu; seed: 7"
DOUBLING = "game: doudizhu:double=super; seed: 3; landlord: 1; moves: double, pass"
MANY_USES = """game: durak:players=6,cards=52,transfer=on,show=on; trump: H; hand1: 7H 9S JS
hand2: 2C 3C 4C; hand3: 2D; hand4: 4D; hand5: 6D; hand6: 7S 7D 2S; turn: 6; moves: 7S 7D"""
CLASHES = """() => {
  const parts = [...document.querySelectorAll(".own .badge, .prompt > span, .actions button")];
  const boxes = parts.map((part) => part.getBoundingClientRect());
  const meet = (a, b) =>
    a !== b && a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
  const isBad = (a) => a.left < 0 || a.right > innerWidth || boxes.some((b) => meet(a, b));
  return parts.filter((_, i) => isBad(boxes[i])).map((part) => part.textContent);
}"""
LINES = """() => {
  const labels = [...document.querySelectorAll(".actions .button-label")];
  return new Set(labels.map((label) => Math.round(label.getBoundingClientRect().top))).size;
}"""
CUT_NAMES = """async (record) => {
  const { request } = await import("./backend.js");
  const players = Array(6).fill({ name: "Константин" });
  board.show(await request("state", { record, seat: 1, suit_key: "a" }), { players });
  return [...document.querySelectorAll(".others .name")].filter(
    (name) => name.scrollWidth > name.clientWidth || name.scrollHeight > name.clientHeight + 2,
  ).length;
}"""


def test_the_prompt_the_buttons_and_six_names_fit(board):  # noqa: F811
    page = board(BIDDING, stored={"language": "ru"}, **PHONE)
    for width, height in (320, 568), (390, 664), (568, 320), (667, 320), (844, 390):
        page.set_viewport_size({"width": width, "height": height})
        for record in BIDDING, DOUBLING:
            board(record)
            assert page.evaluate(CLASHES) == [], width
            assert page.evaluate(LINES) == 1, width
        board(MANY_USES)
        tap(card(page, "7H"))
        assert page.evaluate(CLASHES) == [], width
        assert page.evaluate(CUT_NAMES, MANY_USES) == 0, width


def test_nim_shows_what_the_last_move_took(board):  # noqa: F811
    heap = board("game: nim; moves: 1-1, 3-2").locator(".heap:has(.taken)")
    expect(heap.locator(".taken")).to_have_count(2)
    expect(heap.locator("b")).to_have_text("3−2")
