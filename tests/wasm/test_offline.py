"""The static site's downloads, cache and updates, on a host that may stall or be half uploaded."""

import json
import os
import subprocess

import pytest
from playwright.sync_api import expect
from test_site import PATH, host, make_hinted_move  # noqa: F401

from browsing import button
from conftest import ROOT

# ruff: noqa: F811

DOUDIZHU = {"rules.doudizhu": "doudizhu:bidding=off"}
DURAK_NET = "engine/nets/durak-two.safetensors"
KEPT = """async () => {
    const [name] = await caches.keys();
    const keys = name ? await (await caches.open(name)).keys() : [];
    return keys.map(({ url }) => url.replace(location.href.split("#")[0], ""));
}"""


@pytest.fixture
def site(host, tmp_path):
    return tmp_path / PATH


def play(page, game):
    button(page.locator(f"[data-game={game}]"), "Play now").click()


def wait_for(page, condition):
    for _ in range(600):
        if condition():
            return
        page.wait_for_timeout(100)
    pytest.fail("it did not come about")


def wait_until_kept(page, key="files.json"):
    page.wait_for_function("() => navigator.serviceWorker.controller")
    wait_for(page, lambda: any(kept.split("?")[0] == key for kept in page.evaluate(KEPT)))


def go_offline(host, page):
    host.stop()
    page.context.set_offline(True)


def nets_in(paths):
    return [path.split("nets/")[1].split(".")[0] for path in paths if "nets/" in path]


def change(site, additions):
    """Makes a new version with more at the end of some files, and gives their old contents."""
    old = {name: (site / name).read_bytes() for name in ["index.html", *additions]}
    for name, more in additions.items():
        (site / name).write_bytes(old[name] + more)
    listing = ["cmake", f"-DSITE={site}", "-P", ROOT / "cmake/site_files.cmake"]
    subprocess.run(listing, check=True)
    return old


def look_for_update(page):
    """True if a new version is then whole, and False if a file was not of that version."""
    warnings = []
    page.on("console", lambda message: warnings.append(message.text))

    def done():
        page.evaluate("dispatchEvent(new Event('online'))")
        refused = any("not of this version" in warning for warning in warnings)
        return refused or "next-files.json" in page.evaluate(KEPT)

    wait_for(page, done)
    return "next-files.json" in page.evaluate(KEPT)


def test_it_plays_offline_what_it_has_played_online(host, visit):
    page = visit(host.url + PATH, DOUDIZHU)
    policy = page.locator("meta[http-equiv=Content-Security-Policy]").get_attribute("content")
    assert "default-src 'self'" in policy
    play(page, "doudizhu")
    wait_until_kept(page, "engine/nets/doudizhu.safetensors")
    wait_until_kept(page)
    assert [path for path in host.asked if not path.startswith("/" + PATH)] == []
    assert nets_in(host.asked) == ["doudizhu"]

    go_offline(host, page)
    page.reload()
    make_hinted_move(page)
    expect(button(page, "Hint")).to_be_enabled()  # both bots have answered
    page.goto(host.url + PATH)
    play(page, "durak")
    expect(page.get_by_role("alert")).to_contain_text("have not been downloaded yet")
    page.goto(host.url + PATH)
    page.get_by_label("Language").select_option("ru")  # which has not been used online
    expect(page.get_by_role("heading", name="Дурак")).to_be_visible()


def test_all_games_can_be_downloaded_at_once(host, visit, site):
    page = visit(host.url + PATH)
    page.get_by_role("button", name="Download all").click()
    expect(page.get_by_text("Kibitz now works offline too")).to_be_visible()
    assert sorted(nets_in(host.asked)) == sorted(net.stem for net in site.glob("engine/nets/*"))
    go_offline(host, page)
    page.reload()
    play(page, "durak")
    make_hinted_move(page)


