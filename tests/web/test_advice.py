"""Hints and the counter's odds, at the table, in analysis and in follow."""

import re

from playwright.sync_api import expect
from rooming import HOLD, page_of
from studying import address
from studying import tap as tap_pack

from browsing import button, card, tap

NARROW = {"viewport": {"width": 320, "height": 568}, "has_touch": True, "is_mobile": True}
DOUDIZHU = "game: doudizhu:bidding=off; seed: 2; landlord: 1"
DURAK = "game: durak:players=3; seed: 4; turn: 1"


def table(server, visit, record):
    player = server.player()
    player("create", **{"from": record}, seat=1, level="novice", pace=0)
    page = page_of(server, visit, player, **NARROW)
    button(page, "Counter").click()
    return page


def percent(share):
    return f"{int(100 * share + 0.5)}%"


def test_the_counter_has_bombs_the_plan_and_the_odds_of_picked_cards(server, visit, engine):
    counts = engine("hint", record=DOUDIZHU, bot="random")["counter"]
    page = table(server, visit, DOUDIZHU)
    odds = page.locator(".counter-odds")
    bombs = odds.locator("p", has_text="Bomb chance").locator("b")
    expect(bombs).to_have_text([percent(it["bomb"]) for it in counts["bombs"][1:]])
    expect(odds).not_to_contain_text("Rocket")  # the player holds a joker
    expect(odds.locator(".counter-plan .counter-group")).to_have_count(counts["plan"]["turns"])
    expect(odds.locator(".counter-plan .tile")).to_have_count(20)

    before = page.locator(".counter").bounding_box()
    tap(card(page, "R"))
    expect(odds.locator(".counter-beaten b")).to_have_text(percent(counts["beaten"]["R"]["chance"]))
    assert page.locator(".counter").bounding_box() == before
    assert before["height"] < 130
    assert page.evaluate("document.documentElement.scrollWidth") == 320

    button(page, "Hint").click()
    labelled = re.compile(r"win chance \d+% · ([−+]\d\.\d|0\.0) points on average")
    expect(page.locator(".advice")).to_contain_text(labelled)
    expect(page.locator(".advice .explanation").first).to_be_visible()


def test_the_counter_has_each_players_trumps(server, visit, engine):
    trumps = engine("hint", record=DURAK, bot="random")["counter"]["trumps"]
    page = table(server, visit, DURAK)
    held = page.locator(".counter-odds p", has_text="Trumps held").locator("b")
    expect(held).to_have_text([f"≈{it['mean']:.1f}" for it in trumps[1:]])
    button(page, "Hint").click()
    expect(page.locator(".counter-beaten")).to_contain_text("Chance to beat")
    expect(page.locator(".advice")).not_to_contain_text("points")


def test_russian_figures_have_a_decimal_comma(server, visit):
    page = visit(address(server, "analyse", record=DOUDIZHU), locale="ru-RU")
    expect(page.locator(".advice-moves .advice-points").first).to_have_text(re.compile(r"\d,\d"))


def test_analysis_labels_its_figures_and_has_the_counter(server, visit):
    page = visit(address(server, "analyse", record=DOUDIZHU))
    expect(page.locator(".advice-legend span")).to_have_text(["Win chance", "Points"])
    expect(page.locator(".advice-moves .advice-points").first).to_have_text(re.compile(r"\d\.\d"))
    expect(page.locator(".advice-moves .explanation").first).to_be_visible()
    page.get_by_text("Counter", exact=True).click()
    expect(page.locator(".counter-plan")).to_contain_text("Turns: 10")
    tap(card(page, "R"))
    expect(page.locator(".counter-beaten").get_by_role("img", name="red joker")).to_be_visible()


def test_follow_has_the_counter_in_turn_and_out_of_it(server, visit):
    page = visit(address(server, "follow"), {"counter": True}, **NARROW)
    button(page, "Start from the deal").click()
    tap_pack(page, "6S 7S 9D JC KH AH")
    button(page, "Confirm").click()
    tap_pack(page, "QH")
    button(page, "Player 2").click()
    expect(page.locator(".counter-odds b")).to_have_text(["≈1.2"])  # 6 of 29 unseen, in 6 cards
    tap_pack(page, "6D")
    expect(page.locator(".follow-advice")).to_contain_text(re.compile(r"Win chance \d+%"))
    expect(page.locator(".follow-advice .explanation").first).to_be_visible()
    expect(page.locator(".counter-basis")).to_contain_text("how the others have played")


def following(server, visit, game, cards):
    """The advice comes once `release` is called."""
    record = f"game: {game}; {cards}"
    sitting = {"id": "follow-1", "legacy": 0, "game": game, "from": record, "seat": 1, "lines": []}
    page = visit(server.url, {"counter": True, "follow": sitting}, **NARROW)
    page.evaluate(HOLD, "hint")
    page.goto(address(server, "follow"))
    page.wait_for_function("() => held.length")
    return page


def test_follow_has_the_odds_of_a_move_that_is_tapped_or_typed(server, visit):
    page = following(server, visit, "doudizhu", "hand1: 3456799KK; hand2: ?9; hand3: ?9")
    page.evaluate("release()")
    cards = page.locator(".counter-beaten .tile")
    expect(cards.first).to_be_attached()
    advised = cards.all_inner_texts()
    assert advised != ["K", "K"]
    tap_pack(page, "K K")
    expect(cards).to_have_text(["K", "K"])
    expect(page.locator(".counter-beaten b")).to_have_text(re.compile(r"\d+%"))
    for _ in range(2):
        button(page, "Erase").click()
    for typed, shown in ("k", ["K"]), ("k 3", advised), ("kk", ["K", "K"]), ("2: k", advised):
        page.get_by_placeholder("Tap or type").fill(typed)
        expect(cards).to_have_text(shown)


def test_follow_has_the_odds_of_a_lead_that_is_typed_before_the_advice_comes(server, visit):
    page = following(
        server, visit, "durak", "hand1: 6S 7S 9D JC KH AH; hand2: ?6; deck: ?23 QH; turn: 1"
    )
    page.get_by_placeholder("Tap or type").fill("kh")
    page.evaluate("release()")
    expect(page.locator(".counter-beaten").get_by_role("img", name="king of")).to_be_visible()
