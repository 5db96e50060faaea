"""The review, the replay, and past games."""

import json
import re

import pytest
from playwright.sync_api import expect
from studying import (
    BLUNDER,
    SMALL_SCREENS,
    address,
    downloaded,
    expect_in_sight,
    expect_ply,
    query_of,
)

from browsing import PHONE, button, card, tap
from conftest import ROOT

SAMPLE = json.loads((ROOT / "tests/samples/storage-1.json").read_text("utf-8"))
STORED = {key.removeprefix("kibitz.1."): value for key, value in SAMPLE.items()}
SAVE = "game => import('./study/past.js').then(past => past.saveGame(game))"
PAST = "Object.entries(localStorage).filter(([key]) => key.includes('past')).sort()"
FILL = """() => {
  for (let size = 1 << 22, i = 0; size; i++)
    try { localStorage.setItem(`other${i}`, "x".repeat(size)); } catch { size >>= 1; }
}"""
# Counts the requests for reviews, and holds them back until `release` is called.
HOLD_REVIEWS = """() => {
  const { send } = WebSocket.prototype;
  const held = [];
  window.reviews = 0;
  window.release = () => {
    WebSocket.prototype.send = send;
    held.forEach((go) => go());
  };
  WebSocket.prototype.send = function (text) {
    if (JSON.parse(text).do !== "review") return send.call(this, text);
    reviews++;
    held.push(() => send.call(this, text));
  };
}"""
FACES = "all => all.map((card) => card.dataset.face)"
LOST = BLUNDER + ", KD, 6H"


def marked(page, tone):
    return page.locator(f".board .{tone}")


def test_a_review_marks_the_blunder_and_steps_through_the_game(server, visit, kibitz):
    page = visit(address(server, "review", record=LOST, seat=1))
    choice = page.locator(".review-choice")
    expect(choice).to_contain_text("Blunder")
    expect(choice.get_by_role("row")).to_have_text(
        ["PlayedDone0%", re.compile("BestThrow in A.*50%")]
    )
    expect(marked(page, "suggested")).to_have_attribute("data-card", "AD")
    expect(marked(page, "tried")).to_have_text("Done")
    expect_ply(page, 2)
    expect(
        page.get_by_role("group", name="Player 2").get_by_role("img", name="king of")
    ).to_be_visible()

    page.get_by_role("button", name=re.compile(r"^1\. Lead.*Best move, win chance 50%")).click()
    expect_ply(page, 0)
    expect(marked(page, "tried")).to_have_count(0)
    button(page, "Next mistake").click()
    expect_ply(page, 2)
    for key, ply in ("ArrowRight", 3), ("End", 5), ("ArrowLeft", 4), ("Home", 0):
        page.keyboard.press(key)
        expect_ply(page, ply)
    button(page, "Turning point: move 3, win chance 50% → 0%").click()
    expect_ply(page, 2)
    page.get_by_role("slider").fill("3")
    expect(choice).to_contain_text("Move 4: Player 2")
    assert query_of(page)["ply"] == "3"

    saved = downloaded(page, button(page, "Download the record"))
    assert kibitz.json("review", "-e", saved)["turning_point"] == 3
    button(page, "Analyse from here").click()
    expect(page.get_by_role("heading", name="Player 2 to move")).to_be_visible()


def test_a_marked_move_is_explained_and_shown_in_a_likely_deal(server, visit, engine):
    record = "game: durak; seed: 7; moves: AH"
    verdict = engine("review", record=record, seat=1, seed=1)["moves"][0]
    shown = verdict["shown"]
    page = visit(address(server, "review", record=record, seat=1, names="Anna\nBoris"))
    choice = page.locator(".review-choice")
    expect(choice).to_contain_text(f"in {shown['share']:.0%} of {shown['deals']} deals")
    expect(choice.locator(".certain")).to_have_text("Certain: this spends a trump.")
    likely = next(each for each in verdict["why"] if not each["certain"])
    expect(choice.locator(".likely")).to_contain_text(re.sub("[♠♥♦♣].*", "", likely["text"]))

    for name, key in ("After the move played", "line"), ("After the best move", "better"):
        steps = choice.get_by_role("list", name=name).get_by_role("button")
        seats = shown["seats" if key == "line" else "better_seats"]
        expect(steps.locator("bdi")).to_have_text([["Anna", "Boris"][n - 1] for n in seats])
        steps.last.click()
        expect(page.locator(".replay-caption")).to_have_text("A likely deal, not the real one")
        line = f"{shown['record']}moves: {', '.join(shown[key])}"
        expect_ply(page, len(shown[key]))
        hands = engine("state", record=line, open=True)["hands"]
        expect(page.locator(".seat .faces .card")).to_have_count(len(hands[1]))
        assert set(hands[1]) == set(page.locator(".seat .faces .card").evaluate_all(FACES))
        page.keyboard.press("ArrowLeft")
        expect_ply(page, len(shown[key]) - 1)
    assert query_of(page)["record"] == record
    button(page, "Back to the game").click()
    expect_ply(page, 0)
    expect(page.locator(".replay-caption")).to_be_hidden()


