"""Following a game and solving a puzzle, on the static site."""

from playwright.sync_api import expect
from test_site import PATH, host  # noqa: F401

from browsing import button


def test_an_entry_is_mended_and_a_cover_is_asked_about(host, visit):  # noqa: F811
    lines = ["6s 7s 9d jc kh ah", "qd", "2", "8s 8c"]
    stored = {"follow": {"id": "follow-1", "game": "durak:players=3", "lines": lines}}
    page = visit(f"{host.url}{PATH}#/follow", stored, service_workers="block")
    entries = page.locator(".follow-entries li")
    page.locator('[data-key="pack-AD"]').click()
    page.locator(".follow-words").get_by_role("button", name="clubs").click()
    expect(entries.first).to_contain_text("cover 8♣ with A♦")
    entries.filter(has_text="face-up").get_by_role("button").click()
    button(page, "Change it").click()
    expect(page.get_by_role("heading", name="In place of entry 2")).to_be_visible()
    page.locator('[data-key="pack-QH"]').click()
    button(page, "Confirm").click()
    expect(page.get_by_role("heading", name="Entry 5 does not fit")).to_be_visible()


def test_a_puzzle_is_rated_and_explained_as_by_the_program(host, visit, engine):  # noqa: F811
    puzzle = engine("puzzle", game="nim", rating=900, theme="short", seed=1)
    address = f"{host.url}{PATH}#/puzzle?game=nim&rating=900&theme=short&seed=1"
    page = visit(address, service_workers="block")
    expect(page.get_by_text(f"Rated {puzzle['rating']}")).to_be_visible()
    button(page, "Solution").click()
    expect(page.locator(".puzzle-status")).to_contain_text(puzzle["reason"])
    expect(page.locator(".puzzle-score .down")).to_be_visible()
