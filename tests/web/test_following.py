"""Following a game on the page."""

import json

from playwright.sync_api import expect
from studying import address, downloaded, expect_ply, tap

from browsing import PHONE, button
from conftest import ROOT


def asks(page, question):
    expect(page.locator("#follow-question")).to_contain_text(question)


def test_durak_is_followed_by_taps_and_typing_across_a_reload(server, visit):
    page = visit(address(server, "follow"), **PHONE)
    line = page.get_by_role("textbox")
    button(page, "Start from the deal").click()
    tap(page, "6S 7S 9D JC KH")
    button(page, "Confirm").click()
    expect(page.get_by_role("alert")).to_contain_text("dealt 6 cards, not 5")
    tap(page, "AH")
    button(page, "Confirm").click()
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
    expect(page.locator(".follow-advice")).to_contain_text("Cover 6♦ with 9♦")
    button(page, "I did this").click()
    button(page, "Done").click()
    asks(page, "What did you draw (1)?")
    tap(page, "8C")
    button(page, "Confirm").click()
    asks(page, "Your move?")
    saved = downloaded(page, button(page, "Download the record"))
    assert "moves: 6D, 9D, done" in saved
    assert "deck: ? 8C" in saved


def test_a_record_is_followed_to_its_end_and_kept(server, visit):
    page = visit(address(server, "follow"), locale="zh-CN")
    button(page, "打开牌谱").click()
    page.get_by_role("textbox").fill("game: doudizhu; hand1: BR; hand2: ?3; hand3: ?4; turn: 2")
    button(page, "打开").click()
    asks(page, "玩家 2")
    tap(page, "9 9")
    button(page, "确定").click()
    page.locator(".follow-prompt").get_by_role("button", name="不").click()
    asks(page, "你")
    tap(page, "B R")
    button(page, "确定").click()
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
    button(page, "Confirm").click()
    asks(page, "The wild rank?")
    expect(page.locator('[data-key="pack-R"]')).to_have_count(0)
    tap(page, "7")
    button(page, "Show").click()
    asks(page, "The open cards of player 2?")
    page.get_by_role("textbox").fill("444566788899TTJJQ KBR")
    button(page, "Confirm").click()
    expect_ply(page, 2)
    tap(page, "4 4 4 7")
    button(page, "Confirm").click()
    page.get_by_role("button", name="soft bomb").click()
    expect_ply(page, 3)
    assert "show, 4444*" in downloaded(page, button(page, "Download the record"))


THREE = ["6s 7s 9d jc kh ah", "qd", "2"]
ENDING = "game: doudizhu; hand1: BR; hand2: ?3; hand3: ?4; turn: 1"


def stored(page, key="follow"):
    return json.loads(page.evaluate("key => localStorage.getItem(key)", f"kibitz.1.{key}"))


def entries(page):
    return page.locator(".follow-entries li")


def test_a_cover_that_fits_two_cards_is_asked_about(server, visit):
    page = visit(address(server, "follow"), sitting("durak:players=3", *THREE), **PHONE)
    tap(page, "8S 8C AD")
    asks(page, "Which of these")
    page.locator(".follow-words").get_by_role("button", name="8 of clubs").click()
    expect_ply(page, 3)
    assert "8C/AD" in downloaded(page, button(page, "Download the record"))


def test_a_second_press_enters_nothing(server, visit):
    start = sitting("doudizhu", "3345567789tjqka22", "2", "3", "?")
    page = visit(address(server, "follow"), start, **PHONE)
    # Clicks from a script come faster than any finger, and past the guard of the page.
    twice = "button => (button.click(), button.click())"
    tap(page, "4 4")
    button(page, "Confirm").evaluate(twice)
    asks(page, "Player 3?")
    button(page.locator(".follow-prompt"), "Pass").evaluate(twice)
    expect(button(page, "I did this")).to_be_visible()
    expect(button(page, "Confirm")).to_be_disabled()
    page.get_by_role("textbox").press("Enter")
    button(page, "I did this").evaluate(twice)
    asks(page, "Player 2?")
    page.get_by_role("textbox").press("Enter")
    tap(page, "B R")
    button(page, "Confirm").click()
    asks(page, "Player 3?")
    lines = stored(page)["lines"][4:]
    assert (lines[:2], lines[3:]) == (["4 4", "pass"], ["B R"])


def test_two_tabs_follow_one_game(server, visit):
    first = visit(address(server, "follow"), sitting("durak:players=3", *THREE))
    second = first.context.new_page()
    second.goto(address(server, "follow"))
    expect_ply(second, 0)
    tap(first, "8S")
    expect_ply(second, 1)
    tap(second, "9S")
    expect_ply(first, 2)
    # A tab hears of no change that it has made itself, just as one that slept hears of none.
    ahead = {**stored(first), "lines": [*THREE, "8S", "9S", "9C"]}
    first.evaluate("text => localStorage.setItem('kibitz.1.follow', text)", json.dumps(ahead))
    tap(first, "8C")
    expect(first.locator(".toast")).to_contain_text("another tab")
    expect_ply(first, 3)
    assert stored(first) == ahead


