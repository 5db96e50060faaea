"""Accuracy, recurring mistakes and luck across a player's games."""

import json

from playwright.sync_api import expect
from studying import BLUNDER, address, expect_ply

from browsing import button
from conftest import ROOT

SAMPLE = json.loads((ROOT / "tests/samples/storage-1-progress.json").read_text("utf-8"))
STORED = {key.removeprefix("kibitz.1."): value for key, value in SAMPLE.items()}
RECORDS = [
    f"{BLUNDER}, KD, take, done, JH, take",
    BLUNDER.replace("6H", "7H") + ", KD, take, done, JH, take",
    "game: durak; trump: H; hand1: 6S AH; hand2: 7S; turn: 1; moves: AH, take, 6S, 7S",
]


def past_games(engine):
    for n, record in enumerate(RECORDS):
        state = engine("state", record=record)
        game = {"id": str(n), "time": n * 86_400_000, "seat": 1, "names": ["You", "Bot"]}
        game |= {key: state[key] for key in ("game", "scores", "points")}
        yield f"past.{n}", game | {"record": record}


def twice(summary):
    """The first two games have the same mistakes."""
    return [kind["name"] + "2" for kind in summary["kinds"]]


def test_the_figures_add_up_the_reviews_and_lead_to_each_mistake(server, visit, engine):
    summaries = [engine("review", record=each, seat=1, seed=1)["summary"] for each in RECORDS]
    stored = dict(past_games(engine))
    stored["past.known"] = stored["past.0"] | {"id": "known", "given": True}
    page = visit(address(server, "games"), stored)
    page.get_by_role("link", name="Accuracy, mistakes and luck").click()
    expect(page.get_by_text("Games reviewed: 3 of 3")).to_be_visible()
    accuracy = sum(summary["accuracy"] for summary in summaries) / 3
    expect(page.locator(".study-counts dd").first).to_have_text(f"{accuracy:.0%}")
    expect(page.locator(".graph-point")).to_have_count(3)
    play = sum(summary["luck"]["play"] for summary in summaries)
    expect(page.locator(".luck-bars dd").nth(1)).to_have_text(f"−{-play:.1f}")

    kinds = page.locator(".mistake-kind summary")
    expect(kinds).to_have_text(twice(summaries[0]))
    russian = engine("review", record=RECORDS[0], seat=1, seed=1, lang="ru")["summary"]
    page.get_by_role("combobox").select_option("ru")
    expect(kinds).to_have_text(twice(russian))
    page.get_by_role("combobox").select_option("en")
    expect(kinds).to_have_text(twice(summaries[0]))
    kinds.first.click()
    page.get_by_role("link", name="Try it again").first.click()
    expect(page.get_by_text("Find a better move")).to_be_visible()
    expect_ply(page, 2)


def test_what_is_stored_is_used_and_goes_with_the_games(server, visit):
    page = visit(address(server, "progress"), STORED)
    # No review would give this figure.
    expect(page.locator(".study-counts dd").first).to_have_text("12%")
    page.goto(address(server, "deal", record=STORED["past.5e1f-1"]["record"], seat=1))
    expect(page.locator(".deal-games bdi")).to_have_text(["Anna", "You", "You"])
    page.get_by_role("link", name="Past games").click()
    button(page, "Delete all").click()
    button(page.get_by_role("dialog"), "Delete").click()
    expect(page.locator(".past-list")).to_have_count(0)
    assert page.evaluate("Object.keys(localStorage)").count("kibitz.1.digests") == 0
    assert page.evaluate("Object.keys(localStorage)").count("kibitz.1.challenges") == 0
