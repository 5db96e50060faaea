"""No control acts twice, or takes a tap that was meant for what lay there before."""

import pytest
from playwright.sync_api import expect
from rooming import double_tap

from browsing import button

# Buttons that note their presses. `change` is what the first press does to the page.
MOUNT = """async (change) => {
  const { button, checkbox } = await import("./controls.js");
  const { fill, h } = await import("./dom.js");
  const note = (name, options) => button(name, () => {
    pressed.push(name);
    return pressed.length === 1 && changes[change]?.();
  }, options);
  const row = h("div", { class: "row" });
  const changes = {
    redraw: () => fill(row, note("One"), note("Two")),
    replace: () => fill(row, note("New"), note("Two")),
    slide: () => row.firstChild.remove(),
    slow: () => new Promise(() => {}),
  };
  Object.assign(window, { pressed: [], changes });
  fill(row, note("One"), note("Two"), note("Step", { repeats: true }));
  row.append(checkbox("Box", false, () => pressed.push("Box")));
  document.getElementById("page").replaceChildren(row);
}"""
# The button that a tap on the first would reach straight after a change, if any.
REACHED_AFTER = """async (change) => {
  const { x, y } = document.querySelector("#page button").getBoundingClientRect();
  await changes[change]();
  return document.elementFromPoint(x + 20, y + 20).closest("button")?.textContent ?? null;
}"""


@pytest.fixture
def buttons(server, visit):
    page = visit(server.url)
    expect(page.locator(".games")).to_be_visible()

    def mount(change=""):
        page.evaluate(MOUNT, change)
        button(page, "One").click(trial=True)
        return page

    return mount


def test_a_double_tap_acts_once_whatever_comes_under_the_finger(buttons):
    for change in "", "redraw", "replace", "slide":
        page = buttons(change)
        double_tap(page, button(page, "One"))
        assert page.evaluate("pressed") == ["One"], change
    page = buttons()
    double_tap(page, page.get_by_label("Box"))
    double_tap(page, button(page, "Step"))
    assert page.evaluate("pressed") == ["Box", "Step", "Step"]


def test_what_has_just_moved_takes_no_tap_and_what_is_redrawn_does(buttons):
    for change, reached in ("slide", None), ("replace", None), ("redraw", "One"):
        assert buttons().evaluate(REACHED_AFTER, change) == reached


def test_a_held_key_and_a_slow_action_act_once(buttons):
    page = buttons()
    button(page, "One").focus()
    for _ in range(3):
        page.keyboard.down("Enter")
    page.keyboard.up("Enter")
    assert page.evaluate("pressed") == ["One"]

    page = buttons("slow")
    for _ in range(2):
        button(page, "One").press("Enter")
    assert page.evaluate("pressed") == ["One"]
