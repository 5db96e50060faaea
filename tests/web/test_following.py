"""Following a game on the page."""

from playwright.sync_api import expect
from studying import address, downloaded, expect_ply, tap

from browsing import PHONE, button


def asks(page, question):
    expect(page.locator("#follow-question")).to_contain_text(question)


def test_durak_is_followed_by_taps_and_typing_across_a_reload(server, visit):
    page = visit(address(server, "follow"), **PHONE)
    line = page.get_by_role("textbox")
    button(page, "Start from the deal").click()
    tap(page, "6S 7S 9D JC KH")
    button(page, "Enter").click()
    expect(page.get_by_role("alert")).to_contain_text("dealt 6 cards, not 5")
    tap(page, "AH")
    button(page, "Enter").click()
    asks(page, "trump")
    tap(page, "QH")
    button(page, "Player 2").click()
    expect_ply(page, 0)
    tap(page, "7D")
    expect_ply(page, 1)
    button(page, "Undo").click()
    expect_ply(page, 0)
    line.fill("6d")
    line.press("Enter")
    expect_ply(page, 1)

    page.reload()
    expect(page.locator(".follow-advice")).to_contain_text("Advice9♦")
    button(page, "I did this").click()
    button(page, "Done").click()
    asks(page, "What did you draw (1)?")
    tap(page, "8C")
    button(page, "Enter").click()
    asks(page, "Your move?")
    saved = downloaded(page, button(page, "Download the record"))
    assert "moves: 6D, 9D, done" in saved
    assert "deck: ? 8C" in saved


def test_a_record_is_followed_to_its_end_and_kept(server, visit):
    page = visit(address(server, "follow"), locale="zh-CN")
    button(page, "打开记录").click()
    page.get_by_role("textbox").fill("game: doudizhu; hand1: BR; hand2: ?3; hand3: ?4; turn: 2")
    button(page, "打开").click()
    asks(page, "玩家 2")
    tap(page, "9 9")
    button(page, "Enter").click()
    page.locator(".follow-prompt").get_by_role("button", name="不").click()
    asks(page, "你")
    tap(page, "B R")
    button(page, "Enter").click()
    expect(page.get_by_role("heading", name="获胜：你")).to_be_visible()
    page.get_by_role("link", name="历史对局").click()
    expect(page.locator(".past-list li")).to_have_count(1)


def sitting(game, *lines):
    return {"follow": {"id": "follow-1", "game": game, "lines": list(lines)}}


def test_durak_is_advised_out_of_turn_and_ends_with_the_places(server, visit):
    start = "game: durak:players=3; hand1: 6S; hand2: ?1; hand3: ?3; trump: H; turn: 2"
    stored = sitting("durak:players=3")
    stored["follow"]["from"] = start
    page = visit(address(server, "follow"), stored, **PHONE)
    advice = page.locator(".follow-advice")
    tap(page, "7D")
    expect(advice).to_contain_text("AdviceWait")
    expect(advice.get_by_role("button")).to_have_count(0)
    button(page, "Undo").click()
    expect_ply(page, 0)
    tap(page, "6D")
    asks(page, "Player 3?")
    button(page, "I did this").click()
    expect_ply(page, 2)
    page.locator(".follow-prompt").get_by_role("button", name="Take").click()
    expect(advice).to_contain_text("Places: 1. You, Player 2; 3. Player 3 · Epaulettes: 2")


def test_the_wild_rank_and_a_reading_are_tapped(server, visit):
    stored = sitting("doudizhu:wild=on,show=on", "3345567789tjqka22")
    page = visit(address(server, "follow"), stored, **PHONE)
    button(page, "Nobody").click()
    asks(page, "bids first")
    button(page, "Player 2").click()
    button(page, "Bid 3").click()
    asks(page, "kitty")
    tap(page, "K B R")
    button(page, "Enter").click()
    asks(page, "The wild rank?")
    expect(page.locator('[data-key="pack-R"]')).to_have_count(0)
    tap(page, "7")
    button(page, "Show").click()
    asks(page, "The open cards of player 2?")
    page.get_by_role("textbox").fill("444566788899TTJJQ KBR")
    button(page, "Enter").click()
    expect_ply(page, 2)
    tap(page, "4 4 4 7")
    button(page, "Enter").click()
    page.get_by_role("button", name="soft bomb").click()
    expect_ply(page, 3)
    assert "show, 4444*" in downloaded(page, button(page, "Download the record"))
