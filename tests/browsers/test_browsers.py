"""Whole games in WebKit, which is Safari's engine, and in Firefox, at the size of a phone."""

import shutil
import subprocess

import playing
import pytest
from drivers import Firefox, WebKit, eventually
from hosting import FileHost
from playing import play_on, tap, text_of
from relay import ORIGIN, WATCH, Relay, watched

from conftest import ROOT

# The two mostly wait, so they run side by side.
BROWSERS = [
    pytest.param(it, marks=pytest.mark.xdist_group(it.__name__)) for it in (WebKit, Firefox)
]
GAMES = ["durak", "doudizhu"]
IS_KEPT = (
    "async () => Boolean(navigator.serviceWorker.controller && await caches.match('files.json'))"
)
BOX = """() => document.body.appendChild(Object.assign(document.createElement("textarea"),
    { id: "pasted" })).focus()"""


@pytest.fixture(scope="module")
def relay():
    with Relay() as running:
        yield running


@pytest.fixture(scope="module", params=BROWSERS)
def running(request, relay, tmp_path_factory):
    with request.param(tmp_path_factory.mktemp("browser") / "home", relay.server_port) as browser:
        yield browser


@pytest.fixture
def lan(unstarted, relay):
    relay.target = unstarted.start("--origin", ORIGIN).port
    return f"{ORIGIN}/"


@pytest.fixture
def host(tmp_path):
    site = shutil.copytree(ROOT / "build/site", tmp_path / "site")
    shutil.copy(WATCH, site)
    (site / "index.html").write_bytes(watched((site / "index.html").read_bytes()))
    subprocess.run(["cmake", f"-DSITE={site}", "-P", ROOT / "cmake/site_files.cmake"], check=True)
    with FileHost(site) as served:
        yield served


@pytest.fixture
def phone(running):
    """The test fails if its page has had any error."""
    yield running
    print(running.call("() => document.body.innerText"))  # for a test that has failed
    faults = running.call("""() => {
        const { faults = "" } = sessionStorage;
        localStorage.clear();
        sessionStorage.clear();
        return faults;
    }""")
    running.open("about:blank")
    assert faults == ""


def begin(phone, url, game):
    """Deals, and makes the move that is hinted."""
    phone.open(url)
    tap(phone, f"[data-game={game}] .go .button")
    playing.aim(phone, playing.BUTTON, playing.CARD)
    tap(phone, '[data-key="hint"]:enabled')
    assert text_of(phone, ".advice")
    play_on(phone, 1)


def finish(phone):
    """Plays on to the result, after a reload."""
    phone.reload()
    assert len(play_on(phone)) < playing.MOST_TAPS
    assert text_of(phone, playing.OVER)
    assert phone.call("() => document.documentElement.scrollWidth <= innerWidth")
    assert phone.call("() => document.querySelector('.warning')?.textContent") is None


@pytest.mark.parametrize("game", GAMES)
def test_a_game_on_the_server(lan, phone, game):
    begin(phone, lan, game)
    finish(phone)


@pytest.mark.parametrize("game", GAMES)
def test_a_game_on_the_static_site_that_ends_offline(host, phone, game):
    begin(phone, host.url, game)
    eventually(lambda: phone.call(IS_KEPT), "the cache")
    host.stop()
    finish(phone)


def test_cards_are_swept_and_dragged(lan, unstarted, phone):
    player = unstarted.player()
    room = player("create", game="doudizhu:bidding=off", seat=1, pace=5000)["room"]
    phone.open(f"{lan}icon.svg")  # the page itself would sign in as a new player
    phone.call(
        "(secret) => localStorage['kibitz.1.secret./'] = JSON.stringify(secret)", player.secret
    )
    phone.open(f"{lan}#/room/{room}")
    last = ".your-turn .hand button:last-child"
    x, y = playing.aim(phone, last)["point"]
    phone.touch(*((x - step, y) for step in range(0, 100, 20)))
    playing.aim(phone, '.hand [aria-pressed="true"]')
    phone.reload()
    x, y = playing.aim(phone, last)["point"]
    phone.touch((x, y), (x, y - 60), (x, y - 250))
    player.until(lambda snapshot: snapshot["state"]["ply"] == 1)


def pasted(phone):
    phone.call(BOX)
    phone.paste()
    return eventually(lambda: phone.call("() => pasted.value"), "the pasted text")


def test_links_are_copied_over_plain_http(lan, unstarted, phone):
    room = unstarted.player()("create", game="durak", mode="shared")["room"]
    phone.open(f"{lan}#/room/{room}")
    assert phone.call("() => [isSecureContext, 'clipboard' in navigator]") == [False, False]
    tap(phone, '.invitation [title="Copy"]')
    assert text_of(phone, ".toast") == "The link is copied"
    assert pasted(phone) == phone.call("() => document.querySelector('.invitation input').value")

    phone.open("about:blank")
    phone.open(f"{lan}#/analyse?record=game:%20tictactoe")
    tap(phone, '[title="Copy link"]')
    assert pasted(phone) == phone.call("() => location.href")


def test_a_legend_takes_its_space_once(lan, phone):
    phone.open(lan)
    playing.aim(phone, "fieldset.field label")
    spare = """() => { const field = document.querySelector("fieldset.field");
        const [legend, row] = field.children;
        return field.offsetHeight - legend.offsetHeight - row.offsetHeight; }"""
    assert abs(phone.call(spare)) <= 1


def test_an_error_on_the_page_is_noticed(lan, phone):
    phone.open(lan)
    phone.call("() => void import('./dom.js').then(({ h }) => h('no such tag'))")
    assert "InvalidCharacter" in eventually(lambda: phone.call("() => sessionStorage.faults"), "it")
    phone.call("() => sessionStorage.clear()")
