"""The static site in Chromium, served under a sub-path by a host that knows nothing of Kibitz."""

import json
import re
import shutil
from urllib.parse import quote

import pytest
from hosting import FileHost
from playwright.sync_api import expect

from browsing import button
from conftest import ROOT

PATH = "some/where/"
ROOM = json.loads((ROOT / "tests/samples/local-room-1.json").read_text("utf-8"))
NOW = json.loads((ROOT / "tests/samples/storage-1-player.json").read_text("utf-8"))
SOLO, RATING = NOW["kibitz.1.local-room.7d2a"], NOW["kibitz.1.rating.nim"]
GIVEN_UP = NOW["kibitz.1.past.7d2a-1"]
STORED = {f"local-room.{ROOM['id']}": ROOM, "rooms": [{"id": ROOM["id"], "token": "9b0f"}]}

# Gives the page `ask`, for a reply or the code of a refusal, and `until`, for a snapshot.
CLIENT = """async () => {
    const { listen, request } = await import(new URL("backend.js", location.href));
    window.snapshots = [];
    listen("push", (snapshot) => snapshots.push(snapshot));
    window.ask = (action, fields) => request(action, fields).catch(({ code }) => code);
    window.until = async (fits) => {
        for (let tries = 0; tries < 6000 && !fits(snapshots.at(-1)); tries++)
            await new Promise((resolve) => setTimeout(resolve, 10));
        return snapshots.at(-1);
    };
}"""


@pytest.fixture
def host(tmp_path):
    shutil.copytree(ROOT / "build/site", tmp_path / PATH)
    with FileHost(tmp_path) as served:
        yield served


def client(visit, url):
    """The front page, which is in no room, with CLIENT in it."""
    page = visit(url, service_workers="block")
    page.evaluate(CLIENT)
    return page


def make_hinted_move(page):
    button(page, "Hint").click()
    expect(page.locator(".advice")).to_contain_text(re.compile("win chance|sure win|best"))
    version = page.locator(".room").get_attribute("data-version")
    page.locator(".stage .button.primary").click()
    expect(page.locator(".room")).not_to_have_attribute("data-version", version)


def test_a_stored_game_goes_on_to_its_review_and_solution(host, visit):
    page = visit(f"{host.url}{PATH}#/room/{ROOM['id']}", STORED)
    make_hinted_move(page)
    page.evaluate(CLIENT)
    page.evaluate("""async () => {
        // The page itself says a lone "done".
        const chooses = ({ state }) => state.moves.some((move) => move !== "done");
        await ask("join", { room: "5c1e" });
        while (!(await until((snapshot) => snapshot.record || chooses(snapshot))).record) {
            const { move, version } = await ask("hint");
            if (typeof (await ask("move", { move, version })) === "string") break;
        }
    }""")
    expect(page.locator(".result")).to_contain_text("You win!")
    expect(page.locator(".result")).to_contain_text("Games: 3")
    page.get_by_role("link", name="Review").click()
    expect(page.get_by_role("group", name="Win chance")).to_be_visible()

    page.goto(f"{host.url}{PATH}#/analyse?record={quote(ROOM['record'])}")
    page.get_by_role("radio", name="Exact solution").check()
    expect(page.get_by_text("The side to move wins by force.")).to_be_visible()


CONVERSATION = """async () => {
    const said = [await ask("move", { move: "4", version: 1 }), await ask("join", { room: "0" })];
    for (const wrong of [{ game: "poker" }, { level: "exec:true" }, { seat: 3 }, { mode: "x" }])
        said.push(await ask("create", { game: "nim", ...wrong }));

    // With two heaps of one, the first to move loses whatever anyone does.
    const game = "nim:heaps=1-1";
    const { room, seat } = await ask("create", { game, nickname: "Guest", pace: 0 });
    // Ids are random, and only the server lets a bot stand in.
    const masked = (key, value) => (["id", "person", "away"].includes(key) ? null : value);
    const shown = () => JSON.parse(JSON.stringify(snapshots.at(-1), masked));
    const move = snapshots.at(-1).state.moves[0];
    said.push(seat, shown(), await ask("undo", { version: 1 }));
    said.push(await ask("hint", { counter: true }), await ask("move", { move: "9:9", version: 1 }));
    said.push(await ask("move", { move, version: 1 }), await ask("move", { move, version: 1 }));
    await until((snapshot) => snapshot.record);
    said.push(shown(), await ask("hint"), await ask("undo", { version: 3 }));
    said.push(await ask("again", { version: 3 }), shown(), await ask("start"), await ask("leave"));
    said.push((await ask("join", { room })).seat, shown(), await ask("ratings"));
    said.push(await ask("leave", { forget: true }), await ask("join", { room }));

    await ask("create", { game, mode: "watch", level: ["novice", "expert"], pace: 0 });
    await until((snapshot) => snapshot.record);
    said.push(shown().room);
    await ask("create", { game: "tictactoe", pace: 5000 });
    await ask("move", { move: "4", version: 1 });
    said.push(await ask("move", { move: "0", version: 2 }), await ask("undo", { version: 2 }));
    said.push(shown());
    await ask("create", { game: "doudizhu", pace: 5000 });
    said.push(await ask("again", { version: 1 }), snapshots.at(-1).state.turn);
    // Walking out is a loss.
    await ask("create", { game, pace: 5000 });
    await ask("move", { move, version: 1 });
    said.push(await ask("leave", { forget: true }), await ask("ratings"));
    return said.map((each) => (each?.id ? { ...each, id: null } : each));
}"""


