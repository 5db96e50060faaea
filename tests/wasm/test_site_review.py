"""The review and the same deal again, on the static site."""

from urllib.parse import urlencode

from playwright.sync_api import expect
from test_site import PATH, host  # noqa: F401

from browsing import button, hand
from challenging import challenge_a_friend


def test_a_deal_goes_to_expert_and_to_a_friend(host, visit, engine):  # noqa: F811
    challenge_a_friend(visit, host.url + PATH, engine, service_workers="block")


def test_a_mistake_is_shown_and_its_position_played_on(host, visit):  # noqa: F811
    record = "game: durak; trump: H; hand1: 6S AH; hand2: ?; turn: 1; moves: 6S, 7S"
    query = urlencode({"record": record, "seat": 1})
    page = visit(f"{host.url}{PATH}#/review?{query}", service_workers="block")
    page.get_by_role("list", name="After the best move").get_by_role("button").first.click()
    expect(page.locator(".replay-caption")).to_contain_text("not the real one")
    button(page, "Back to the game").click()
    button(page, "Play on from here").click()
    button(page, "Start the game").click()
    expect(page.locator(".room")).to_be_visible()
    assert sorted(hand(page)) == ["6S", "AH"]
    expect(page.locator(".seat .faces")).to_have_count(0)
