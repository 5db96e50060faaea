"""Dou Dizhu's modes in the static site's own rooms."""

import re

from test_site import PATH, client, host  # noqa: F401

# Seat 2 makes its first legal move each time: it robs, doubles and never passes by choice.
PLAY = """async (game) => {
    await ask("create", { game, seat: 2, pace: 0, level: "novice" });
    for (let seen = 0; ; ) {
        const { room, state, record } = await until(
            (now) => now?.room.version > seen && (now.room.can.move || now.record));
        if (record) return snapshots;
        seen = room.version;
        await ask("move", { move: state.moves[0], version: seen });
    }
}"""


def test_a_wild_duel_with_doubling_is_played_to_its_points(host, visit):  # noqa: F811
    page = client(visit, host.url + PATH)
    snapshots = page.evaluate(PLAY, "doudizhu:duel=on,wild=on,double=on")
    states = [snapshot["state"] for snapshot in snapshots]
    assert all((state["wild"] is None) == (state["landlord"] is None) for state in states)
    end = states[-1]
    own = [set(re.findall("..", state["suits"]["seats"][1])) for state in states]
    assert all(len(cards) >= 15 and cards <= own[-1] for cards in own)
    assert end["handicap"] == end["stake"] - 1
    assert end["factors"][1] == 2
    worth = end["stake"] * end["multiplier"] * end["factors"][0] * 2
    assert sorted(end["points"]) == [-worth, worth]
    assert [seat["total"] for seat in snapshots[-1]["room"]["seats"]] == end["points"]
