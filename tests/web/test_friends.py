"""An evening in a room: coming in, getting ready, the host, talk, and whose result is whose."""

import re

from playwright.sync_api import expect
from rooming import after_a_game, agree, double_tap, page_of

from browsing import PHONE, button, hand, tap
from serving import catch_up, deal, take_turns

MARKUP = "<img src=x onerror=f()>"
# Notes whether a tap could reach a card at the moment when it is dealt.
WATCH_THE_DEAL = """() => {
  new MutationObserver(() => {
    const card = document.querySelector(".your-turn .hand button");
    const { x, y } = card?.getBoundingClientRect() ?? {};
    window.reachable ??= card && [card.contains(document.elementFromPoint(x + 19, y + 26))];
  }).observe(document.body, { childList: true, subtree: true });
}"""


def test_a_result_and_a_total_stay_with_the_person(server, visit):
    winner, loser = after_a_game(server)
    page = page_of(server, visit, winner)
    loser("leave", forget=True)
    button(page, "Players").click()
    button(page, "Sit here").click()
    expect(page.locator(".seats li").nth(1)).to_contain_text("your seat")
    newcomer = visit(page.url)
    button(newcomer, "Take a seat").click()
    button(newcomer, "Sit here").click()
    expect(newcomer.locator(".seats li").first.locator(".total")).to_have_text("0")
    expect(newcomer.locator(".result h2")).to_have_text("Won by: P1")

    page.reload()
    expect(page.locator(".result h2")).to_have_text("You win!")
    expect(page.locator(".result .mine")).to_have_text("P111")
    expect(page.locator(".result")).to_contain_text(re.compile(r"Rating 1,\d+ \(\+\d+\)"))
    page.goto(f"{server.url}#/games")
    expect(page.locator(".past-list li")).to_have_text([re.compile("^Win.*P2")])


def test_one_who_left_early_finds_the_game_with_the_stand_ins_moves_marked(server, visit):
    first, second = server.friends("tictactoe", 2)
    deal(first, second)
    first.move("4")
    first("leave", forget=True)
    while second.wait_for_turn():
        second.move()
    deal(second)
    page = page_of(server, visit, first, "games")
    page.locator(".past-list a").click()
    expect(page.get_by_text(re.compile(r"Best moves: \d of 1\."))).to_be_visible()
    moves = page.locator(".replay-moves li")
    expect(moves.first).to_contain_text("P1")
    expect(moves.first.get_by_label("A bot made this move")).to_have_count(0)
    expect(moves.nth(2).get_by_label("A bot made this move")).to_be_visible()


def test_the_next_deal_waits_for_all_and_calls_back_one_who_reads_the_review(server, visit):
    first, second = after_a_game(server)
    page = page_of(server, visit, second, **PHONE)
    page.get_by_role("link", name="Review").click()
    first("again", version=first.room["version"])
    expect(page.locator(".summons")).to_contain_text("Your friends are ready")
    page.get_by_role("link", name="To the table").click()
    expect(page.locator(".result")).to_contain_text("Ready: P1")

    first("again", version=first.room["version"], ready=False)
    expect(page.locator(".result")).not_to_contain_text("Ready: P1")
    double_tap(page, button(page, "Play again"))
    expect(page.locator(".result")).to_contain_text("Waiting for: P1")
    page.get_by_role("link", name="Review").click()
    first("again", version=first.room["version"])
    expect(page.locator(".summons")).to_contain_text("The next game has begun")


def test_a_second_tap_on_play_again_leads_no_card(server, visit):
    players = server.friends("durak:lead=against", 2)
    deal(*players)
    end = "game: durak:lead=against; trump: H; hand1: 6S; hand2: 7D 8D; moves: 6S, take"
    winner, loser = server.rig(players, end)
    loser("again", version=loser.room["version"])
    page = page_of(server, visit, winner, **PHONE)
    expect(page.locator(".result")).to_contain_text("Next to lead: P1")
    page.evaluate(WATCH_THE_DEAL)
    button(page, "Play again").click()
    assert page.wait_for_function("() => window.reachable").json_value() == [False]
    tap(page.locator(".hand button").first)  # which waits until it can


def test_a_room_is_found_by_its_code_and_among_the_open_tables(server, visit):
    (host,) = server.friends("tictactoe", 1)
    page = page_of(server, visit, host)
    page.add_init_script("navigator.share = async ({ url }) => (window.sharedUrl = url)")
    page.reload()
    button(page, "Share").click()
    assert page.evaluate("sharedUrl") == page.url
    code = page.locator(".code b").inner_text()
    page.get_by_label("List among the open tables").check()
    button(page, "QR code").click()
    expect(page.get_by_role("img", name="QR code")).to_be_visible()

    guest = visit(server.url, **PHONE)
    guest.get_by_role("link", name="1/2 P1").click()
    guest.get_by_label("Your nickname").fill("p1")
    button(guest, "Sit here").click()
    expect(guest.locator(".seats .name")).to_have_text(["P1", "p1 2"])

    late = visit(server.url)
    late.get_by_label("room code").fill("1234")
    button(late, "Join").click()
    expect(late.get_by_role("alert")).to_contain_text("eight digits")
    late.get_by_label("room code").fill(code)
    button(late, "Join").click()
    expect(late.get_by_text("Every seat is taken")).to_be_visible()
    button(late, "Menu").click()
    late.get_by_label("Language").select_option("ru")
    expect(late.get_by_text("Все места заняты")).to_be_visible()


