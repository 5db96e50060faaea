"""Durak on the page under free order, with teams and with the house rules."""

from playwright.sync_api import expect
from rooming import GO_SILENT, page_of

from browsing import PHONE, button, card, hand, tap
from serving import catch_up, deal

HANDS = "trump: H; hand1: 6S 6D 10C; hand2: 7S 7D 6H 9C; hand3: 6C 8S QC; hand4: KC AC; turn: 1"


def table(server, rules, position, people=4, **fields):
    game = f"durak:players=4,order=free{rules}"
    players = server.friends(game, people, **{"throw_seconds": 60, "pace": 5000, **fields})
    deal(*players)
    return server.rig(players, f"game: {game}; {position}")


def test_a_card_is_thrown_in_unasked_and_the_countdown_ends_the_bout(server, visit):
    first, second, third, _ = table(server, ",teams=on", HANDS, throw_seconds=3)
    page = page_of(server, visit, third, **PHONE)
    expect(page.locator(".others .team")).to_have_text(["Opponent", "Partner", "Opponent"])
    first.move("6S")
    expect(page.locator(".prompt")).to_have_text("You may throw in")
    tap(card(page, "6C"))
    second.until(lambda snapshot: len(snapshot["state"]["table"]) == 2)
    second.move("take")
    expect(page.locator(".countdown")).to_be_visible()
    expect(page.locator(".pair")).to_have_count(0)
    assert hand(page) == ["8S", "QC"]


def test_the_card_that_loses_the_race_stays_in_the_hand(server, visit):
    first, _, third, _ = table(server, ",limit=2", f"{HANDS}; moves: 6S")
    page = page_of(server, visit, third)
    page.evaluate(GO_SILENT)
    tap(card(page, "6C"))
    first.move("6D")
    page.evaluate("mend()")
    expect(page.get_by_role("alert")).to_have_text("Just too late: the card stays in your hand")
    assert "6C" in hand(page)


def test_a_picked_card_outlasts_a_throw_in_and_a_shown_trump_is_seen(server, visit):
    first, second, third, fourth = table(server, ",transfer=on,show=on", f"{HANDS}; moves: 6S")
    page, other = (page_of(server, visit, player) for player in (second, fourth))
    tap(card(page, "6H"))
    first.move("6D")
    expect(page.locator(".pair")).to_have_count(2)
    button(page, "Show trump").click()
    shower = other.get_by_role("group", name="P2")
    expect(shower.locator(".bubble")).to_have_text("Show 6♥")
    expect(shower.get_by_role("img", name="6 of hearts").first).to_be_visible()
    catch_up(third)
    assert third.snapshot["state"]["defender"] == 3
    assert "6H" in hand(page)


def test_a_hint_out_of_turn_may_be_to_wait(server, visit):
    position = "trump: H; hand1: KC AC; hand2: 6S 6D; hand3: 7S 8C 9C; hand4: QC; turn: 2"
    (person,) = table(server, "", f"{position}; moves: 6S", people=1)
    person("leave")  # so that the bots stand still until the page is there
    page = page_of(server, visit, person)
    button(page, "Hint").click()
    expect(page.locator(".advice")).to_contain_text("Wait")


def test_the_result_has_places_epaulettes_and_the_next_lead(server, visit):
    position = "trump: H; hand1: ; hand2: 7D 8D 9D; hand3: ; hand4: 6S 6C; turn: 4"
    players = table(server, ",lead=after", f"{position}; moves: 6S 6C, take", people=3)
    page = page_of(server, visit, players[1], **PHONE)
    result = page.locator(".result")
    expect(result.locator("tbody .place")).to_have_text(["1", "1", "3", "4"])
    expect(result.locator("tbody .name")).to_have_text(["P1", "P3", "Rusty", "P2"])
    expect(result).to_contain_text("Epaulettes for the durak: 2")
    expect(result).to_contain_text("Next to lead: P3")


def test_free_order_is_usual_another_choice_is_kept_and_the_help_follows(server, visit):
    player = server.player()
    page = page_of(server, visit, player, "")
    durak = page.locator("[data-game=durak]")
    button(durak, "How to play").click()
    expect(page.get_by_role("dialog")).to_contain_text("at any moment")
    page.keyboard.press("Escape")
    button(durak, "Options").click()
    for label in "In turn", "Transfer by showing", "Only the leader", "Deal again if":
        page.get_by_label(label).check()
    page.get_by_label("Allow draws").uncheck()
    button(page, "Start the game").click()
    button(page.locator(".room"), "How to play").click()
    for words in "one after another", "Only the leader may", "enough to show", "its defender loses":
        expect(page.get_by_role("dialog")).to_contain_text(words)
    page.go_back()
    button(durak, "Play now").click()
    expect(page.locator(".felt")).to_be_visible()
    chosen = "durak:transfer=on,throw=leader,show=on,draws=off,redeal=on"
    assert [room["game"] for room in player("rooms")["rooms"]] == [chosen]
