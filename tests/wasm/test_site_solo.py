"""A table against bots, on the static site."""

import functools

import pytest
from test_site import PATH, client, host  # noqa: F401

from solo_table import SoloTable

CONVERSATION = """async () => {
    const masked = (key, value) => (["id", "room", "person", "away"].includes(key) ? null : value);
    const shown = () => JSON.parse(JSON.stringify(snapshots.at(-1).room, masked));
    const listed = async () => {
        const [{ phase, deal, games, totals, levels }] = (await ask("rooms")).rooms;
        return { phase, deal, games, totals, levels };
    };
    const codeOf = async (...message) => (await ask(...message)).version ?? null;
    await ask("create", { game: "doudizhu", pace: 5000 });
    const said = [await ask("skip", { deal: 1 }), await ask("resign", { deal: 2 })];
    said.push(await ask("configure", { pace: 5001 }), await ask("configure", { level: "x" }));
    await ask("configure", { level: "strong", pace: 4000 });
    await ask("move", { move: "bid 1", version: 1 });
    said.push(shown(), await listed(), await codeOf("resign", { deal: 1 }));
    said.push(shown(), await listed());
    said.push(await ask("resign", { deal: 1 }), await ask("undo", { version: 3 }));
    said.push(await codeOf("again", { deal: 1 }), await codeOf("again", { deal: 2 }), shown());
    return [...said, (await ask("ratings")).ratings];
}"""


class TestOnTheSite(SoloTable):
    @pytest.fixture
    def front(self, host, visit):  # noqa: F811
        return functools.partial(visit, host.url + PATH, service_workers="block")


def test_it_gives_up_and_changes_the_bots_as_the_server_does(host, server, visit):  # noqa: F811
    ours = client(visit, host.url + PATH).evaluate(CONVERSATION)
    theirs = client(visit, server.url).evaluate(CONVERSATION)
    assert [pair for pair in zip(ours, theirs, strict=True) if pair[0] != pair[1]] == []
