"""The same deal again, on the server."""

from playwright.sync_api import expect
from studying import BLUNDER, address

from browsing import button, hand
from challenging import challenge_a_friend


def test_a_deal_goes_to_expert_and_to_a_friend(server, visit, engine):
    challenge_a_friend(visit, server.url, engine)


def test_a_deal_is_played_again_in_another_seat(server, visit):
    page = visit(address(server, "replay", record=BLUNDER, seat=1))
    page.get_by_role("link", name="The same deal again").click()
    page.get_by_role("group", name="Seat").get_by_role("radio", name="2").check()
    button(page, "Play this deal").click()
    expect(page.locator(".room")).to_be_visible()
    assert sorted(hand(page)) == ["AS", "JH", "KD"]

    page.goto(address(server, "deal", record="game: durak; trump: H; hand1: 6S; hand2: ?2"))
    expect(page.get_by_role("alert")).to_contain_text("never seen")