def test_a_mistake_is_tried_again_with_only_ones_own_cards(server, visit):
    page = visit(address(server, "review", record=BLUNDER, seat=1))
    choice = page.locator(".review-choice")
    button(page, "Try it again").click()
    expect(choice).to_contain_text("Find a better move")
    expect(page.locator(".board .marked, .seat .faces")).to_have_count(0)
    button(page.locator(".board"), "Done").click()
    expect(choice).to_contain_text("That is the move played")
    tap(card(page, "AD"))
    expect(choice).to_contain_text("Yes, that is the best move")
    button(page, "Back to the game").click()
    expect(choice).to_contain_text("Blunder")

    # X wins at once with cell 2, and any cell but that and 3 loses.
    record = "game: tictactoe; moves: 0, 4, 1, 5, 8, 3"
    page.goto(address(server, "review", record=record, seat=1, ply=4, retry=""))
    expect(choice).to_contain_text("Find a better move")
    for cell, answer in (7, "Not that one"), (2, "best move"):
        page.locator(f'.board [data-key="{cell}"]').click()
        expect(choice).to_contain_text(answer)


def test_points_stand_beside_the_win_chance_where_they_count(server, visit, engine):
    record = "game: doudizhu:players=2; hand1: 3 KKKK; hand2: 45; moves: 3, 4, pass, 5"
    verdict = engine("review", record=record, seat=1, seed=1)["moves"][-1]
    page = visit(address(server, "review", record=record, seat=1, ply=2))
    table = page.locator(".verdict-moves")
    expect(table.locator("caption")).to_have_text("Win chance · Points")
    played = verdict["points"] - verdict["points_loss"]
    assert played < 0 < verdict["points"]
    expect(table.locator("tbody td:last-child")).to_have_text(
        [f"−{-played:.1f}", f"+{verdict['points']:.1f}"]
    )


def test_board_verdict_and_buttons_show_together_on_a_phone(server, visit):
    page = visit(address(server, "review", record=LOST, seat=1, ply=2), **PHONE)
    for width, height in SMALL_SCREENS:
        page.set_viewport_size({"width": width, "height": height})
        verdict = page.locator(".review-choice header"), page.locator(".verdict-moves")
        buttons = [button(page, name) for name in ("Next move", "Try it again")]
        expect_in_sight(page, page.locator(".board"), *verdict, *buttons)


@pytest.mark.parametrize("locale", ["en-GB", "ru-RU"])
def test_a_long_move_leaves_the_best_one_in_sight(server, visit, locale):
    record = (
        "game: doudizhu; hand1: 333444555666777889TT; hand2: 2; hand3: K; landlord: 1;"
        " moves: 3334445556667789"
    )
    page = visit(address(server, "review", record=record, seat=1, ply=0), locale=locale, **PHONE)
    expect(page.locator(".verdict-move").first.locator(".tile").nth(7)).to_be_attached()
    for width, height in SMALL_SCREENS:
        page.set_viewport_size({"width": width, "height": height})
        expect_in_sight(
            page, page.locator(".verdict-moves"), page.locator(".review-choice .primary")
        )


@pytest.mark.parametrize("page_name", ["replay", "analyse"])
def test_open_hands_leave_room_for_the_table_on_a_phone(server, visit, engine, page_name):
    page = visit(server.url, **PHONE)
    for game in "doudizhu:bidding=off", "durak:players=4":
        record = engine("new", game=game, seed=1)["record"]
        move = engine("moves", record=record)["moves"][0]
        page.goto(address(server, page_name, record=f"{record}moves: {move}", ply=1))
        laid = page.locator(f".felt.{game.partition(':')[0]} :is(.run, .pair) .card").first
        for width, height in SMALL_SCREENS:
            page.set_viewport_size({"width": width, "height": height})
            expect_in_sight(page, page.locator(".board"))
            card_box, above, below = (
                each.bounding_box()
                for each in (laid, page.locator(".others"), page.locator(".bar"))
            )
            assert card_box["height"] >= 40
            assert above["y"] + above["height"] <= card_box["y"] <= below["y"] - 40


def test_switching_seats_keeps_the_place_and_asks_for_one_review_at_a_time(server, visit):
    record = "game: durak:players=4; trump: H; hand1: 6S 7S; hand2: 8S 9D; hand3: 6D; hand4: 7D AS"
    page = visit(address(server, "games"))
    expect(page.get_by_role("heading", name="Past games")).to_be_visible()
    page.evaluate(HOLD_REVIEWS)
    page.goto(address(server, "review", record=f"{record}; turn: 1; moves: 6S, take", ply=1))
    for seat in 2, 3, 4, 1, 3, 2:
        page.get_by_role("radio", name=f"Player {seat}").check()
        expect(page.locator(".own")).to_contain_text(f"Player {seat}")
        expect_ply(page, 1)
    assert page.evaluate("reviews") == 1
    page.evaluate("release()")
    expect(page.locator(".review-choice .verdict-moves")).to_contain_text("PlayedTake")
    expect(page.get_by_role("alert")).to_have_count(0)
    assert (query_of(page)["seat"], query_of(page)["ply"]) == ("2", "1")