def test_the_host_makes_teams_changes_the_timer_and_sends_people_out(server, visit):
    host, friend = server.friends("durak:order=free", 2)
    page, other = (page_of(server, visit, player) for player in (host, friend))
    expect(button(other, "Rules and timer")).to_have_count(0)
    button(page, "Rules and timer").click()
    page.get_by_label("Two teams").check()
    page.get_by_label("30 s").check()
    button(page, "Apply").click()
    button(page, "Manage P2").click()
    page.get_by_role("button", name="Team 1").last.click()
    expect(other.locator(".seats li").nth(2)).to_contain_text("P2Team 1")
    catch_up(host)
    assert host.room["game"] == "durak:players=4,order=free,teams=on"
    assert host.room["turn_seconds"] == 30

    button(page, "Manage P2").click()
    button(page, "Make host").click()
    button(other, "Manage P1").click()
    button(other, "Free the seat").click()
    agree(other, "Free the seat")
    expect(page.locator(".watcher")).to_contain_text("P1")
    button(other, "Manage P1").click()
    button(other, "Remove from the room").click()
    agree(other, "Remove")
    expect(page.get_by_text("The host has removed you")).to_be_visible()


def test_the_host_turns_to_another_game_whose_all_pass_is_dealt_again(server, visit):
    host, friend = after_a_game(server)
    page = page_of(server, visit, host)
    button(page, "Players").click()
    button(page, "Rules and timer").click()
    page.locator("dialog select").select_option("doudizhu")
    button(page, "Apply").click()
    expect(page.locator(".stage .seats li")).to_have_count(3)
    expect(page.locator("dialog")).to_have_count(0)

    third = server.player()
    third("join", room=host.room["id"])
    third("sit")
    players = [host, friend, third]
    deal(*players)
    first = host.snapshot["state"]["turn"] - 1
    take_turns(*((players[(first + step) % 3], "pass") for step in range(3)))
    expect(page.get_by_role("alert")).to_contain_text("the cards are dealt again")
    assert len(hand(page)) == 17


def test_talk_stays_text_and_can_be_muted(server, visit):
    first, second = server.friends("tictactoe", 2)
    page = page_of(server, visit, first, locale="zh-CN", **PHONE)
    second("say", phrase="good_luck")
    expect(page.locator(".ticker")).to_have_text("P2 祝好运！")
    button(page, "聊天").click()
    page.get_by_label("消息").fill(MARKUP)
    page.keyboard.press("Enter")
    expect(page.locator(".chat-log p").last).to_have_text(f"P1 {MARKUP}")
    page.get_by_text("屏蔽", exact=True).click()
    page.get_by_label("屏蔽 P2").check()
    expect(page.locator(".chat-log p")).to_have_count(1)

    page.reload()
    second("say", text="unheard")
    button(page, "聊天").click()
    button(page, "👍").click()
    expect(page.locator(".ticker")).to_have_text("P1 👍")
    button(page, "聊天").click()
    expect(page.locator(".chat-log p")).to_have_text([f"P1 {MARKUP}", "P1 👍"])


def test_a_bot_takes_over_until_the_player_is_back_in_person(server, visit):
    players = server.friends("durak", 2, pace=5000)
    deal(*players)
    lone_done = "game: durak; trump: H; hand1: 6S KD; hand2: 7S 8D; moves: 6S"
    first, second = server.rig(players, lone_done)
    page = page_of(server, visit, first)
    page.clock.install()
    button(page, "Let a bot play").click()
    second.until(lambda snapshot: snapshot["room"]["seats"][0]["away"])
    second.move("7S")
    expect(page.locator(".prompt")).to_have_text("Nothing to throw in")
    page.clock.run_for(3000)
    server.kill()
    expect(page.get_by_text("No connection")).to_be_visible()
    server.start()
    expect(page.get_by_text("No connection")).to_be_hidden()
    second = server.player(second.secret)
    second("join", room=first.room["id"])
    seat = second.until(lambda it: it["room"]["seats"][0]["connected"])["room"]["seats"][0]
    assert seat["away"]
    button(page, "I am back").click()
    second.until(lambda snapshot: not snapshot["room"]["seats"][0]["away"])
