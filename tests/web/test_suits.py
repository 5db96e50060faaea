"""Dou Dizhu's cards keep their suits on the page, and a pick lifts those that will be played."""

from urllib.parse import quote

import pytest
from playwright.sync_api import expect
from rooming import page_of
from test_board import LANDLORD, board, drag, expect_move, point  # noqa: F401

from browsing import PHONE, card, tap
from serving import catch_up, deal

NINES = '.hand [data-card="9"]'
# Taps these of the nines, each after its pause in ms, and tells which are lifted then.
TAPS = """([selector, taps]) => {
  const nines = [...document.querySelectorAll(selector)];
  let now = performance.now() + 5000;
  performance.now = () => now;
  for (const [index, pause] of taps) {
    now += pause;
    nines[index].click();
  }
  return nines.flatMap((each, i) => (each.ariaPressed === "true" ? [i] : []));
}"""


def pictures(page, place):
    images = page.locator(f'{place} img.face:not([data-picture="back"])')
    return images.evaluate_all("all => all.map(each => each.dataset.picture)")


def expect_ply(page, ply):
    expect(page.locator(".board")).to_have_attribute("data-ply", str(ply))


def test_friends_see_one_pack_from_the_deal_to_the_open_hands(server, visit):
    players = server.friends("doudizhu", 3)
    deal(*players)
    moves = ["bid 3", "7", "pass", "pass", "7", "pass", "pass", "3456789TJQKA", "pass", "pass"]
    hands = "hand1: 3456789TJQKA77222; hand2: 3344556688997TTJJ; hand3: 345689TJQQQKKKAAB"
    players = server.rig(players, f"game: doudizhu; {hands}; kitty: A2R")
    pages = [page_of(server, visit, player) for player in players[:2]]
    for page in pages:
        expect_ply(page, 0)
    own, other = (pictures(page, ".hand") for page in pages)
    gone = set()
    for ply, move in enumerate([*moves, "2222", "pass", "pass", "A", "pass", "pass", "R"], 1):
        next(it for it in players if it.room["can"]["move"]).move(move)
        catch_up(*players)
        for page in pages:
            expect_ply(page, ply)
        if ply == 1:
            tiles = pages[1].locator(".kitty .tile").all_text_contents()
            suits = str.maketrans("♠♥♦♣", "SHDC")
            kitty = ["RJ", *(tile.translate(suits) for tile in tiles[1:])]
            own += kitty
        table = sorted(pictures(pages[0], ".play"))
        assert table == sorted(pictures(pages[1], ".play"))
        gone |= set(table)
        assert sorted([*pictures(pages[0], ".hand"), *gone]) == sorted(own)
        assert pictures(pages[1], ".hand") == other
        if ply == 5:
            pages[0].reload()
    assert len(set(own + other)) == 37
    expect(pages[0].locator(".others .faces .card")).to_have_count(34)
    shown = pictures(pages[0], ".others")
    assert set(other) < set(shown)
    assert len(set(shown + own)) == 54


def test_the_card_that_rises_or_is_dragged_is_the_one_that_is_played(board):  # noqa: F811
    page = board(LANDLORD)
    held, (top, under) = pictures(page, ".hand"), pictures(page, NINES)
    tap(page.locator(NINES).nth(1))
    assert pictures(page, '.hand [aria-pressed="true"]') == [top]
    assert pictures(page, ".hand") == held
    page.keyboard.press("Enter")
    expect_move(page, "9")
    assert (pictures(page, ".play"), pictures(page, NINES)) == ([top], [under])

    board(LANDLORD)
    page.mouse.move(**point(page.locator(NINES).nth(1)))
    page.mouse.down()
    page.mouse.move(600, 200, steps=4)
    assert pictures(page, ".dragged") == [top]
    page.mouse.up()
    expect_move(page, "9")
    assert pictures(page, ".play") == [top]

    # The pick goes along with a drag from the card that was tapped, though another rose for it.
    board(LANDLORD)
    for each in page.locator(NINES).nth(1), *(card(page, rank) for rank in "8765"):
        tap(each)
    drag(page, point(page.locator(NINES).nth(1)), {"x": 600, "y": 200})
    expect_move(page, "56789")


def test_taps_on_a_rank_lift_as_many_cards_as_were_meant(board):  # noqa: F811
    quick, slow = 250, 1000
    for taps, lifted in [
        ([(0, 0), (1, quick)], [0, 1]),
        ([(1, 0), (0, quick)], [0, 1]),
        ([(1, 0), (1, quick)], []),
        ([(1, 0), (0, slow)], []),
        ([(1, 0), (1, slow)], [0, 1]),
        ([(0, 0), (1, slow), (0, slow)], [0]),
        ([(0, 0), (1, slow), (0, slow), (1, quick)], []),
    ]:
        assert board(LANDLORD).evaluate(TAPS, [NINES, taps]) == lifted, taps


def test_two_rows_part_between_ranks(board):  # noqa: F811
    page = board("game: doudizhu; hand1: 345678TTTJJQKA22; hand2: 33; hand3: 44", **PHONE)
    rows = page.locator('.hand [data-card="T"], .hand [data-card="8"]').evaluate_all(
        "all => all.map(each => each.style.getPropertyValue('--row'))"
    )
    assert rows == ["1"] * 4


@pytest.mark.parametrize("unseen", [False, True])
def test_a_study_page_keeps_the_suits_as_one_steps(server, visit, engine, unseen):
    hands = "hand1: 3579; hand2: 3579; hand3: 3579; moves: 3, 5, 7, 9, pass, pass, 5, 7"
    record = f"game: doudizhu; {hands}"
    if unseen:
        record = engine("view", record=record, seat=2)["record"]
    page = visit(f"{server.url}#/analyse?record={quote(record)}")
    expect_ply(page, 8)
    played = set()
    for ply in range(8, 0, -1):
        expect_ply(page, ply)
        shown = pictures(page, ".board")
        assert len(set(shown)) == len(shown)
        played |= set(pictures(page, ".play"))
        page.keyboard.press("ArrowLeft")
    assert sorted(picture[0] for picture in played) == list("355779")
