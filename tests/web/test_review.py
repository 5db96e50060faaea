"""The review, the replay, and past games."""

import json

from playwright.sync_api import expect
from studying import BLUNDER, address, downloaded, expect_ply, query_of

from browsing import button
from conftest import ROOT

SAMPLE = json.loads((ROOT / "tests/samples/storage-1.json").read_text("utf-8"))
STORED = {key.removeprefix("kibitz.1."): value for key, value in SAMPLE.items()}
SAVE = "game => import('./study/past.js').then(past => past.saveGame(game))"
PAST = "Object.entries(localStorage).filter(([key]) => key.includes('past')).sort()"
FILL = """() => {
  for (let size = 1 << 22, i = 0; size; i++)
    try { localStorage.setItem(`other${i}`, "x".repeat(size)); } catch { size >>= 1; }
}"""


def test_a_review_marks_the_blunder_and_steps_through_the_game(server, visit, kibitz):
    page = visit(address(server, "review", record=BLUNDER + ", KD, 6H", seat=1))
    choice = page.locator(".review-choice")
    expect(choice).to_contain_text("Blunder")
    expect(choice).to_contain_text("Best" + "A♦" + "50%" + "They can beat this only with a trump")
    choice.get_by_text("Solved exactly").click()
    expect(choice.get_by_role("list", name="Best play")).to_contain_text("A♦J♥")
    expect_ply(page, 2)
    expect(
        page.get_by_role("group", name="Player 2").get_by_role("img", name="king of")
    ).to_be_visible()

    button(page, "1. 10♠: Best move, 50%").click()
    expect_ply(page, 0)
    button(page, "Turning point: move 3, 50% → 0%").click()
    expect_ply(page, 2)
    for key, ply in ("ArrowRight", 3), ("End", 5), ("ArrowLeft", 4), ("Home", 0):
        page.keyboard.press(key)
        expect_ply(page, ply)
    page.get_by_role("slider").fill("3")
    expect(choice).to_contain_text("Move 4: Player 2")
    assert query_of(page)["ply"] == "3"

    saved = downloaded(page, button(page, "Download the record"))
    assert kibitz.json("review", "-e", saved)["turning_point"] == 3
    button(page, "Analyse from here").click()
    expect(page.get_by_role("heading", name="Player 2 to move")).to_be_visible()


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


def test_past_games_survive_damage_and_a_full_storage(server, visit):
    damaged = {"past.odd": {"id": "odd", "scores": "all"}}
    page = visit(address(server, "games"), stored=STORED | damaged)
    rows = page.locator(".past-list li")
    expect(rows).to_have_count(3)
    expect(rows.first).to_contain_text("<i>Guest</i>")
    expect(page.get_by_role("region", name="Durak")).to_contain_text("Wins1Draws0Losses1")
    expect(page.get_by_role("region", name="Dou Dizhu")).to_contain_text("Points+6")

    page.evaluate("localStorage.setItem('kibitz.1.past.cut', '{\"id\":')")
    game = STORED["past.a-1"]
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
