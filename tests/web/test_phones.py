"""What an iPhone, an old browser or a refused clipboard needs of the page."""

from playwright.sync_api import expect

from browsing import PHONE, button, measured

SMALL_FIELDS = """(fields) => fields
    .filter((field) => parseFloat(getComputedStyle(field).fontSize) < 16)
    .map((field) => field.outerHTML)"""
FIELDS = "select, textarea, input:not([type=radio], [type=checkbox], [type=range])"


def lobby(server):
    return f"{server.url}#/room/{server.friends('durak', 1)[0].room['id']}"


def test_no_field_is_so_small_that_ios_zooms_in(server, visit):
    page = visit(server.url, **PHONE)
    for url in [lobby(server), *(f"{server.url}#/{it}" for it in ("", "analyse", "player"))]:
        page.goto("about:blank")
        page.goto(url)
        expect(page.locator("#page").locator(FIELDS).first).to_be_attached()
        assert measured(page.locator(FIELDS), SMALL_FIELDS) == []


def test_the_page_keeps_clear_of_a_notch(server, visit):
    page = visit(server.url, **PHONE | {"viewport": {"width": 844, "height": 390}})
    insets = {"left": 47, "right": 47, "bottom": 21}
    page.context.new_cdp_session(page).send(
        "Emulation.setSafeAreaInsetsOverride", {"insets": insets}
    )
    for part in ("#top", "[data-game=durak]", "[data-game=doudizhu]"):
        box = page.locator(part).bounding_box()
        assert box["x"] >= 47
        assert box["x"] + box["width"] <= 844 - 47


def test_only_an_old_browser_is_told_to_update(server, visit):
    page = visit(server.url)
    expect(page.locator("[data-game=durak]")).to_be_visible()
    expect(page.get_by_role("alert")).to_have_count(0)
    page.add_init_script("delete CSS.registerProperty")
    page.reload()
    expect(page.get_by_role("alert")).to_contain_text("update your browser")


def test_a_link_that_may_not_be_copied_is_shown_selected(server, visit):
    page = visit(lobby(server))
    page.evaluate("() => { navigator.clipboard.writeText = () => Promise.reject(new Error()); }")
    link = page.locator(".invitation input").input_value()
    button(page, "Copy").click()
    shown = page.get_by_role("dialog").get_by_role("textbox")
    expect(shown).to_be_focused()
    assert shown.evaluate("(it) => it.value.slice(it.selectionStart, it.selectionEnd)") == link
    expect(page.get_by_text("The link is copied")).to_have_count(0)
