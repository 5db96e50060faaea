"""A room on small screens: the tools, the result, and the counter beside a hint."""

import pytest
from playwright.sync_api import expect

from browsing import PHONE, button, measured
from solo_table import sit

SIZES = [(320, 568), (390, 750), (568, 320), (667, 320), (844, 330)]
# The landlord's bomb is a spring, after two robs and with both sides doubling.
SPRING = (
    "game: doudizhu:bidding=rob,double=super; hand1: 3446778899TJQKA22; hand2: 5555; "
    "hand3: 3346679TTJJQQKKAB; landlord: 2; bid: 4; factor1: 2; factor2: 4; factor3: 1; "
    "played2: 3, 4, 6, 7, 8, 89TJQKA, A, 22, R; turn: 2"
)
SIX = (
    "game: durak:players=6; trump: H; hand1: ; hand2: 7D 8D 9D 10D JD QS; hand3: ; hand4: 6S 6C; "
    "hand5: ; hand6: ; turn: 4"
)
# The labels of those that are shown, but not whole: off the screen, or cut off by their parent.
CUT = """(all) => all.filter((each) => {
  if (!each.checkVisibility()) return false;
  const [box, outer] = [each, each.parentElement].map((it) => it.getBoundingClientRect());
  const within = (left, top, right, bottom) =>
    box.left >= left - 1 && box.top >= top - 1 &&
    box.right <= right + 1 && box.bottom <= bottom + 1;
  return box.width < 10 || !within(0, 0, innerWidth, innerHeight) ||
    !within(outer.left, outer.top, outer.right, outer.bottom);
}).map((each) => each.textContent)"""
# The cards whose index lies under something that is not the board's.
COVERED = """(cards) => cards.filter((card) => {
  const { left, top } = card.getBoundingClientRect();
  return !document.elementFromPoint(left + 8, top + 12)?.closest(".board");
}).length"""


def at_each_size(page):
    for width, height in SIZES:
        page.set_viewport_size({"width": width, "height": height})
        page.evaluate("new Promise((done) => requestAnimationFrame(() => setTimeout(done)))")
        yield width, height


@pytest.mark.parametrize("locale", ["en", "ru", "zh"])
def test_every_tool_has_its_label_in_sight(server, visit, locale):
    friend = server.player()
    page = visit(server.url, locale=locale, **PHONE)
    for mode in "private", "watch", "alone", "together":
        if mode in ("private", "watch"):
            sit(page, "game: durak; seed: 7", mode=mode, pace=5000)
        else:
            room = friend("create", game="durak", mode="shared", pace=5000)["room"]
            page.goto(f"{server.url}#/room/{room}")
            page.locator('[data-key="sit2"]').click()
            page.locator('[data-key="again"]').click()
            friend.until(lambda snapshot: snapshot["room"]["seats"][1]["ready"])
            friend("start") if mode == "together" else friend("leave", forget=True)
            expect(page.locator(".felt")).to_be_visible()
        for size in at_each_size(page):
            labels = page.locator(".tools .button-label:visible")
            assert labels.count() >= 4
            assert measured(labels, CUT) == [], (mode, size)
            assert measured(page.locator(".tools .button"), CUT) == [], (mode, size)


@pytest.mark.parametrize("record", [SPRING, SIX])
def test_the_result_covers_no_hand_and_play_again_is_in_sight(server, visit, record):
    page = visit(server.url, locale="ru", **PHONE)
    sit(page, record)
    expect(page.locator(".result .reason")).to_be_visible()
    expect(page.locator(".faces .card").first).to_be_attached()
    for size in at_each_size(page):
        assert measured(page.locator(".result footer .button"), CUT) == [], size
        assert measured(page.locator(".faces .card, .hand [data-card]"), COVERED) == 0, size


def test_the_result_names_each_factor(server, visit):
    page = visit(server.url, locale="zh")
    sit(page, SPRING)
    factors = ["底分 1", "倍数 128", "抢地主 ×4", "炸弹 ×2", "春天 ×2"]
    expect(page.locator(".reckoning li")).to_have_text(
        [*factors, "加倍 · 你 ×2", "超级加倍 · 叽叽 ×4"]
    )
    expect(page.locator(".result .gain")).to_have_text(["−128", "+192", "−64"])


@pytest.mark.parametrize(
    ("rules", "hands", "reason"),
    [
        ("", "hand2: 6S; hand3: 7D 8D", "Hopper is the durak, left with:"),
        ("", "hand2: 6S; hand3: 7S", "No durak: Pip and Hopper went out in the same bout."),
        (",draws=off", "hand2: 6S; hand3: 7S", "the defence loses: Hopper."),
    ],
)
def test_the_result_says_who_is_the_durak_or_why_nobody_is(server, visit, rules, hands, reason):
    for _ in range(10):  # the bot may take a card that it could cover, where it loses either way
        page = visit(server.url)
        sit(page, f"game: durak:players=3{rules}; trump: H; hand1: ; {hands}; turn: 2")
        if "6♠7♠" not in page.locator(".reason").text_content():
            break
    expect(page.locator(".reason")).to_contain_text(reason)
    expect(page.locator(".reason .tile")).to_have_count(3 if "left with" in reason else 0)


def test_the_counter_leaves_the_hint_as_it_is(server, visit):
    page = visit(server.url, **PHONE)
    sit(page, "game: doudizhu:bidding=off; seed: 7")
    button(page, "Hint").click()
    advice = page.locator(".advice").text_content()
    for shown in True, False:
        button(page, "Counter").click()
        expect(page.locator(".counter")).to_be_visible(visible=shown)
        assert page.locator(".advice").all_text_contents() == [advice]
