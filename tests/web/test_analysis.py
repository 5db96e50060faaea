"""The analysis board and its editor."""

import json

from playwright.sync_api import expect
from studying import address, expect_ply, query_of, tap

from browsing import PHONE, button

# A state's fields that an edit need not keep: they tell how the position came about.
PAST = {"history", "ply", "played", "discard", "bids", "stake", "multiplier", "kitty", "known"}
PAST |= {"multipliers", "at_stake", "aside", "base", "robs", "multiples"}


def test_a_tapped_position_is_solved_and_played_on(server, visit):
    page = visit(address(server, "analyse"), **PHONE)
    tap(page, "AD 6H 10S 7C")
    button(page, "Remove 7 of clubs").click()
    page.get_by_role("radio", name="♥").check()
    button(page, "Player 2").click()
    tap(page, "KD JH AS")
    button(page, "Their covers, in order").click()
    tap(page, "9C")
    button(page, "Analyse").click()
    expect(page.get_by_role("alert")).to_contain_text("more covers than attacking cards")
    button(page, "Attacking cards").click()
    tap(page, "JC")
    button(page, "Analyse").click()
    expect(page.get_by_role("alert")).to_contain_text("9C")
    expect(page.get_by_role("alert")).not_to_contain_text("line")
    page.reload()
    button(page, "Remove 9 of clubs").click()
    button(page, "Remove jack of clubs").click()
    button(page, "Analyse").click()

    page.get_by_role("radio", name="Exact solution").check()
    expect(page.get_by_text("It is a draw with best play.")).to_be_visible()
    page.get_by_role("button", name="of spades Draw").click()
    expect_ply(page, 1)
    typed = page.get_by_role("textbox", name="Type a move")
    typed.fill("kd")
    typed.press("Enter")
    expect(page.get_by_role("alert")).to_contain_text("KD does not beat 10S")
    expect(typed).to_have_value("kd")
    button(page.locator(".board"), "Take").click()
    expect_ply(page, 2)
    assert query_of(page)["record"].endswith("moves: 10S, take\n")

    button(page, "To the start").click()
    expect_ply(page, 0)
    page.locator('.hand [data-card="AD"]').click()
    expect(page.get_by_role("list", name="Variation")).to_have_text("Player 1Lead A♦")


def test_unseen_cards_get_advice_but_no_exact_solution(server, visit, engine):
    page = visit(address(server, "analyse"))
    page.get_by_role("combobox", name="Game").select_option("doudizhu")
    tap(page, "5 5 R")
    for seat in "Player 2", "Player 3":
        page.get_by_role("group", name=seat).get_by_role("spinbutton").fill("2")
    button(page, "The move to beat").click()
    page.locator('[data-key="pack-3"]').focus()
    for key in "ArrowRight", "Enter", "Enter":
        page.keyboard.press(key)
    page.get_by_role("group", name="Landlord").get_by_role("radio", name="3").check()
    page.get_by_role("group", name="Who made it").get_by_role("radio", name="3").check()
    button(page, "Analyse").click()
    expect(page.locator(".advice-moves li").first).to_contain_text("%")
    state = engine("state", record=query_of(page)["record"], seat=1)
    assert (state["hand_sizes"], state["landlord"]) == ([3, 2, 2], 3)
    assert state["moves"] == ["55", "pass"]
    page.get_by_role("radio", name="Exact solution").check()
    expect(page.get_by_role("alert")).to_contain_text("needs every card")


def test_editing_a_position_and_changing_nothing_keeps_it(server, visit, engine):
    page = visit(address(server, "analyse"))
    edit = """async states => {
      const { draftOf, formOf, recordOf } = await import("./study/draft.js");
      return states.map(draftOf).map((draft, i) => recordOf(draft, formOf(draft), states[i].seats));
    }"""
    states = []
    for game in "durak:players=3,transfer=on", "doudizhu", "doudizhu:duel=on,wild=on,double=on":
        record = engine("new", game=game, seed=2)["record"]
        while turn := engine("moves", record=record)["turn"]:
            state = engine("state", record=record, seat=turn, open=True, recent=0)
            states += [state] if state.get("landlord", True) and not state.get("doubling") else []
            move = engine("analyse", record=record, bot="rules", seed=1)["best"]
            record = engine("play", record=record, move=move)["record"]
    records = page.evaluate(f"text => ({edit})(JSON.parse(text))", json.dumps(states))
    for before, record in zip(states, records, strict=True):
        after = engine("state", record=record, seat=before["seat"], open=True)
        assert all(after[key] == before[key] for key in before.keys() - PAST), record
