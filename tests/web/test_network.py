"""Taps that are doubled, replies that are lost, and a network that goes."""

from playwright.sync_api import expect
from rooming import GO_SILENT, LOSE_REPLY, agree, double_tap, page_of

from browsing import PHONE, button
from serving import catch_up, deal

LOADED = "[...document.querySelectorAll('.hand img')].every((image) => image.naturalWidth)"


def go_offline(server, page):
    server.kill()
    expect(page.get_by_text("No connection")).to_be_visible()


def test_giving_up_asks_first_and_offline_waits_for_the_link(server, visit):
    player = server.player()
    for _ in range(2):
        player("create", game="tictactoe")
    page = page_of(server, visit, player, "", **PHONE)
    rooms = page.get_by_role("link", name="Continue")
    double_tap(page, button(page, "Give up the seat").first)
    page.keyboard.press("Escape")
    assert len(player("rooms")["rooms"]) == 2

    go_offline(server, page)
    button(page, "Give up the seat").first.click()
    agree(page, "Give up")
    expect(rooms).to_have_count(2)
    server.start()
    expect(rooms).to_have_count(1)
    assert len(server.player(player.secret)("rooms")["rooms"]) == 1


def test_three_taps_offline_and_a_lost_reply_make_one_room(server, visit):
    player = server.player()
    page = page_of(server, visit, player, "")
    go_offline(server, page)
    page.evaluate(LOSE_REPLY, "create")
    for _ in range(3):
        button(page.locator("[data-game=tictactoe]"), "Play now").dispatch_event("click")
    server.start()
    expect(page.locator(".your-turn")).to_be_visible()
    assert len(server.player(player.secret)("rooms")["rooms"]) == 1


def test_a_lost_reply_keeps_the_seat_and_what_waited_follows_the_rejoin(server, visit):
    (host,) = server.friends("tictactoe", 1)
    page = visit(f"{server.url}#/room/{host.room['id']}")
    page.evaluate(LOSE_REPLY, "sit")
    button(page, "Sit here").click()
    expect(page.locator(".seats li").nth(1)).to_contain_text("your seat")

    go_offline(server, page)
    page.get_by_label("Your nickname").fill("South")
    button(page, "I am ready").click()
    server.start()
    expect(page.locator(".seats li").nth(1)).to_contain_text("Southyour seat · ready")


def test_a_move_that_has_not_arrived_says_so_and_is_made_if_it_still_fits(server, visit):
    first, second = server.friends("tictactoe", 2)
    deal(first, second)
    page = page_of(server, visit, first)
    page.clock.install()
    page.evaluate(GO_SILENT)
    page.locator('.middle [data-key="4"]').click()
    page.clock.pause_at(page.evaluate("Date.now()") / 1000 + 2.9)
    assert page.get_by_text("Your move has not arrived").is_visible()
    page.clock.resume()
    page.evaluate("mend()")
    assert second.wait_for_turn()
    assert second.snapshot["state"]["history"][-1]["move"] == "4"

    second.move("0")
    expect(page.locator(".your-turn")).to_be_visible()
    page.evaluate(LOSE_REPLY, "move")
    page.locator('.middle [data-key="8"]').click()
    expect(page.locator(".board")).to_have_attribute("data-ply", "3")
    catch_up(second)
    second.move("2")
    expect(page.locator(".your-turn")).to_be_visible()
    assert page.get_by_role("alert").count() == 0


def test_card_pictures_that_failed_to_load_come_later(server, visit):
    page = visit(server.url)
    expect(page.locator(".games")).to_be_visible()
    page.route("**/cards/*", lambda route: route.abort())
    button(page.locator("[data-game=doudizhu]"), "Play now").click()
    page.wait_for_function(f"() => !{LOADED}")
    page.unroute("**/cards/*")
    page.wait_for_function(f"() => {LOADED}")