def test_a_download_has_its_date_and_names_and_returns_to_past_games(server, visit):
    game = STORED["past.a-1"] | {"names": ["Аня #1", "Bob; moves: x"], "time": 1798900000000}
    page = visit(address(server, "games"), stored={"past.a-1": game}, timezone_id="Asia/Shanghai")
    rows = page.locator(".past-list li")
    before = rows.inner_text()
    with page.expect_download() as download:
        button(rows, "Download the record").click()
    assert download.value.suggested_filename == "durak-2027-01-02-2226-Аня-1-Bob-moves-x.txt"

    def open_it():
        button(page, "Open a record").click()
        page.locator("input[type=file]").set_input_files(download.value.path())
        expect(page.get_by_role("radio", name="Bob; moves: x")).to_be_visible()
        page.get_by_role("link", name="Past games").click()
        expect(rows).to_have_count(1)

    button(rows, "Delete").click()
    button(page.get_by_role("dialog"), "Delete").click()
    expect(rows).to_have_count(0)
    open_it()
    open_it()
    assert rows.inner_text() == before.replace("#", "").replace("  ", " ")


def test_a_wrong_record_stays_to_be_mended_and_a_file_opens_at_its_seat(server, visit):
    wrong = "game: durak; trump: H; hand1: <b>6S</b>"
    page = visit(address(server, "review", record=wrong))
    expect(page.get_by_role("alert")).to_contain_text("<b>")
    expect(page.get_by_role("textbox")).to_have_value(wrong)

    def choose(content):
        file = {"name": "game.txt", "mimeType": "text/plain", "buffer": content}
        page.locator("input[type=file]").set_input_files(file)

    choose(b"#" * 40_000)
    expect(page.get_by_role("alert")).to_contain_text("up to 32 KiB")
    choose("My game\r\nGame: Nim\r\nMoves: 1-1, 2-1\r\n# played from seat 2\r\n".encode("utf-16"))
    expect(page.locator(".review-choice")).to_contain_text("Move 2: Player 2")


def test_another_programs_log_is_kept_as_the_engines_record(server, visit, engine):
    log = (ROOT / "fuzz/seeds/record/botzone-first-match").read_bytes()
    page = visit(address(server, "games"))
    button(page, "Open a record").click()
    file = {"name": "match.json", "mimeType": "application/json", "buffer": log}
    page.locator("input[type=file]").set_input_files(file)
    expect(page.locator(".felt.doudizhu")).to_be_visible()
    record = engine("import", record=log.decode())["record"]
    assert query_of(page)["record"] == record
    assert [json.loads(kept)["record"] for _, kept in page.evaluate(PAST)] == [record]


def test_past_games_survive_damage_and_a_full_storage(server, visit):
    damaged = {"past.odd": {"id": "odd", "scores": "all"}}
    page = visit(address(server, "games"), stored=STORED | damaged)
    rows = page.locator(".past-list li")
    expect(rows).to_have_count(3)
    expect(rows.first).to_contain_text("<i>Guest</i>")
    expect(page.get_by_role("region", name="Durak")).to_contain_text("Wins1Draws0Losses1")
    expect(page.get_by_role("region", name="Dou Dizhu")).to_contain_text("Points+6")

    page.evaluate("localStorage.setItem('kibitz.1.past.cut', '{\"id\":')")
    game = {key: value for key, value in STORED["past.a-1"].items() if key != "time"}
    page.evaluate(SAVE, game)
    page.evaluate(SAVE, game | {"id": "new"})
    page.evaluate(FILL)
    before = page.evaluate(PAST)
    page.evaluate(SAVE, game | {"id": "one too many"})
    expect(page.get_by_role("alert")).to_contain_text("no room")
    assert page.evaluate(PAST) == before

    page.reload()
    expect(rows).to_have_count(4)
    expect(page.get_by_text("left as they are: 2")).to_be_visible()
    assert downloaded(page, button(rows.first, "Download the record")).startswith(game["record"])
    button(rows.first, "Delete").click()
    button(page.get_by_role("dialog"), "Delete").click()
    expect(rows).to_have_count(3)
    rows.first.get_by_role("link").click()
    expect(page.get_by_role("radio", name="<i>Guest</i>")).to_be_visible()

    page.get_by_role("link", name="Follow").click()
    expect(page.get_by_role("heading", name="Your move?")).to_be_visible()
