"""A deal played again and sent to a friend: the same on the server and on the static site."""

import re
from urllib.parse import urlencode

from playwright.sync_api import expect

from browsing import button, card, hand, tap

# Seat 1 wins with A♥ and then 6♠, but here has led 6♠ first and lost.
LOST = "kibitz: 1\ngame: durak\nhand1: 6S AH\nhand2: 7S\ntrump: H\nturn: 1\nmoves: 6S, 7S\n"


def challenge_a_friend(visit, url, engine, **options):
    record = engine("rewind", record=LOST)["record"]
    past = {"id": "a", "time": 1, "game": "durak", "seat": 1, "names": ["You", "Casual"]}
    past |= {"scores": [0, 1], "points": [-1, 1], "record": record, "level": "strong"}
    query = urlencode({"record": record, "seat": 1})
    page = visit(f"{url}#/deal?{query}", {"past.a": past}, **options)
    games = page.locator(".deal-games li")
    expect(games).to_have_count(1)
    button(page, "Let Expert play this seat").click()
    expect(games).to_have_text([re.compile("^LossYou"), re.compile("^Win.*Expert.*Strong")])
    page.reload()
    expect(games).to_have_count(2)

    button(page, "Challenge a friend").click()
    box = page.get_by_role("textbox", name="Send this link")
    nameless = box.input_value()
    page.get_by_role("textbox", name="Your nickname").fill("<b>Anna")
    expect(box).not_to_have_value(nameless)
    link = box.input_value()
    assert re.fullmatch(r"#/challenge/[\w-]+", link.removeprefix(url))

    friend = visit(link[:-9], **options)
    expect(friend.get_by_role("alert")).to_contain_text("cut short")
    friend.goto(f"{link}).")
    expect(friend.get_by_role("heading", name="<b>Anna challenges you")).to_be_visible()
    expect(friend.locator(".challenge-facts dd")).to_have_text(
        [re.compile("Durak"), "1", "Strong", "Loss"]
    )
    expect(friend.locator("main .tile, main .card, main a")).to_have_count(0)
    button(friend, "Play this deal").click()
    expect(friend.locator(".room")).to_be_visible()
    assert sorted(hand(friend)) == ["6S", "AH"]
    expect(friend.locator(".seat .faces")).to_have_count(0)
    tap(card(friend, "AH"))
    expect(friend.locator(".your-turn .seat .count")).to_have_text("2")
    tap(card(friend, "6S"))
    expect(friend.locator(".result")).to_contain_text("Not rated")
    friend.get_by_role("link", name="Same deal").click()
    expect(friend.locator(".deal-games li")).to_have_text(
        [re.compile("^Loss<b>Anna"), re.compile("^WinYou")]
    )
    friend.goto(f"{url}#/progress")
    expect(friend.get_by_text("Finish a game")).to_be_visible()
