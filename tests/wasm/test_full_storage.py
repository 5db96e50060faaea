"""The static site when the browser has no room for a game."""

import pytest
from playwright.sync_api import expect
from test_site import PATH, host  # noqa: F401

from browsing import button

FILL = """() => {
    for (let size = 1 << 22, key = 0; size; key++)
        try { localStorage[key] = "x".repeat(size); } catch { size >>= 1; }
}"""


def move(page, version):
    """Marks a free cell, and waits for the bot's answer."""
    page.locator('.middle [aria-disabled="false"]').first.click()
    expect(page.locator(".room")).to_have_attribute("data-version", str(version))


@pytest.fixture
def page(host, visit):  # noqa: F811
    """A game that is stored at its version 3, and has gone on to 5."""
    page = visit(host.url + PATH, service_workers="block")
    button(page.locator("[data-game=connect4]"), "Play now").click()
    move(page, 3)
    page.evaluate(FILL)
    move(page, 5)
    expect(page.get_by_role("alert")).to_contain_text("storage is full")
    return page


def reopened(page):
    other = page.context.new_page()
    address = page.url
    page.close()
    other.goto(address)
    return other


def test_a_reload_loses_nothing_and_the_game_is_stored_once_there_is_room(page):
    page.reload()
    expect(page.locator(".room")).to_have_attribute("data-version", "5")
    move(page, 7)
    expect(page.get_by_role("alert")).to_be_visible()
    page.evaluate("localStorage.removeItem('0')")
    page.get_by_role("button", name="Undo").click()
    expect(page.get_by_role("alert")).to_have_count(0)
    other = reopened(page)
    expect(other.locator(".room")).to_have_attribute("data-version", "8")
    expect(other.get_by_role("alert")).to_have_count(0)


def test_a_new_tab_says_that_the_game_has_gone_back(page):
    other = reopened(page)
    expect(other.locator(".room")).to_have_attribute("data-version", "3")
    expect(other.get_by_role("alert")).to_contain_text("goes on from earlier")