def test_past_games_hold_an_ending_until_it_is_deleted_or_undone(server, visit):
    start = sitting("doudizhu")
    start["follow"]["from"] = ENDING
    page = visit(address(server, "follow"), start)
    kept = "() => localStorage.getItem('kibitz.1.past.follow-1') !== null"
    button(page, "I did this").click()
    asks(page, "The game is over")
    assert page.evaluate(kept)
    button(page, "Undo").click()
    asks(page, "Your move?")
    assert not page.evaluate(kept)
    button(page, "Redo").click()
    asks(page, "The game is over")
    assert page.evaluate(kept)
    page.evaluate("localStorage.removeItem('kibitz.1.past.follow-1')")
    page.reload()
    asks(page, "The game is over")
    assert not page.evaluate(kept)


def test_an_earlier_entry_is_mended_and_what_no_longer_fits_waits(server, visit):
    start = sitting("durak:players=3", *THREE, "6c", "10c", "6h")
    page = visit(address(server, "follow"), start, **PHONE)
    entries(page).filter(has_text="lead 6♣").get_by_role("button").click()
    button(page, "Change it").click()
    expect_ply(page, 0)
    tap(page, "7C")
    button(page, "Confirm").click()
    expect(page.get_by_role("heading", name="Entry 6 does not fit")).to_be_visible()
    expect(entries(page).nth(1)).to_contain_text("cover 7♣ with 10♣")
    page.reload()
    button(page, "Change it").click()
    expect(page.get_by_role("heading", name="In place of entry 6")).to_be_visible()
    tap(page, "7H")
    button(page, "Confirm").click()
    expect_ply(page, 3)
    expect(entries(page).first).to_contain_text("throw in 7♥")
    button(page, "Undo").click()
    expect(page.get_by_role("heading", name="Entry 6 does not fit")).to_be_visible()
    button(page, "Remove it").click()
    expect(entries(page)).to_have_count(5)


def test_the_whole_hand_shows_with_its_count_on_a_narrow_screen(server, visit):
    narrow = {**PHONE, "viewport": {"width": 320, "height": 568}}
    page = visit(address(server, "follow"), locale="ru-RU", **narrow)
    menu = page.get_by_role("combobox", name="Игра")
    menu.select_option("doudizhu")
    expect(menu).to_have_value("doudizhu")
    natural = "menu => menu.parentNode.appendChild(menu.cloneNode(true))"
    copy = menu.evaluate_handle(natural)
    needed = copy.evaluate(
        "menu => (menu.style.cssText = 'flex: none; width: auto', menu.offsetWidth)"
    )
    copy.evaluate("menu => menu.remove()")
    assert menu.bounding_box()["width"] >= needed - 1
    page.locator(".study-narrow .primary").click()
    tap(page, "3 3 4 5 5 6 7 7 8 9 T J Q K A 2 2")
    expect(page.locator(".follow-picked output")).to_have_text("17")
    button(page, "Ввести").click()
    assert "Enter" not in page.locator(".follow-prompt").inner_text()
    button(page, "Вы").click()
    expect(page.locator(".follow-hand")).to_contain_text("У вас карт: 17")
    tiles = page.locator(".follow-cards .tile").all()
    assert len(tiles) == 17
    assert all(tile.bounding_box()["x"] + tile.bounding_box()["width"] <= 320 for tile in tiles)


def test_a_stored_game_with_changes_opens(server, visit):
    sample = json.loads((ROOT / "tests/samples/storage-1-study.json").read_text("utf-8"))
    page = visit(address(server, "follow"), {"follow": sample["kibitz.1.follow"]})
    expect(page.get_by_role("heading", name="Entry 6 does not fit")).to_be_visible()


def test_a_game_of_0_1_0_opens_as_it_was_left_and_goes_on(server, visit):
    samples = json.loads((ROOT / "tests/samples/followed/sittings-1.json").read_text("utf-8"))
    old = next(one for one in samples if one["kibitz.1.follow"]["id"] == "follow-1798001800008")
    page = visit(address(server, "follow"), {"follow": old["kibitz.1.follow"]})
    asks(page, "Player 3?")
    expect(page.locator(".follow-hand")).to_contain_text("Player 2: 8")
    tap(page, "10D")
    expect(entries(page).first).to_contain_text("Player 3: lead 10♦")
    assert stored(page)["legacy"] == len(old["kibitz.1.follow"]["lines"])
