"""Rooms under Dou Dizhu's house rules: what each frame may tell, and what the totals come to."""

import json

import pytest
from test_secrets import after, check_against_view

from serving import deal, play_out


def check_frame(state, seat, truth):
    """`truth` is the state at the same move, with every hand open."""
    assert "hands" not in state
    assert state["hand"] == (truth["hands"][seat - 1] if seat else None)
    assert (state["wild"] is None) == (state["landlord"] is None)
    assert state["aside"] in (0, 9)
    assert state["discard"] == []
    for other, known in enumerate(state["known"], 1):
        if any(it["move"] == "show" and it["seat"] == other for it in truth["history"]):
            assert known == truth["hands"][other - 1]
        else:
            assert all(known.count(card) <= state["kitty"].count(card) for card in known)


def play_with_words(clients, words):
    """Makes each of these moves for whoever is to move."""
    for word in words:
        mover = next(client for client in clients if client.room["can"]["move"])
        version = mover.move(word)["version"]
        for client in clients:
            client.until(lambda snapshot, least=version: snapshot["room"]["version"] >= least)


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ("duel=on", ["call", "rob", "pass", "double", "pass", "show"]),
        ("bidding=once", ["bid 1", "bid 2", "pass", "super", "pass", "double", "show"]),
    ],
)
def test_no_frame_tells_a_secret_early_and_each_seat_gets_its_points(
    server, engine, options, words
):
    game = f"doudizhu:wild=on,double=super,show=on,{options}"
    players = server.gather(game, 2 if "duel" in options else 3)
    watcher = server.connect()
    watcher("join", room=players[0].room["id"])
    deal(*players)
    play_with_words(players, words)
    play_out(*players, watcher)
    record = watcher.snapshot["record"]
    for client in *players, watcher:
        seat = client.room["seat"]
        frames = [it for it in client.received if it.get("state") and not it["record"]]
        assert len(frames) > len(words)
        for frame in frames:
            now = after(record, frame["state"]["ply"])
            check_frame(frame["state"], seat, engine("state", record=now, open=True))
            view = engine("view", record=now, seat=seat or 1)["record"]
            check_against_view(engine, frame["state"], view, seat)
            assert ("wild:" in view or "wild " in view) == bool(frame["state"]["landlord"])
            assert "aside: " not in view.replace("aside: ?9", "")
            assert "kibitz: " not in json.dumps(frame)
    points = watcher.snapshot["state"]["points"]
    assert [seat["total"] for seat in watcher.room["seats"]] == points
    assert sum(points) == 0
    assert len({abs(it) for it in points}) == (1 if "duel" in options else 3)


def test_the_most_leads_fit_in_a_frame(engine):
    hands = "hand1: 22223456789TJQKA3456; hand2: 77; hand3: 88"
    state = engine("state", record=f"game: doudizhu:wild=on; wild: 2; {hands}", seat=1)
    assert len(state["moves"]) > 10_000
    assert {choice["move"] for choice in state["choices"]} < set(state["moves"])
    assert len(json.dumps(state)) < 2**19  # a connection that is 2**20 bytes behind is dropped
