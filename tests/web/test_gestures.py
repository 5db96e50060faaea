"""The board plays only what was meant, by finger or by keys, and offers sensible moves first."""

from playwright.sync_api import expect
from test_board import DEFENCE, LANDLORD, board, expect_move, picked, point, swipe  # noqa: F401

from browsing import PHONE, button, card, hand, measured, tap

TRUMP = "game: durak:transfer=on; trump: H; hand1: 7H 9C; hand2: 7S 6C 8C JC; turn: 2; moves: 7S"


def ply(page):
    return int(page.locator(".board").get_attribute("data-ply"))


def offered(page, count):
    picks = []
    for _ in range(count):
        page.keyboard.press("n")
        picks.append(picked(page))
    return picks


def test_a_sweep_never_plays_and_nor_does_a_release_inside_the_hand(board):  # noqa: F811
    page = board("game: doudizhu; hand1: 33445566789TJQKA22BR; hand2: 7; hand3: 7", **PHONE)
    low, high = point(card(page, "6")), point(card(page, "K"))
    assert low["y"] - high["y"] > 48
    swipe(page, low, high)
    assert (picked(page), ply(page)) == ("KQJT9876", 0)

    page.keyboard.press("Escape")
    start = point(card(page, "A"))
    page.mouse.move(**start)
    page.mouse.down()
    page.mouse.move(**point(card(page, "T")), steps=3)
    page.mouse.move(start["x"] + 150, start["y"] - 150)  # the finger flies off the top
    page.mouse.up()
    assert (picked(page), ply(page)) == ("AKQJT", 0)

    board(DEFENCE)
    start = point(card(page, "9S"))
    swipe(page, {**start, "y": start["y"] + 60}, start)
    tap(card(page, "8H"))
    assert (picked(page), ply(page)) == ("8H", 1)


def test_a_double_tap_on_a_cover_plays_one_card(board):  # noqa: F811
    position = "trump: H; hand1: 9S 10D JC; hand2: 7S 7D 6C; turn: 2; moves: 7S 7D"
    page = board(f"game: durak; {position}", **PHONE)
    spot = point(card(page, "9S"))
    spot["x"] += 25
    page.touchscreen.tap(**spot)
    # The ten has slid under the finger, but takes no tap yet.
    reached = """async ({ x, y }) => {
      while (board.element.dataset.ply === "1") await new Promise((next) => setTimeout(next));
      const ten = document.querySelector('[data-card="10D"]').getBoundingClientRect();
      return [ten.left < x && x < ten.right, !!document.elementFromPoint(x, y).closest("button")];
    }"""
    assert page.evaluate(reached, spot) == [True, False]
    tap(card(page, "10D"))
    expect_move(page, "10D")


def test_a_press_on_a_button_outlasts_a_redraw(board):  # noqa: F811
    page = board(DEFENCE)
    button(page, "Take").hover()
    page.mouse.down()
    page.evaluate("redraw()")
    page.mouse.up()
    expect_move(page, "take")


def test_a_tap_on_the_felt_puts_the_cards_back(board):  # noqa: F811
    for record, name in (LANDLORD, "8"), (DEFENCE, "8H"):
        page = board(record, **PHONE)
        tap(card(page, name))
        assert picked(page) == name
        page.locator(".middle").tap(position={"x": 180, "y": 5})
        assert picked(page) == ""


def test_next_option_starts_with_moves_that_keep_the_hand_in_shape(board):  # noqa: F811
    others = "hand2: 66; hand3: 447"
    page = board(f"game: doudizhu; hand1: 34567999JJKKKK2; {others}")
    assert offered(page, 3) == ["76543", "JJ999", "2999"]
    board(f"game: doudizhu; hand1: 5566789TKKKKA2; {others}; turn: 3; moves: 4")
    picks = offered(page, 10)
    assert picks[:4] == ["5", "6", "A", "2"]
    assert picks[-2:] == ["K", "KKKK"]
    board("game: durak; trump: H; hand1: 6H 9C AS; hand2: 7S")
    assert offered(page, 3) == ["9C", "AS", "6H"]


def test_space_picks_and_enter_settles_a_trump_with_two_uses(board):  # noqa: F811
    page = board(DEFENCE)
    card(page, "9S").press("Space")
    assert (picked(page), ply(page)) == ("9S", 1)

    for keys, move in (["Enter"], "7H"), (["ArrowRight", "Enter"], "transfer 7H"):
        board(TRUMP)
        card(page, "7H").press("Enter")
        uses = page.locator(".actions button:not([data-key=take])")
        looks = measured(uses, "all => all.map((b) => getComputedStyle(b).backgroundImage)")
        assert len(set(looks)) == 2
        for key in keys:
            page.keyboard.press(key)
        expect_move(page, move)


def test_keys_work_after_a_dialog_and_from_any_button(server, visit):
    page = visit(server.url, {"rules.doudizhu": "doudizhu:bidding=off"})
    button(page.locator("[data-game=doudizhu]"), "Play now").click()
    assert len(hand(page)) == 20
    button(page, "Counter").click()
    assert offered(page, 1) != [""]
    button(page, "Menu").click()
    page.keyboard.press("Escape")
    expect(page.locator(".board")).to_be_focused()
    page.keyboard.press("Enter")
    expect(page.locator(".hand button")).not_to_have_count(20)
