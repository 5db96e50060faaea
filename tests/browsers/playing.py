"""Taps on the page, in any of the drivers."""

import time

from drivers import eventually

# The first of the selectors that matches, and a point at which a finger would hit its element.
# There is none while it moves, or while the page holds taps off.
AIM = """async (selectors) => {
    const selector = selectors.find((each) => document.querySelector(each));
    const element = selector && document.querySelector(selector);
    if (!element) return null;
    element.scrollIntoView({ block: "nearest" });
    const box = element.getBoundingClientRect();
    await new Promise((resolve) => setTimeout(resolve, 30));
    const { x, y, width, height } = element.getBoundingClientRect();
    const ends = (animation) => animation.effect.getComputedTiming().endTime < Infinity;
    if (x !== box.x || y !== box.y || element.getAnimations().some(ends)) return null;
    // Of a card in a fan, only the index is in sight.
    const point = [[width / 2, height / 2], [16, 24], [24, 30], [10, 30]]
        .map(([right, down]) => [Math.round(x + right), Math.round(y + down)])
        .find((at) => element.contains(document.elementFromPoint(...at)));
    return point && { selector, point };
}"""
OVER = ".result h2"
BUTTON = ".your-turn .actions button:enabled"
CARD = ".your-turn .hand button:not(.idle)"
# Whatever is urged; else the first card that can be played; else a pass, a take or "done".
NEXT_TAP = [OVER, f"{BUTTON}.primary", f'{BUTTON}[data-key="step"]', CARD, BUTTON]
MOST_TAPS = 400


def aim(browser, *selectors):
    return eventually(lambda: browser.call(AIM, selectors), selectors)


def tap(browser, selector):
    browser.tap(*aim(browser, selector)["point"])


def text_of(browser, selector):
    read = "(selector) => document.querySelector(selector)?.textContent"
    return eventually(lambda: browser.call(read, selector), selector)


def state(browser):
    """It changes with each move, and each card that is picked."""
    return browser.call("""() => [document.querySelector(".room")?.dataset.version,
        ...[...document.querySelectorAll('.hand [aria-pressed="true"]')]
            .map((card) => card.dataset.card)]""")


def take_a_step(browser):
    """Makes one tap, and gives its selector; OVER if the game is."""
    target = aim(browser, *NEXT_TAP)
    if target["selector"] != OVER:
        before, patience = state(browser), time.monotonic() + 2
        browser.tap(*target["point"])
        # A bot may have thrown in just then, and the tap is then rightly ignored.
        eventually(lambda: state(browser) != before or time.monotonic() > patience, "a change")
    return target["selector"]


def play_on(browser, most=MOST_TAPS):
    """The selectors that were tapped, until the game was over or there were enough."""
    tapped = []
    while len(tapped) < most and (selector := take_a_step(browser)) != OVER:
        tapped.append(selector)
    return tapped
