"""The options of a game: what is kept of them, and what "How to play" makes of them."""

import pytest
from playwright.sync_api import expect
from rooming import page_of

from browsing import button
from solo_table import game_card

# The text for each value of each option, with the other options at their defaults.
TEXTS = """async () => {
  const { catalogue } = await import("./backend.js");
  const { rulesOf } = await import("./home/howto.js");
  const others = { limit: ["4"], first_limit: ["4"], cap: ["64"], heaps: ["2-4"], players: ["3"] };
  const text = (game, spec) => rulesOf(game, spec).map((it) => it.textContent).join();
  return (await catalogue()).games.flatMap((game) => game.options.map((rule) => {
    const offered = rule.values?.map((it) => it.name) ?? others[rule.name];
    const needed = game.name === "durak" && rule.name === "show" ? ",transfer=on" : "";
    const texts = [...new Set([rule.default, ...offered])].map((value) =>
      text(game, `${game.name}:${rule.name}=${value}${needed}`));
    return [`${game.name}:${rule.name}`, texts];
  }));
}"""


@pytest.mark.parametrize("locale", ["en", "ru", "zh"])
def test_how_to_play_differs_with_every_value_of_every_option(server, visit, locale):
    options = dict(visit(server.url, locale=locale).evaluate(TEXTS))
    assert len(options) > 25
    for option, texts in options.items():
        assert len(set(texts)) == len(texts) > 1, option
        assert not any("undefined" in text or "{" in text for text in texts), option
    if locale == "en":
        assert "last match loses" in options["nim:misere"][1]
    if locale == "zh":
        assert "叫分" not in options["doudizhu:bidding"][2]


def test_closing_the_dialog_keeps_all_that_was_chosen(server, visit):
    player = server.player()
    page = page_of(server, visit, player, "")
    game = game_card(page, "doudizhu")
    button(game, "Options").click()
    dialog = page.get_by_role("dialog")
    dialog.get_by_label("Strong").check()
    dialog.get_by_role("group", name="Your seat").get_by_label("3").check()
    dialog.get_by_label("A spring doubles").uncheck()
    page.keyboard.press("Escape")
    expect(game.locator(".chips li")).to_have_text(["✗ A spring doubles the stake", "Seat 3"])
    expect(page.get_by_label("Strong")).to_be_checked()
    button(game, "Play now").click()
    expect(page.locator(".felt")).to_be_visible()
    (room,) = player("rooms")["rooms"]
    assert (room["game"], room["seat"], room["levels"][0]) == ("doudizhu:spring=off", 3, "strong")


def test_rules_that_clash_are_not_kept(server, visit):
    page = visit(server.url)
    button(game_card(page, "durak"), "Options").click()
    page.get_by_label("6", exact=True).check()
    page.get_by_label("24", exact=True).check()
    page.keyboard.press("Escape")
    expect(page.get_by_role("alert")).to_contain_text("The rules are left as they were")
    button(game_card(page, "durak"), "Play now").click()
    expect(page.locator(".others .seat")).to_have_count(1)


def test_open_cards_stay_with_the_mode_for_which_they_were_chosen(server, visit):
    player = server.player()
    page = page_of(server, visit, player, "")
    page.evaluate("localStorage.setItem('kibitz.1.pace', 5000)")  # or a watched game ends at once
    game, open_cards = game_card(page, "durak"), page.get_by_label("Open cards")

    def newest():
        expect(page.locator(".felt, .lobby")).to_be_visible()
        return player("rooms")["rooms"][0]["game"]

    button(game, "Options").click()
    page.get_by_label("Watch bots").check()
    expect(open_cards).to_be_checked()
    page.get_by_label("Against bots").check()
    expect(open_cards).not_to_be_checked()
    page.get_by_label("Watch bots").check()
    button(page, "Start the game").click()
    expect(page.locator(".faces .card").first).to_be_visible()
    page.go_back()
    button(game, "Play now").click()
    assert "open" not in newest()

    page.go_back()
    button(game, "Options").click()
    open_cards.check()
    button(page, "Start the game").click()
    assert "open=on" in newest()
    page.go_back()
    button(game_card(page, "nim"), "Options").click()
    page.get_by_label("With friends").check()
    button(page, "Open a room").click()
    button(page, "Rules and timer").click()
    page.get_by_role("dialog").get_by_role("combobox").select_option("durak")
    expect(open_cards).not_to_be_checked()
    page.go_back()
    button(game, "With friends").click()
    button(page, "Open a room").click()
    assert "open" not in newest()
