"""The editor of positions."""

from playwright.sync_api import expect
from studying import address, query_of, tap

from browsing import PHONE, button, measured


def pile(page, name):
    return page.get_by_role("group", name=name, exact=True).locator(".pile-cards button")


def analysed(page, engine):
    expect(page.locator(".board")).to_be_visible()
    return engine("state", record=query_of(page)["record"], open=True)


def test_two_hands_of_dou_dizhu_are_the_puzzle_for_two(server, visit, engine):
    hands = {"hand1": "3 3 K", "hand3": "4 A", "landlord": 3, "turn": 1}
    page = visit(address(server, "analyse", game="doudizhu:double=on", **hands))
    button(page, "Analyse").click()
    state = analysed(page, engine)
    assert state["hands"] == [["3", "3", "K"], ["4", "A"]]
    assert (state["landlord"], state["turn"]) == (2, 1)


def test_a_puzzle_for_two_is_dealt_at_random(server, visit, engine):
    page = visit(address(server, "analyse", game="doudizhu:players=2,wild=on"))
    button(page, "Deal at random").click()
    assert analysed(page, engine)["seats"] == 2


def test_a_card_of_a_full_deal_moves_to_the_chosen_pile(server, visit, engine):
    for game in "durak", "doudizhu:bidding=off":
        record = engine("new", game=game, seed=1)["record"]
        first, second, *_ = engine("state", record=record, open=True)["hands"]
        page = visit(address(server, "analyse", record=record))
        button(page, "Edit the position").click()
        expect(pile(page, "Player 1")).to_have_count(len(first))
        grey = page.locator(".palette [aria-disabled]").evaluate_all(
            "k => k.map(e => e.dataset.key)"
        )
        assert {key.removeprefix("pack-") for key in grey} <= set(first)
        placed = page.locator(".pile-cards button").count()
        tap(page, second[0])
        expect(pile(page, "Player 1")).to_have_count(len(first) + 1)
        expect(page.locator(".pile-cards button")).to_have_count(placed)
        expect(page.get_by_text("Moved from")).to_be_visible()


def test_clear_and_every_other_change_can_be_undone(server, visit):
    page = visit(address(server, "analyse", game="durak", hand1="6S 7S", hand2="AH", trump="H"))
    before = query_of(page)
    tap(page, "8S")
    button(page, "Clear").click()
    expect(pile(page, "Player 1")).to_have_count(0)
    button(page, "Undo").click()
    expect(pile(page, "Player 1")).to_have_count(3)
    button(page, "Undo").click()
    expect(button(page, "Undo")).to_be_disabled()
    assert query_of(page) == before


def test_the_keys_of_52_cards_are_as_wide_as_those_of_36(server, visit):
    phone = {**PHONE, "viewport": {"width": 390, "height": 664}}
    page = visit(address(server, "analyse", game="durak:cards=52"), **phone)
    keys = page.locator(".palette button")
    expect(keys).to_have_count(52)
    assert min(measured(keys, "keys => keys.map(key => key.offsetWidth)")) >= 34
    page.locator('[data-key="pack-5S"]').focus()
    page.keyboard.press("ArrowRight")
    expect(page.locator('[data-key="pack-2H"]')).to_be_focused()
