"""The player on the page: devices, history, ratings, and what Kibitz 0.1.0 left in a browser."""

import json
import re
import sqlite3
from contextlib import closing

import pytest
from playwright.sync_api import expect
from rooming import HOLD, after_a_game, agree, page_of
from studying import downloaded

from browsing import PHONE, button, hand
from conftest import ROOT
from serving import deal, win_at_tictactoe

SAMPLES = ROOT / "tests/samples"
# Replies come in order, so those to all earlier requests are in once this one is.
CATCH_UP = """async () => {
  const { request } = await import("./backend.js");
  await request("state", { record: "game: nim" });
  await new Promise(requestAnimationFrame);
}"""


def stored_in(name):
    sample = json.loads((SAMPLES / name).read_text("utf-8"))
    return {key.removeprefix("kibitz.1."): value for key, value in sample.items()}


def test_a_link_carries_the_player_to_a_phone_until_it_is_revoked(server, visit):
    winner, _ = after_a_game(server)
    page = page_of(server, visit, winner, "")
    expect(page.locator("[data-game=tictactoe]")).to_contain_text(re.compile(r"Rating 1,\d+"))
    page.get_by_role("link", name="Your player").click()
    page.get_by_label("A name for the new device").fill("Phone")
    button(page, "Link a device").click()
    expect(page.get_by_role("img", name="QR code")).to_be_visible()
    address = page.get_by_label("Open this link").input_value()
    button(page, "Close").click()

    phone = visit(address, **PHONE)
    button(phone, "Link this device").click()
    expect(phone.get_by_label("Your nickname")).to_have_value("P1")
    assert "link" not in phone.url
    phone.goto(f"{server.url}#/room/{winner.room['id']}")
    expect(phone.locator(".result h2")).to_have_text("You win!")

    button(page, "Unlink").click()
    agree(page, "Unlink")
    expect(phone.locator(".result h2")).to_have_text("Won by: P1")
    phone.goto(address)
    button(phone, "Link this device").click()
    expect(phone.get_by_role("alert")).to_have_text("This device is no longer linked")


@pytest.mark.parametrize("late", [False, True])
def test_a_revoked_device_loses_the_result_whenever_the_open_hands_arrive(server, visit, late):
    winner, _ = after_a_game(server)
    linked = winner("link", name="Phone")
    phone = visit(server.url, {"secret./": linked["secret"]})
    phone.evaluate(HOLD, "state")
    phone.goto(f"{server.url}#/room/{winner.room['id']}")
    expect(phone.locator(".result h2")).to_have_text("You win!")
    phone.wait_for_function("() => held.length")
    if not late:
        phone.evaluate("release()")
        phone.evaluate(CATCH_UP)
    winner("revoke", device=linked["device"])
    expect(phone.locator(".tools")).to_contain_text("You are watching")
    if late:
        phone.evaluate("release()")
    phone.evaluate(CATCH_UP)
    assert phone.locator(".result h2").inner_text() == "Won by: P1"


def test_past_games_are_exported_and_deleted_for_this_player_alone(server, visit):
    winner, loser = after_a_game(server)
    deal(winner, loser)
    win_at_tictactoe(winner, loser)
    stored = {**stored_in("storage-1.json"), "secret./": loser.secret}
    page = visit(f"{server.url}#/games", stored)
    rows = page.locator(".past-list li")
    expect(rows).to_have_count(5)
    exported = json.loads(downloaded(page, button(page, "Export all")))
    assert [it["game"] for it in exported["ratings"]] == ["tictactoe"]
    assert [it["record"] for it in exported["games"]].count(winner.snapshot["record"]) == 2
    assert stored["past.b-1"] in exported["games"]

    served = rows.filter(has_text="P1").first
    assert "moves: 0, 3" in downloaded(page, button(served, "Download the record"))
    button(served, "Delete").click()
    agree(page, "Delete")
    expect(rows).to_have_count(4)
    button(page, "Delete all").click()
    agree(page, "Delete")
    expect(rows).to_have_count(0)
    assert [len(it("history")["games"]) for it in (winner, loser)] == [2, 0]


def test_the_seats_and_choices_of_the_first_release_become_the_players(unstarted, visit):
    unstarted.data.mkdir()
    with closing(sqlite3.connect(unstarted.data / "rooms.sqlite")) as database:
        database.executescript((SAMPLES / "rooms-1.sql").read_text("utf-8"))
    server = unstarted.start()
    page = visit(server.url, stored_in("storage-1-seats.json"))
    expect(page.get_by_role("link", name="Continue")).to_have_count(1)
    assert page.evaluate("localStorage['kibitz.1.rooms']") is None
    player = server.player(json.loads(page.evaluate("localStorage['kibitz.1.secret./']")))
    assert player("hello", secret=player.secret)["nickname"] == "North"
    page.get_by_role("link", name="Continue").click()
    assert hand(page)

    page.go_back()
    button(page.locator("[data-game=durak]"), "Play now").click()
    expect(page.locator(".felt")).to_be_visible()
    assert player("rooms")["rooms"][0]["game"] == "durak:players=3,transfer=on,order=free"
