"""Puzzles on the page."""

import json
from contextlib import contextmanager

import pytest
from playwright.sync_api import expect
from studying import address, expect_ply, query_of

from browsing import PHONE, button
from conftest import ROOT

ASKED = {"game": "durak", "difficulty": "easy", "seed": "3"}
STORED = json.loads((ROOT / "tests/samples/storage-1-study.json").read_text("utf-8"))
PROGRESS = STORED["kibitz.1.puzzles.durak"]


def play(page, move):
    for card in move.rpartition("/")[2].split():
        page.locator(f'.board [data-key="{card}"]').click()
    if page.locator(".hand [aria-pressed=true]").count():
        page.locator(f'.actions [data-key="{move}"]').click()


def solve(page, engine, puzzle):
    record = puzzle["record"]
    for ply, move in enumerate(puzzle["solution"]):
        if engine("moves", record=record)["turn"] == 1:
            expect_ply(page, ply)
            expect(page.locator(".your-turn")).to_be_visible()
            play(page, move)
        record = engine("play", record=record, move=move)["record"]


def says(page, title):
    expect(page.locator(".puzzle-status h2")).to_have_text(title)


@contextmanager
def another_puzzle(page):
    """The last puzzle says the same as the next, so wait until it has left the page."""
    last = page.locator(".study-layout").element_handle()
    yield
    last.wait_for_element_state("hidden")
    says(page, "Find the only move that wins")


def progress(page):
    return json.loads(page.evaluate("localStorage.getItem('kibitz.1.puzzles.durak')"))


def test_a_clean_solve_is_explained_and_moves_the_rating_and_the_streak(server, visit, engine):
    puzzle = engine("puzzle", **ASKED)
    page = visit(address(server, "puzzle", **ASKED), {"puzzles.durak": PROGRESS})
    expect(page.get_by_text(f"Rated {puzzle['rating']}")).to_be_visible()
    solve(page, engine, puzzle)
    says(page, "Solved!")
    expect(page.locator(".puzzle-status")).to_contain_text("the opponent is left with")
    expect(page.get_by_role("list", name="Themes")).to_contain_text("Short")
    now = progress(page)
    assert (now["streak"], now["points"] > PROGRESS["points"]) == (PROGRESS["streak"] + 1, True)
    expect(page.locator(".puzzle-score")).to_contain_text(f"Streak {now['streak']}")

    with another_puzzle(page):
        page.get_by_role("radio", name="My level").check()
    with another_puzzle(page):
        page.get_by_role("combobox", name="Theme").select_option("bait")
    with another_puzzle(page):
        button(page, "Next puzzle").click()
    asked = query_of(page)
    assert (asked["theme"], int(asked["rating"])) == ("bait", round(now["points"]))
    expect(page.get_by_text(f"Rated {engine('puzzle', **asked)['rating']}")).to_be_visible()


@pytest.mark.parametrize("help_", ["take-back", "hint", "solution", "reload", "second tab"])
def test_a_solve_with_help_is_not_clean(server, visit, engine, help_):
    puzzle = engine("puzzle", **ASKED)
    page = visit(address(server, "puzzle", **ASKED), {"puzzles.durak": PROGRESS})
    says(page, "Find the only move that wins")
    if help_ == "take-back":
        play(page, engine("solve", record=puzzle["record"])["moves"][1]["move"])
        expect(page.locator(".board")).not_to_have_attribute("data-ply", "0")
        button(page, "Take back").click()
        says(page, "Find the only move that wins")
        expect_ply(page, 0)
        page.wait_for_timeout(600)  # a tap on a card that has just come back is ignored
    elif help_ == "hint":
        button(page, "Hint").click()
        expect(page.locator(".best-line li")).to_have_count(1)
        page.locator(".board").press("Escape")
    elif help_ == "solution":
        button(page, "Solution").click()
        expect(page.locator(".best-line li")).to_have_count(len(puzzle["solution"]))
        page.keyboard.press("End")
        expect_ply(page, len(puzzle["solution"]))
        button(page, "Try again").click()
    elif help_ == "reload":
        page.reload()
    else:
        other = page.context.new_page()
        other.goto(page.url)
        expect(other.get_by_text("You have seen this puzzle before")).to_be_visible()
    solve(page, engine, puzzle)
    failed = help_ not in ("reload", "second tab")
    says(page, "Solved, with help" if failed else "Solved, at second sight")
    now = progress(page)
    assert (now["solved"], now["tried"]) == (PROGRESS["solved"], PROGRESS["tried"] + failed)
    assert (now["points"] < PROGRESS["points"], now["streak"] == 0) == (failed, failed)


def test_a_phone_shows_a_slip_and_its_reason_beside_the_board(server, visit, engine):
    record = engine("puzzle", **ASKED)["record"]
    phone = {**PHONE, "viewport": {"width": 390, "height": 664}}
    page = visit(address(server, "puzzle", **ASKED), **phone)
    play(page, engine("solve", record=record)["moves"][1]["move"])
    says(page, "That lets the win slip")
    expect(page.locator(".board .prompt")).to_be_hidden()
    reason = page.locator(".puzzle-status [role=status] p").first
    expect(reason).to_contain_text("opponent")
    for part in page.locator(".study-felt"), reason, button(page, "Take back"):
        expect(part).to_be_in_viewport(ratio=1)


def test_a_link_to_a_game_without_puzzles_says_so(server, visit):
    page = visit(address(server, "puzzle", game="rps"), locale="ru-RU")
    expect(page.get_by_role("alert")).to_contain_text("задач")
    page.get_by_role("combobox", name="Игра").select_option("nim")
    expect(page.get_by_text("Найдите единственный выигрывающий ход")).to_be_visible()
