"""Other programs' logs, opened on the page."""

import json

import pytest
from judge import random_game
from playwright.sync_api import expect
from studying import address, query_of
from test_import import samples

from browsing import button


def choose(page, text):
    button(page, "Open a record").click()
    file = {"name": "game.json", "mimeType": "application/json", "buffer": text.encode()}
    page.locator("input[type=file]").set_input_files(file)


def with_debug_text(value):
    if isinstance(value, list):
        return [*map(with_debug_text, value)]
    if isinstance(value, dict) and len(value) > 1:
        debug = {"text": 'thinking: "[{' * 20, "values": [0.25, None]}
        return {key: with_debug_text(part) for key, part in value.items()} | {"debug": debug}
    if isinstance(value, dict):
        return {key: with_debug_text(part) for key, part in value.items()}
    return value


@pytest.mark.parametrize(
    ("kind", "share"), [("match", 1), ("match", 0.6), ("input", 1), ("replay", 1)]
)
def test_a_long_log_opens_as_the_engine_reads_it(server, visit, kind, share):
    text = json.dumps({"notes": "…" * 6000, **with_debug_text(samples()[kind])}, indent=4)
    text = text[: int(share * len(text))]
    assert len(text) > 32 * 1024
    page = visit(address(server, "games"))
    choose(page, text)
    page.wait_for_url("**record=**")
    assert query_of(page)["record"] == server.kibitz("import", "-", stdin=text)


def test_a_broken_log_names_its_entry(server, visit):
    match = random_game(True, 4).match
    match["log"][8] = {}
    page = visit(address(server, "games"))
    choose(page, json.dumps(match))
    expect(page.get_by_role("alert")).to_contain_text('Entry 9 of "log"')
