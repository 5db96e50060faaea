"""The analysis board's lines, and playing a position on."""

from playwright.sync_api import expect
from studying import BLUNDER, SMALL_SCREENS, address, expect_in_sight, expect_ply, query_of

from browsing import PHONE, button, card, hand, tap


def type_move(page, move, ply):
    box = page.get_by_role("textbox", name="Type a move")
    box.fill(move)
    box.press("Enter")
    expect(box).to_have_value("")
    expect_ply(page, ply)


def test_another_move_makes_a_variation_that_the_link_keeps(server, visit):
    page = visit(address(server, "analyse", record=BLUNDER, ply=1))
    rows, variations = page.locator(".replay-row"), page.get_by_role("list", name="Variation")
    expect_ply(page, 1)
    type_move(page, "jh", 2)
    type_move(page, "done", 3)
    type_move(page, "kd", 4)
    button(page, "Previous move").click()
    expect_ply(page, 3)
    type_move(page, "as", 4)
    expect(rows).to_have_count(3)
    assert query_of(page)["variations"] == "0.1:JH,done,KD\n\n1.3:AS"

    page.reload()
    expect(variations).to_have_count(2)
    expect(variations.first.get_by_role("list").locator("[aria-current]")).to_have_count(1)
    rows.first.get_by_role("button").first.click()
    expect_ply(page, 1)
    type_move(page, "JH", 2)
    button(page, "To the end").click()
    expect_ply(page, 4)
    expect(variations).to_have_count(2)

    button(page, "Make it the main line").click()
    expect(rows).to_have_count(4)
    expect(variations).to_have_count(2)
    variations.first.get_by_role("button").first.click()
    button(page, "Delete the variation").click()
    expect_ply(page, 1)
    assert query_of(page)["variations"] == "0.3:AS"


def test_a_variation_keeps_the_cards_that_were_named_in_it(server, visit):
    record = "game: durak; trump: H; hand1: 6S 7S; hand2: 8S 9S; deck: ? 6H; turn: 1; moves: 7S"
    page = visit(address(server, "analyse", record=record, ply=0))
    expect_ply(page, 0)
    for ply, move in enumerate(["6S", "8S", "done"]):
        type_move(page, move, ply + 1)
    type_move(page, "draw1 AC", 3)
    page.reload()
    expect(
        page.get_by_role("group", name="Player 1").get_by_role("img", name="ace")
    ).to_be_visible()
    expect(page.locator(".replay-row")).to_have_count(1)


def test_the_best_move_is_marked_and_its_line_can_be_tapped_through(server, visit):
    page = visit(address(server, "analyse", record=BLUNDER, ply=2))
    expect(page.locator(".board .suggested")).to_have_attribute("data-card", "AD")
    page.get_by_role("radio", name="Exact solution").check()
    steps = page.get_by_role("list", name="Best play").get_by_role("button")
    expect(steps.nth(1)).to_contain_text("Player 2")
    steps.nth(1).click()
    expect_ply(page, 4)
    assert query_of(page)["variations"].startswith("0.2:AD,JH,")
    expect(page.locator(".replay-row")).to_have_count(3)


def test_a_picked_card_is_not_picked_for_the_next_seat(server, visit):
    page = visit(
        address(server, "analyse", record="game: doudizhu:players=2; hand1: 3559; hand2: 559")
    )
    tap(card(page, "5"))
    expect(page.locator('.hand [aria-pressed="true"]')).to_have_count(1)
    type_move(page, "3", 1)
    expect(page.locator(".own")).to_contain_text("Player 2")
    expect(page.locator('.hand [aria-pressed="true"]')).to_have_count(0)


def test_board_and_advice_show_together_on_a_phone(server, visit):
    page = visit(address(server, "analyse", record=BLUNDER, ply=2), **PHONE)
    for width, height in SMALL_SCREENS:
        page.set_viewport_size({"width": width, "height": height})
        controls = button(page, "Next move"), button(page, "Play on from here")
        best = page.locator(".advice-moves button").first
        expect_in_sight(page, page.locator(".board"), best, *controls)


def test_a_position_with_unseen_cards_is_played_on_against_the_engine(server, visit):
    record = "game: durak; trump: H; hand1: ?3; hand2: KD JH AS; deck: ?4 7H; turn: 1; moves: 10S"
    page = visit(address(server, "analyse", record=record))
    expect_ply(page, 1)
    button(page, "Play on from here").click()
    expect(page.get_by_role("dialog")).to_contain_text("dealt at random")
    button(page, "Start the game").click()
    expect(page.locator(".room")).to_be_visible()
    assert sorted(hand(page)) == ["AS", "JH", "KD"]
    expect(page.locator(".seat .faces")).to_have_count(0)
    expect(page.locator(".seat")).to_contain_text("Expert")
