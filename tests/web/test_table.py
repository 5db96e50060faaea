"""Whole games on the page: alone and among friends, through a reload and a killed server."""

import re
import signal
import time

import pytest
from playwright.sync_api import expect

from browsing import PHONE, button, hand, tap_until_played
from conftest import TIMEOUT

MARKUP = "<img src=x onerror=f()>"
# What a player sees at a glance.
GLANCE = """() => ({
  version: document.querySelector(".room").dataset.version,
  turn: Boolean(document.querySelector(".your-turn .own .turn")),
  counting: Boolean(document.querySelector(".countdown:not([hidden])")),
  over: !document.querySelector(".result").hidden,
  buttons: [...document.querySelectorAll(".actions button")].map((each) => each.dataset.key),
  playable: Boolean(document.querySelector(".hand button:not(.idle)")),
})"""


def game(page, name):
    return page.locator(f'[data-game="{name}"]')


def wait_for_turn(pages):
    """The page whose player is to move, and its glance; None when all show the result."""
    deadline = time.monotonic() + TIMEOUT
    while time.monotonic() < deadline:
        glances = [(page, page.evaluate(GLANCE)) for page in pages]
        if all(glance["over"] for _, glance in glances):
            return None
        # Only one whom the table waits for is asked, so that no move crosses another.
        agreed = len({glance["version"] for _, glance in glances}) == 1
        for page, glance in glances if agreed else []:
            # A lone "done" is said by the page, or by a countdown that is not worth waiting for.
            lone = [key.split()[-1] for key in glance["buttons"]] == ["done"]
            if glance["turn"] and (glance["playable"] or glance["counting"] or not lone):
                return page, glance
        time.sleep(0.1)
    raise AssertionError("nobody is asked to move")


def make_move(page, glance):
    """Bids 3, or plays the first cards that can be played, or else passes."""
    if "bid 3" in glance["buttons"]:
        button(page, "Bid 3").click()
    elif "step" in glance["buttons"]:
        page.locator('[data-key="step"]').click()
        page.locator('[data-key="play"]').click()
    elif glance["playable"]:
        unmoved = page.locator(f'.room[data-version="{glance["version"]}"]')
        tap_until_played(unmoved, [".hand button:not(.idle)"], ".actions :is(.primary, .transfer)")
    else:
        page.keyboard.press("p")
    expect(page.locator(".room")).not_to_have_attribute("data-version", glance["version"])


def play(pages, moves=1000):
    """Makes so many moves, and returns the page whose turn it then is, or None at the end."""
    for _ in range(moves):
        if not (turn := wait_for_turn(pages)):
            return None
        make_move(*turn)
    return wait_for_turn(pages)[0]


def survive_trouble(server, pages):
    """Plays the game out, with a reload and a killed server on the way."""
    mover = play(pages, 2)
    held = hand(mover)
    mover.reload()
    assert hand(mover) == held

    mover = play(pages, 1)
    held = hand(mover)
    server.kill()
    for page in pages:
        expect(page.get_by_text("No connection")).to_be_visible()
        expect(page.locator(".your-turn")).to_have_count(0)
    server.start()
    expect(mover.locator(".your-turn")).to_be_visible()
    assert hand(mover) == held
    assert play(pages) is None


def downloaded_record(page):
    with page.expect_download() as download:
        button(page, "Record").click()
    return download.value.path().read_text("utf-8")


def check_result(page, scores, seat):
    title = {1: "You win!", 0.5: "A draw", 0: "You lose"}[scores[seat - 1]]
    expect(page.locator(".result h2")).to_have_text(title)


@pytest.mark.parametrize(("name", "screen"), [("durak", PHONE), ("doudizhu", {})])
def test_one_click_leads_to_a_whole_game_against_bots(server, visit, engine, name, screen):
    page = visit(server.url, **screen)
    button(game(page, name), "Play now").click()
    assert len(hand(page)) == {"durak": 6, "doudizhu": 17}[name]
    survive_trouble(server, [page])

    end = engine("moves", record=downloaded_record(page))
    check_result(page, end["scores"], 1)
    total = page.locator(".own .total").inner_text().replace("−", "-")
    assert float(total) == end["points" if name == "doudizhu" else "scores"][0]
    button(page, "Play again").click()
    expect(page.locator(".result")).to_be_hidden()
    expect(page.locator(".own .total")).to_have_text(total.replace("-", "−"))


def open_room(server, visit, name, stored=None):
    """A host with markup for a nickname, and a guest in the next seat."""
    host = visit(server.url, stored)
    button(game(host, name), "With friends").click()
    host.get_by_label("Your nickname").fill("North")
    host.get_by_label("120 s").check()
    if name == "durak":
        host.get_by_label("20 s", exact=True).check()
    button(host, "Open a room").click()
    guest = visit(host.get_by_label("Send this link").input_value(), **PHONE)
    guest.get_by_label("Your nickname").fill("South")
    button(guest, "Sit here").first.click()
    expect(host.locator("ol.seats")).to_contain_text("South")
    expect(guest.locator(".seats .name").first).to_have_text("North")
    # The new name is sent when the button is pressed, and its snapshot must not spoil the click.
    host.get_by_label("Your nickname").fill(MARKUP)
    button(host, "I am ready").click(delay=200)
    expect(guest.locator(".seats li").first).to_contain_text("ready")
    button(guest, "I am ready").click()
    return host, guest