def test_it_answers_as_the_server_does(host, server, visit):
    ours = client(visit, host.url + PATH).evaluate(CONVERSATION)
    theirs = client(visit, server.url).evaluate(CONVERSATION)
    assert [pair for pair in zip(ours, theirs, strict=True) if pair[0] != pair[1]] == []


def test_a_game_leaves_a_rating_and_a_past_game_unless_it_was_helped(host, visit):
    stored = {"rules.nim": "nim:heaps=1", "rating.nim": RATING, "past.7d2a-1": GIVEN_UP}
    page = visit(host.url + PATH, stored, service_workers="block")
    button(page.locator("[data-game=nim]"), "Play now").click()
    page.locator('.middle [aria-disabled="false"]').click()
    expect(page.locator(".result")).to_contain_text(re.compile(r"Rating 1,1\d\d \(\+\d+\)"))
    button(page, "Play again").click()
    button(page, "Hint").click()
    page.locator(".suggested").click()
    expect(page.locator(".result")).to_contain_text("Not rated")
    page.reload()
    page.goto(f"{host.url}{PATH}#/games")
    expect(page.locator(".past-list li")).to_have_count(3)
    expect(page.get_by_text("Given up")).to_be_visible()
    assert json.loads(page.evaluate("localStorage['kibitz.1.rating.nim']"))["games"] == 4


def test_free_order_takes_a_late_card_and_bots_say_done_together(host, visit):
    game = "durak:players=4,order=free"
    hands = "trump: H; hand1: 6S 6D 6C 10C; hand2: 7S 7D 8C 9C; hand3: JS QC; hand4: KC AC"
    seats = {"levels": ["strong"] * 4, "totals": [0] * 4}
    room = SOLO | seats | {"game": game, "record": f"game: {game}; {hands}; turn: 1"}
    page = visit(host.url + PATH, {f"local-room.{room['id']}": room}, service_workers="block")
    page.evaluate(CLIENT)
    said = page.evaluate(
        """async (room) => {
        await ask("join", { room });
        const { version } = await ask("move", { move: "6S", version: 1 });
        const { state } = await until(({ state }) => state.done.length);
        const late = [await ask("move", { move: "done", version })];
        late.push((await ask("move", { move: "@1 6D", version })).version);
        return [state.done, ...late, await ask("move", { move: "@1 6C", version })];
    }""",
        room["id"],
    )
    assert said == [[3, 4], "stale", 6, "stale"]


def test_bots_play_with_one_net_and_go_on_beside_a_long_search(host, visit, engine):
    page = client(visit, host.url + PATH)
    *earlier, last = page.evaluate("""async () => {
        await ask("create", { game: "doudizhu:bidding=off", mode: "watch", pace: 0 });
        await until((snapshot) => snapshot.record);
        return snapshots;
    }""")
    assert len(earlier) > 5
    assert all(
        snapshot["record"] is None and snapshot["state"]["hand"] is None for snapshot in earlier
    )
    points = engine("moves", record=last["record"])["points"]
    assert [seat["total"] for seat in last["room"]["seats"]] == points
    nets = [path.split("?")[0] for path in host.asked if "nets/" in path]
    assert nets == [f"/{PATH}engine/nets/doudizhu.safetensors"]

    first = page.evaluate("""async () => {
        await ask("create", { game: "tictactoe", pace: 0 });
        const solved = ask("solve", { record: "game: connect4" }).then(() => "the search");
        const played = ask("move", { move: "4", version: 1 })
            .then(() => until((snapshot) => snapshot.room.version === 3)).then(() => "the bot");
        return Promise.race([solved, played]);
    }""")
    assert first == "the bot"


def test_two_tabs_share_a_game_and_a_full_storage_does_not_stop_it(host, visit):
    page = client(visit, host.url + PATH)
    seat = page.evaluate('ask("create", { game: "tictactoe", pace: 0 })')
    other = page.context.new_page()
    other.goto(page.url)
    other.evaluate(CLIENT)
    other.evaluate('({ room }) => ask("join", { room })', seat)
    other.evaluate('ask("move", { move: "4", version: 1 })')
    after = "until((snapshot) => snapshot.room.version === 3)"
    assert page.evaluate(after) == other.evaluate(after)
    assert page.evaluate('ask("move", { move: "0", version: 1 })') == "stale"

    page.evaluate("""() => {
        for (let size = 1 << 22, key = 0; size; key++)
            try { localStorage[key] = "x".repeat(size); } catch { size >>= 1; }
    }""")
    page.evaluate('ask("move", { move: snapshots.at(-1).state.moves[0], version: 3 })')
    assert page.evaluate("until((snapshot) => snapshot.room.version === 5)")["state"]["ply"] == 4
