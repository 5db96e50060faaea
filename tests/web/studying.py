"""What the tests of the study pages share."""

from urllib.parse import parse_qsl, urlencode

from playwright.sync_api import expect

# Seat 1 draws with A♦ at move 3, and loses by saying `done`.
BLUNDER = "game: durak; trump: H; hand1: AD 6H 10S; hand2: KD JH AS; moves: 10S, AS, done"


def address(server, page, **query):
    return f"{server.url}#/{page}?{urlencode(query)}"


def query_of(page):
    return dict(parse_qsl(page.evaluate("location.hash").partition("?")[2]))


def tap(page, cards):
    """Taps cards of the pack that is laid out."""
    for card in cards.split():
        page.locator(f'[data-key="pack-{card}"]').click()


def expect_ply(page, ply):
    expect(page.locator(".board")).to_have_attribute("data-ply", str(ply))


def downloaded(page, control):
    with page.expect_download() as download:
        control.click()
    return download.value.path().read_text("utf-8")
