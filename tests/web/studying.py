"""What the tests of the study pages share."""

from urllib.parse import parse_qsl, urlencode

from playwright.sync_api import expect

# Seat 1 draws with A♦ at move 3, and loses by saying `done`.
BLUNDER = "game: durak; trump: H; hand1: AD 6H 10S; hand2: KD JH AS; moves: 10S, AS, done"


# The sizes of a phone's window: usual, narrow and sideways.
SMALL_SCREENS = [(390, 664), (320, 568), (844, 390)]

# Whether the middle of each edge of an element is on the screen, with nothing over it.
IN_SIGHT = """element => {
  const { left, right, top, bottom } = element.getBoundingClientRect();
  const [x, y] = [(left + right) / 2, (top + bottom) / 2];
  const points = [[left + 3, y], [right - 3, y], [x, top + 3], [x, bottom - 3]];
  return points.every((point) => element.contains(document.elementFromPoint(...point)));
}"""


def expect_in_sight(page, *locators):
    """All of them at once, with no scrolling."""
    for locator in locators:
        expect(locator).to_be_in_viewport(ratio=0.99)
        page.wait_for_function(IN_SIGHT, arg=locator.element_handle())
    assert page.evaluate("scrollY + document.querySelector('.study-side').scrollTop") == 0


def whole_game(engine, game, seed, bot="random"):
    record = engine("new", game=game, seed=seed)["record"]
    while engine("moves", record=record)["turn"]:
        move = engine("analyse", record=record, bot=bot, seed=seed)["best"]
        record = engine("play", record=record, move=move)["record"]
    return record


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
