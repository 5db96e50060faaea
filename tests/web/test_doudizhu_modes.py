"""Dou Dizhu's modes on the page: choosing one, wilds and their readings, doubling, the duel."""

from json import loads
from urllib.parse import quote

from playwright.sync_api import expect
from rooming import double_tap
from test_board import board, expect_move  # noqa: F401

from browsing import PHONE, button, card, hand, tap

WILD = "game: doudizhu:wild=on,show=on,double=super; wild: 7; hand1: 33445677789TJQKA2"
OTHERS = "hand2: 359BR; hand3: 48; landlord: 2; factor3: 4"


def test_a_mode_is_one_tap_and_its_rules_follow(server, visit):
    page = visit(server.url, {"rules.doudizhu": "doudizhu:bidding=once,show=on"}, **PHONE)
    game = page.locator('[data-game="doudizhu"]')
    button(game, "Options").click()
    page.get_by_role("group", name="Your seat").get_by_label("3").check()
    page.get_by_label("Two players").check()
    expect(page.get_by_role("group", name="Choosing the landlord")).to_be_hidden()
    expect(page.get_by_role("group", name="Your seat").get_by_role("radio")).to_have_count(2)
    page.keyboard.press("Escape")

    sent = []
    page.on("websocket", lambda socket: socket.on("framesent", lambda it: sent.append(loads(it))))
    page.reload()
    button(game, "Duel").dblclick()
    assert len(hand(page)) in (17, 20)
    expect(page.locator(".felt")).to_have_attribute("data-seats", "2")
    assert len({it["id"] for it in sent if it["do"] == "create"}) == 1
    button(page, "Counter").click()
    expect(page.locator(".ranks li")).to_have_count(13)
    button(page, "Menu").click()
    button(page, "How to play").click()
    expect(page.locator("dialog")).to_contain_text("The peasant has a handicap")
    expect(page.locator("dialog")).not_to_contain_text("two peasants")


def test_wilds_are_marked_and_the_player_chooses_their_reading(board):  # noqa: F811
    page = board(f"{WILD}; {OTHERS}; shown2: 2; turn: 1", **PHONE)
    assert hand(page)[:4] == ["7", "7", "7", "2"]
    expect(page.locator(".hand .wild-mark")).to_have_count(3)
    expect(page.locator(".seat .terms")).to_have_text(["×4", "Open hand"])
    for index in range(3):
        tap(page.locator(".hand [data-card]").nth(index))
    tap(card(page, "J"))
    tap(card(page, "T"))
    # The hand has so many leads that the chains, which waste wilds, are not among its choices.
    expect(page.locator(".readings button")).to_have_count(6)
    page.locator('[data-key="TJQ*K*A*"]').click()
    expect_move(page, "TJQ*K*A*")
    expect(page.locator(".play.near").get_by_label("wild as king")).to_be_visible()


def test_a_double_tap_says_one_word(board):  # noqa: F811
    start = "game: doudizhu:double=super,show=on; seed: 3; landlord: 1; moves: double, pass"
    page = board(start)
    page.keyboard.press("p")
    expect_move(page, "pass")
    page = board(start)
    double_tap(page, button(page, "Pass"))
    button(page, "Next option").click()
    expect(button(page, "Play")).to_be_enabled()
    expect_move(page, "pass")


def test_the_editor_keeps_wilds_factors_and_the_handicap(server, visit, engine):
    record = """game: doudizhu:duel=on,wild=on,double=on; wild: 7; hand1: 5677KK; hand2: 899QA
    landlord: 1; handicap: 2; factor2: 2; moves: KK*"""
    page = visit(f"{server.url}#/analyse?record={quote(record)}")
    expect(page.locator(".terms")).to_have_text("×23 to go")
    button(page, "Edit the position").click()
    button(page, "Analyse").click()
    expect(page.locator(".terms")).to_have_text("×23 to go")
    edited = page.evaluate("new URLSearchParams(location.hash.split('?')[1]).get('record')")
    before, after = (engine("state", record=it, open=True) for it in (record, edited))
    assert after["ply"] == 0
    for field in "hands", "table", "wild", "handicap", "factors", "turn":
        assert after[field] == before[field]