def test_a_net_has_the_line_to_itself_and_a_progress_bar(host, visit, site):
    last = list(json.loads((site / "files.json").read_text()))[-1]
    ahead, net = host.stall("app/icon-512.png"), host.stall(DURAK_NET)
    page = visit(host.url + PATH)
    wait_for(page, ahead.begun.is_set)
    # The worker is ready although the cache is not, and so its install waited for no file.
    page.wait_for_function("() => navigator.serviceWorker.controller")
    play(page, "durak")
    size = (site / DURAK_NET).stat().st_size
    bar = page.get_by_role("progressbar", name="Loading the bots")
    expect(bar).to_have_attribute("value", str(size // 2))
    expect(bar).to_have_attribute("max", str(size))
    kept = page.evaluate(KEPT)
    ahead.go_on.set()
    page.wait_for_timeout(500)
    assert page.evaluate(KEPT) == kept
    assert last not in str(kept)
    net.go_on.set()
    expect(bar).to_have_count(0)
    wait_until_kept(page)
    assert nets_in(host.asked) == ["durak-two"]


@pytest.mark.parametrize("late", ["main.js", "index.html"])
def test_a_new_version_takes_over_whole_or_not_at_all(host, visit, site, late):
    page = visit(host.url + PATH)
    wait_until_kept(page)
    kept = page.evaluate(KEPT)
    script, markup = b'document.body.dataset.new = "yes";', b'<p id="new"></p>'
    old = change(site, {"main.js": script, "index.html": markup})
    new = (site / late).read_bytes()
    (site / late).write_bytes(old[late])
    assert not look_for_update(page)
    page.reload()
    expect(page.locator("[data-game=durak]")).to_be_visible()
    expect(page.locator("body[data-new], #new")).to_have_count(0)

    host.asked.clear()
    (site / late).write_bytes(new + (b"<!-- from the host -->" if late == "index.html" else b""))
    wait_for(page, lambda: look_for_update(page))
    fetched = {path.removeprefix("/" + PATH).split("?")[0] for path in host.asked}
    assert {late} <= fetched <= {"files.json", "service-worker.js", "main.js", "index.html"}
    other = page.context.new_page()
    other.goto(page.url)
    expect(other.locator("[data-game=durak]")).to_be_visible()
    expect(other.locator("body[data-new], #new")).to_have_count(0)
    other.close()
    page.reload(wait_until="commit")
    expect(page.locator("body[data-new] #new")).to_have_count(1)
    assert len(page.evaluate(KEPT)) == len(kept)


def test_a_new_version_brings_the_nets_that_the_player_had(host, visit, site):
    page = visit(host.url + PATH)
    play(page, "durak")
    wait_until_kept(page, DURAK_NET)
    wait_until_kept(page)
    change(site, {DURAK_NET: b" ", "engine/nets/doudizhu.safetensors": b" "})
    host.asked.clear()
    assert look_for_update(page)
    assert nets_in(host.asked) == ["durak-two"]


def test_a_net_of_another_version_is_not_used(host, visit, site):
    (site / DURAK_NET).write_bytes((site / "engine/nets/durak.safetensors").read_bytes())
    page = visit(host.url + PATH)
    play(page, "durak")
    expect(page.get_by_role("alert")).to_contain_text("Kibitz is being updated")
    assert nets_in(page.evaluate(KEPT)) == []


@pytest.mark.parametrize(
    "clear",
    [
        "caches.delete(name)",
        "caches.open(name).then((cache) => cache.delete('main.js', { ignoreSearch: true }))",
    ],
)
def test_a_cleared_cache_is_refilled(host, visit, clear):
    page = visit(host.url + PATH)
    wait_until_kept(page)
    kept = set(page.evaluate(KEPT))
    assert page.evaluate(f"caches.keys().then(([name]) => {clear})")
    page.reload()
    wait_for(page, lambda: set(page.evaluate(KEPT)) == kept)
    go_offline(host, page)
    page.reload()
    expect(page.locator("[data-game=durak]")).to_be_visible()


def test_with_the_cache_cleared_the_browsers_own_copies_are_not_mixed_in(host, visit, site):
    os.utime(site / "main.js", (1e9, 1e9))  # a browser trusts its copy of so old a file for long
    page = visit(host.url + PATH)
    wait_until_kept(page)
    page.evaluate("caches.keys().then(([name]) => caches.delete(name))")
    change(site, {"main.js": b'document.body.dataset.new = "yes";'})
    page.reload()
    expect(page.locator("body")).to_have_attribute("data-new", "yes")


@pytest.mark.parametrize("where", ["site", "server"])
def test_it_can_be_installed_and_asks_to_be_kept(request, visit, where):
    on_site = where == "site"
    url = request.getfixturevalue("host").url + PATH if on_site else None
    page = visit(url or request.getfixturevalue("server").url, {"rules.nim": "nim:heaps=1"})
    read = page.context.new_cdp_session(page).send("Page.getAppManifest")
    assert read["errors"] == []
    manifest = json.loads(read["data"])
    assert manifest["display"] == "standalone"
    assert read["manifest"]["startUrl"] == page.url
    icons = {icon["src"]: icon["sizes"] for icon in manifest["icons"]}
    icons[page.locator("link[rel=apple-touch-icon]").get_attribute("href")] = "180x180"
    measure = """async (src) => {
        const image = await createImageBitmap(await (await fetch(src)).blob());
        return `${image.width}x${image.height}`;
    }"""
    assert {src: page.evaluate(measure, src) for src in icons} == icons
    assert {"192x192", "512x512"} <= set(icons.values())

    page.evaluate("() => { navigator.storage.persist = async () => (window.asked = true); }")
    play(page, "nim")
    page.locator('.middle [aria-disabled="false"]').click()
    page.wait_for_function("() => window.asked")
