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