@pytest.mark.parametrize("name", ["durak", "doudizhu"])
def test_two_friends_play_a_whole_game(server, visit, engine, name):
    pages = open_room(server, visit, name, {"rules.durak": "durak:cards=24,transfer=on"})
    dealt = [sorted(hand(page)) for page in pages]
    for page in pages:
        expect(page.locator(".others .faces")).to_have_count(0)
        for tool in ["Hint", "Undo", "Counter"]:
            expect(button(page, tool)).to_have_count(0)
    expect(pages[1].locator(".others .name", has_text=MARKUP)).to_have_count(1)
    survive_trouble(server, pages)

    record = downloaded_record(pages[1])
    for seat, page in enumerate(pages, 1):
        assert dealt[seat - 1] == sorted(engine("state", record=record, seat=seat, ply=0)["hand"])
        check_result(page, engine("moves", record=record)["scores"], seat)
        expect(page.locator(".name img")).to_have_count(0)


def test_a_spectator_sees_no_hand_and_a_bot_stands_in_for_the_slow(server, visit):
    friend = server.connect()
    room = friend("create", game="durak", mode="shared", turn_seconds=1, pace=5000)["room"]
    page = visit(f"{server.url}#/room/{room}")
    button(page, "Sit here").click()
    friend.until(lambda snapshot: snapshot["room"]["full"])
    friend("start")
    button(page, "I am ready").click()
    expect(page.get_by_text("A bot is playing for you")).to_be_visible()
    button(page, "I am back").click()
    friend.until(lambda snapshot: snapshot["room"]["seats"][1]["away"])
    friend.until(lambda snapshot: not snapshot["room"]["seats"][1]["away"])

    spectator = visit(page.url)
    expect(spectator.get_by_text("You are watching")).to_be_visible()
    expect(spectator.get_by_role("alert")).to_contain_text("Every seat is taken")
    assert hand(spectator) == []
    expect(spectator.locator(".faces")).to_have_count(0)


def test_hint_counter_undo_and_going_back_to_a_game(server, visit):
    page = visit(server.url, {"rules.doudizhu": "doudizhu:bidding=off"})
    button(game(page, "doudizhu"), "Play now").click()
    dealt = hand(page)
    page.keyboard.press("c")
    kings = page.locator(".counter").get_by_role("listitem").nth(4)
    expect(kings).to_have_attribute("aria-label", f"king: {4 - dealt.count('K')}")
    page.keyboard.press("h")
    expect(page.locator(".advice")).to_be_visible()
    page.keyboard.press("Enter")
    expect(page.locator(".hand button")).not_to_have_count(20)
    expect(page.locator(".your-turn")).to_be_visible()
    button(page, "Undo").click()
    expect(page.locator(".hand button")).to_have_count(20)

    button(page, "Games").click()
    page.get_by_role("link", name="Continue").click()
    assert hand(page) == dealt
    address = page.url
    button(page, "Games").click()
    button(page, "Give up the seat").click()
    button(page, "Give up").click()
    expect(page.get_by_role("link", name="Continue")).to_have_count(0)
    page.goto(address)
    expect(page.get_by_role("link", name="To the front page")).to_be_visible()


def test_a_line_that_falls_silent_is_given_up_and_opened_again(server, visit):
    page = visit(server.url)
    page.clock.install()
    page.reload()
    button(game(page, "tictactoe"), "Play now").click()
    expect(page.locator(".your-turn")).to_be_visible()
    server.process.send_signal(signal.SIGSTOP)  # its socket stays open, as when a network goes
    try:
        page.clock.run_for(7_000)
        assert page.get_by_text("No connection").is_visible()
        page.clock.run_for(4_000)
        assert not page.locator(".your-turn").is_visible()
    finally:
        server.process.send_signal(signal.SIGCONT)
    expect(page.locator(".your-turn")).to_be_visible()


def test_the_small_games(server, visit):
    page = visit(server.url, {"level": "novice"})
    for name in ["tictactoe", "connect4", "nim", "rps"]:
        button(game(page, name), "Play now").click()
        expect(page.locator(".felt")).to_be_visible()
        while turn := wait_for_turn([page]):
            page.locator('.middle [aria-disabled="false"]').first.click()
            expect(page.locator(".room")).not_to_have_attribute("data-version", turn[1]["version"])
        expect(page.locator(".result tbody tr")).to_have_count(2)
        page.go_back()


def test_house_rules_are_checked_and_kept_and_bots_can_be_watched(server, visit):
    page = visit(server.url, {"pace": 5000}, reduced_motion="no-preference")
    button(game(page, "durak"), "Options").click()
    page.get_by_label("6", exact=True).check()
    page.get_by_label("24", exact=True).check()
    button(page, "Start the game").click()
    expect(page.get_by_role("alert")).to_contain_text("too small for 6 players")
    page.get_by_label("52", exact=True).check()
    button(page, "Start the game").click()
    expect(page.locator(".others .seat")).to_have_count(5)

    page.go_back()
    expect(game(page, "durak")).to_contain_text("Number of players: 6")
    button(game(page, "durak"), "Watch bots").click()
    expect(page.locator(".faces .card")).to_have_count(30)


def test_the_language_follows_the_browser_and_then_the_menu(server, visit):
    page = visit(server.url, locale="ru-RU")
    expect(game(page, "durak")).to_contain_text(re.compile("Дурак.*Играть"))
    page.get_by_label("Язык").select_option("zh")
    button(game(page, "doudizhu"), "开始").click()
    expect(page.locator(".actions")).to_contain_text("不叫")
    page.reload()
    expect(page.locator("html")).to_have_attribute("lang", "zh-Hans")
