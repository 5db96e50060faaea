"""Puzzles on the page."""

from playwright.sync_api import expect
from studying import address, expect_ply, query_of

from browsing import button


def test_a_slip_is_punished_and_the_winning_line_solves_it(server, visit, engine):
    asked = {"game": "durak", "difficulty": "easy", "seed": "3"}
    record = engine("puzzle", **asked)["record"]
    page = visit(address(server, "puzzle", **asked))
    status = page.locator(".puzzle-status h2")

    def play(move):
        for card in move.rpartition("/")[2].split():
            page.locator(f'.board [data-key="{card}"]').click()
        if page.locator(".hand [aria-pressed=true]").count():
            page.locator(f'.actions [data-key="{move}"]').click()

    play(engine("solve", record=record)["moves"][1]["move"])
    expect(status).to_have_text("That lets the win slip")
    button(page, "Take back").click()
    expect(status).to_have_text("Find the only move that wins")
    button(page, "Solution").click()
    line = engine("solve", record=record)["line"]
    expect(page.locator(".best-line li")).to_have_count(len(line))
    page.keyboard.press("End")
    expect_ply(page, len(line))

    button(page, "Try again").click()
    expect_ply(page, 0)
    button(page, "Hint").click()
    expect(page.locator(".best-line li")).to_have_count(1)
    page.locator(".board").press("Escape")
    ply = 0
    while turn := engine("moves", record=record)["turn"]:
        move = engine("solve", record=record)["line"][0]
        if turn == 1:
            expect_ply(page, ply)
            expect(page.locator(".your-turn")).to_be_visible()
            play(move)
        record = engine("play", record=record, move=move)["record"]
        ply += 1
    expect(status).to_have_text("Solved!")

    button(page, "Next puzzle").click()
    expect(status).to_have_text("Find the only move that wins")
    assert query_of(page)["difficulty"] == "easy"
    assert page.get_by_role("heading", level=1).inner_text() == f"Puzzle {query_of(page)['seed']}"


def test_a_link_to_a_game_without_puzzles_says_so(server, visit):
    page = visit(address(server, "puzzle", game="rps"), locale="ru-RU")
    expect(page.get_by_role("alert")).to_contain_text("задач")
    page.get_by_role("combobox", name="Игра").select_option("nim")
    expect(page.get_by_text("Найдите единственный выигрывающий ход")).to_be_visible()
