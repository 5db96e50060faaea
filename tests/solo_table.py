"""A table against bots, as the server and the static site must both give it."""

import re

import pytest
from playwright.sync_api import expect

from browsing import PHONE, button, hand

SIT = """async (fields) => {
  const { request } = await import(new URL("backend.js", location.href));
  location.hash = `#/room/${(await request("create", fields)).room}`;
}"""
# Seat 1 is out, and the other two have a long way to go.
OUT = (
    "game: durak:players=3; trump: H; hand1: ; hand2: 6S 7D 9S 10D JS; hand3: 7C 8C KS AD; turn: 2"
)


def sit(page, record, **fields):
    """Goes to a table that has this position."""
    before = page.url
    page.evaluate(SIT, {"from": record, "level": "novice", "pace": 0, **fields})
    page.wait_for_url(lambda url: url != before)
    expect(page.locator(".felt")).to_be_visible()


def game_card(page, name):
    return page.locator(f'[data-game="{name}"]')


def from_menu(page, label, confirm=True):
    button(page, "Menu").click()
    button(page.get_by_role("dialog", name="Menu"), label).click()
    if confirm:
        button(page.get_by_role("dialog", name="?"), label).click()


def choose(page, label):
    button(page, "Menu").click()
    page.get_by_role("dialog").get_by_label(label, exact=True).check()
    page.keyboard.press("Escape")


class SoloTable:
    """A subclass gives the fixture `front`, which opens the front page as `visit` does."""

    def test_giving_up_is_a_loss_and_the_score_is_there_after_going_home(self, front):
        page = front(**PHONE)
        button(game_card(page, "durak"), "Play now").click()
        expect(page.locator(".others .name")).to_have_text("Mitzi")
        expect(page.locator(".others").get_by_role("img", name="Casual bot")).to_be_visible()
        from_menu(page, "Give up the game")
        expect(page.locator(".reason")).to_have_text("You gave up.")
        expect(page.locator(".result")).to_contain_text(re.compile(r"Rating \d{3} \(−\d+\)"))
        expect(page.locator(".others .faces .card").first).to_be_visible()
        page.reload()
        expect(page.locator(".result h2")).to_have_text("You lose")

        button(page, "Games").click()
        expect(game_card(page, "durak")).to_contain_text("Score 0 : 1")
        page.get_by_label("Novice").check()
        button(game_card(page, "durak"), "Play now").click()
        expect(page.locator(".room")).to_have_attribute("data-phase", "playing")
        expect(page.locator(".others .total")).to_have_text("1")
        expect(page.locator(".others .bot-level")).to_have_text("Novice")

    def test_a_new_deal_costs_the_game_and_brings_the_new_level(self, front):
        page = front({"pace": 5000})
        button(game_card(page, "doudizhu"), "Play now").click()
        dealt = hand(page)
        button(page, "Games").click()
        button(game_card(page, "doudizhu"), "Play now").click()
        assert hand(page) == dealt
        choose(page, "Strong")
        button(page, "Menu").click()
        expect(page.get_by_text("from the next deal")).to_be_visible()
        page.keyboard.press("Escape")
        expect(page.locator(".others .bot-level")).to_have_text(["Casual"] * 2)
        from_menu(page, "New deal")
        expect(page.locator(".others .bot-level")).to_have_text(["Strong"] * 2)
        button(page, "Games").click()
        expect(game_card(page, "doudizhu").locator(".rating")).to_have_text(
            re.compile(r"Rating \d{3} ")
        )

    def test_the_first_bidder_moves_on_with_each_deal(self, front):
        page = front({"pace": 5000})
        button(game_card(page, "doudizhu"), "Play now").click()
        speaker = page.locator(".badge.turn .name")
        expect(speaker).to_have_text("You")
        from_menu(page, "New deal")
        expect(speaker).to_have_text("Mitzi")
        from_menu(page, "Give up the game")
        button(page, "Games").click()
        button(game_card(page, "doudizhu"), "Play now").click()
        expect(speaker).to_have_text("Clover")
        from_menu(page, "New deal")
        expect(speaker).to_have_text("You")

    def test_the_puzzle_for_two_is_played_again_with_the_same_hands(self, front):
        page = front()
        sit(page, "game: doudizhu:players=2; hand1: KK5543; hand2: 225543; moves: 3", pace=5000)
        for games in 1, 2:
            from_menu(page, "Give up the game")
            expect(page.locator(".result")).to_contain_text(f"Games: {games}")
            expect(page.locator(".result")).to_contain_text("Not rated")
            button(page, "Play again").click()
            expect(page.locator(".room")).to_have_attribute("data-phase", "playing")
            assert sorted(hand(page)) == sorted("KK5543")

    @pytest.mark.parametrize("way", ["skip", "speed"])
    def test_one_who_is_out_need_not_wait(self, front, way):
        page = front(**PHONE)
        sit(page, OUT, pace=5000)
        if way == "skip":
            button(page, "Skip to the end").click()
        else:
            choose(page, "Fastest")
        # At the room's own pace, that is the time of four moves, and the game has more.
        expect(page.locator(".result h2")).to_have_text("You win!", timeout=20_000)

    @pytest.mark.parametrize(
        ("name", "first_lesson"), [("durak", "You attack first"), ("doudizhu", "highest bid")]
    )
    def test_a_newcomer_is_guided_through_a_game(self, front, name, first_lesson):
        page = front(**PHONE)
        button(game_card(page, name), "New to it? Learn as you play").click()
        for _ in range(3):
            button(page, "Got it").click()
        expect(page.locator(".guide")).to_contain_text(first_lesson)
        expect(page.locator(".advice")).to_be_visible()
        version = page.locator(".room").get_attribute("data-version")
        page.locator(".actions .primary").first.click()
        expect(page.locator(".room")).not_to_have_attribute("data-version", version)
        page.reload()
        expect(page.locator(".guide p")).not_to_contain_text(first_lesson)
        button(page, "End the guide").click()
        expect(page.locator(".guide")).to_be_hidden()

        button(page, "Games").click()
        expect(page.locator(".guide-offer")).to_have_count(1)
        button(game_card(page, name), "How to play").click()
        button(page, "Play a guided game").click()
        expect(button(page, "Got it")).to_be_visible()
        from_menu(page, "Give up the game")
        expect(page.locator(".result")).to_contain_text("Not rated")
