"""Choosing moves on the board, in positions that are set up for it: pointer, touch and keys."""

import pytest
from playwright.sync_api import expect

from browsing import INDEX, PHONE, button, card, tap

# A board on which seat 1 plays and nobody answers.
MOUNT = """async (record) => {
  const { request } = await import("./backend.js");
  const { Board } = await import("./board/board.js");
  const show = async () => board.show(await request("state", { record, seat: 1, suit_key: "a" }));
  const board = new Board(async (move) => {
    ({ record } = await request("play", { record, move }));
    await show();
    board.element.dataset.moved = move;
  });
  window.live?.abort();
  Object.assign(window, { board, redraw: show, live: new AbortController() });
  board.goLive(live.signal);
  const holder = document.createElement("div");
  holder.style.cssText = "position: fixed; inset: 48px 0 0";
  holder.append(board.element);
  document.getElementById("page").replaceChildren(holder);
  await show();
  board.element.focus();
}"""
MOVING = "document.getAnimations().filter((each) => each.effect.getTiming().duration > 0).length"
LANDLORD = "game: doudizhu; hand1: 344567899TJJQKAA22BR; hand2: 3355; hand3: 66"
PAIR = "game: doudizhu; hand1: 355KK; hand2: 66; hand3: 447; turn: 3; moves: 44"
DEFENCE = """game: durak:transfer=on; trump: H; hand1: 7C 9S 8H KD; hand2: 7S 7D 6C 9C JC QC
turn: 2; moves: 7S 7D"""


@pytest.fixture
def board(server, visit):
    pages = []

    def mount(record, **options):
        if not pages:
            pages.append(visit(server.url, **options))
            expect(pages[0].locator(".games")).to_be_visible()
        pages[0].evaluate(MOUNT, record)
        return pages[0]

    return mount


def expect_move(page, move):
    expect(page.locator(".board")).to_have_attribute("data-moved", move)


def picked(page):
    cards = page.locator('.hand [aria-pressed="true"]')
    return "".join(cards.evaluate_all("all => all.map(c => c.dataset.card)"))


def point(locator):
    locator.hover(position=INDEX)  # waits until it has landed, and takes taps
    box = locator.bounding_box()
    return {"x": box["x"] + INDEX["x"], "y": box["y"] + INDEX["y"]}


def drag(page, start, end):
    page.mouse.move(**start)
    page.mouse.down()
    page.mouse.move(**end, steps=4)
    page.mouse.up()


def swipe(page, start, end):
    session = page.context.new_cdp_session(page)
    middle = {axis: (start[axis] + end[axis]) / 2 for axis in "xy"}
    for kind, at in [("Start", [start]), ("Move", [middle]), ("Move", [end]), ("End", [])]:
        session.send("Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": at})


def test_a_finger_reaches_twenty_cards_sweeps_and_drags(board):
    page = board(LANDLORD, **PHONE)
    cards = page.locator(".hand button").all()
    for each in cards:
        page.touchscreen.tap(**point(each))
    expect(page.locator('.hand [aria-pressed="true"]')).to_have_count(20)
    assert page.evaluate("document.documentElement.scrollWidth") == 360
    page.keyboard.press("Escape")

    swipe(page, point(card(page, "8")), point(card(page, "3")))
    expect(page.locator('.hand [aria-pressed="true"]')).to_have_count(6)
    assert picked(page) == "876543"  # the chain, without the second 4
    swipe(page, point(card(page, "6")), {"x": 180, "y": 250})
    expect_move(page, "345678")


def test_the_button_steps_through_the_answers_and_a_wrong_pick_is_explained(board):
    page = board(PAIR)
    tap(card(page, "3"))
    button(page, "Play").click()
    expect(page.get_by_role("alert")).to_contain_text("pair")
    for expected in ["55", "KK", "55"]:
        button(page, "Next option").click()
        assert picked(page) == expected
    button(page, "Play").click()
    expect_move(page, "55")


def test_a_defender_taps_aims_or_drags(board):
    page = board(DEFENCE, reduced_motion="no-preference")
    tap(card(page, "9S"))
    expect_move(page, "7S/9S")

    board(DEFENCE)
    tap(card(page, "8H"))
    expect(page.locator(".actions button")).to_have_count(3)
    page.locator('[data-target="7D"]').click()
    expect_move(page, "7D/8H")

    board(DEFENCE)
    drag(page, point(card(page, "8H")), point(page.locator('[data-target="7S"] .card')))
    expect_move(page, "7S/8H")

    board(DEFENCE)
    tap(card(page, "7C"))
    expect_move(page, "transfer 7C")


def test_keys_play_the_focus_stays_and_moves_are_spoken(board):
    page = board(DEFENCE)
    page.keyboard.press("Home")
    page.keyboard.press("ArrowRight")
    expect(button(page, "9 of spades")).to_be_focused()
    page.keyboard.press("Enter")
    expect(page.get_by_role("log")).to_contain_text("Seat 1 covers the 7 of spades with the 9")
    expect(button(page, "king of diamonds")).to_be_focused()
    page.keyboard.press("p")
    expect_move(page, "take")
    expect(button(page, "king of diamonds")).to_be_focused()
    assert page.evaluate(MOVING) == 0  # motion is reduced

    board(PAIR)
    for key in ["Home", "Space", "ArrowRight", "Space", "Enter"]:
        page.keyboard.press(key)
    expect_move(page, "KK")

    board("game: tictactoe")
    for key in ["ArrowRight", "ArrowRight", "ArrowDown", "Space"]:
        page.keyboard.press(key)
    expect(button(page, "Row 2, column 2 X")).to_be_focused()


def test_a_seat_shows_its_latest_move(board):
    page = board("game: doudizhu; seed: 7; moves: bid 3")
    button(page, "Next option").click()
    button(page, "Play").click()
    expect(page.locator(".play.near .card").first).to_be_visible()
