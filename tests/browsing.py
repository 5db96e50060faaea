"""Opens the page in Chromium, and plays on it as a person would."""

import contextlib
import json
import shutil
import time
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import TimeoutError as BrowserTimeoutError
from playwright.sync_api import expect, sync_playwright

TIMEOUT_MS = 60_000
QUIET = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-sync"]
ONLY_LOOPBACK = "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost"
DESKTOP = {"viewport": {"width": 1100, "height": 720}}
PHONE = {"viewport": {"width": 360, "height": 640}, "has_touch": True, "is_mobile": True}
INDEX = {"x": 19, "y": 26}

expect.set_options(timeout=TIMEOUT_MS)


@pytest.fixture(scope="session")
def browser():
    # The shell is Chromium without its windows and menus, and takes less CPU time.
    path = shutil.which("chromium-headless-shell") or shutil.which("chromium")
    assert path, "there is no chromium on PATH: run `make browser`"
    with sync_playwright() as playwright:
        chromium = playwright.chromium.launch(executable_path=path, args=[*QUIET, ONLY_LOOPBACK])
        yield chromium
        chromium.close()


@pytest.fixture
def visit(browser):
    """visit(url) gives a page in a browser profile of its own, where bots do not pause.

    The test fails if any page has an error, breaks its Content-Security-Policy or asks another
    host for anything. `stored` is put in the page's storage; the rest is for new_context.
    """
    contexts, faults = [], []

    def open_page(url, stored=None, **options):
        origin = "http://" + urlsplit(url).netloc
        kept = {"pace": 0, **(stored or {})}
        items = [{"name": f"kibitz.1.{key}", "value": json.dumps(kept[key])} for key in kept]
        state = {"cookies": [], "origins": [{"origin": origin, "localStorage": items}]}
        options = {**DESKTOP, "locale": "en-GB", "reduced_motion": "reduce", **options}
        context = browser.new_context(storage_state=state, **options)
        context.set_default_timeout(TIMEOUT_MS)
        contexts.append(context)

        def check_address(asked):
            if urlsplit(asked.url.removeprefix("blob:")).netloc != urlsplit(url).netloc:
                faults.append(f"asked for {asked.url}")

        def check_message(message):
            # A test may stop the server, and the browser then reports each try to reach it.
            if message.type == "error" and "net::ERR_" not in message.text:
                faults.append(message.text)

        page = context.new_page()
        page.on("requestfailed", check_address)  # to hear of every request would be slow
        page.on("websocket", check_address)
        page.on("console", check_message)
        page.on("pageerror", lambda error: faults.append(error.stack))
        page.goto(url)
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert faults == []


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def card(page, name):
    """The first card of that name in the nearest hand."""
    return page.locator(f'.hand [data-card="{name}"]').first


def tap(locator):
    """Taps a card on its index, which is all that a fan leaves in sight."""
    locator.click(position=INDEX)


def hand(page):
    expect(page.locator(".felt")).to_be_visible()
    return page.locator(".hand [data-card]").evaluate_all("all => all.map(c => c.dataset.card)")


def measured(locator, script):
    """As evaluate_all, for a script that reads the layout, which a replaced element has lost."""
    in_place = f"(all) => all.every((each) => each.isConnected) && [({script})(all)]"
    while not (found := locator.evaluate_all(in_place)):
        pass
    return found[0]


def tap_until_played(unmoved, cards, confirm):
    """Plays cards on the board that `unmoved` finds only until they are played.

    A card with one use needs no button, and the page rightly ignores a tap on one that has just
    moved, so this looks again after each tap.
    """
    deadline = time.monotonic() + TIMEOUT_MS / 1000
    while unmoved.count():
        assert time.monotonic() < deadline, f"{cards} cannot be played"
        with contextlib.suppress(BrowserTimeoutError):
            found = [unmoved.locator(each).first for each in cards]
            left = [
                one for one in found if one.get_attribute("aria-pressed", timeout=500) != "true"
            ]
            if left:
                left[0].click(position=INDEX, timeout=2000)
                unmoved.page.wait_for_timeout(50)
            else:
                unmoved.locator(confirm).first.click(timeout=1500)
