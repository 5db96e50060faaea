"""Rooms that start from a record."""

import json

import pytest
from test_secrets import check_against_view

from serving import play_out

POSITION = "game: durak; trump: H; hand1: AD 6H 10S; hand2: KD ?2; deck: ?4 7H; moves: 10S"
ENDGAME = "game: doudizhu:players=2; hand1: KK5543; hand2: 225543"


@pytest.mark.parametrize("game", ["durak:players=3", "doudizhu:wild=on,bidding=off"])
def test_a_given_deal_is_played_unrated_from_one_seats_view(server, engine, game):
    record = engine("new", game=game, seed=5)["record"]
    client = server.player()
    client("create", **{"from": record}, seat=2, level="novice", pace=0)
    first = next(message for message in client.received if message.get("state"))
    check_against_view(engine, first["state"], record, 2)
    assert (first["record"], first["room"]["rated"]) == (None, False)
    play_out(client)
    assert client.snapshot["record"].startswith(record)
    assert client("ratings")["ratings"] == []
    assert client("history")["games"][0]["given"]
    client("again", version=client.room["version"])
    assert client.room["rated"]


def test_a_position_has_its_unseen_cards_dealt_and_stays_unrated_after_a_restart(server):
    client = server.player()
    room = client("create", **{"from": POSITION}, seat=2)["room"]
    state = client.snapshot["state"]
    assert (state["ply"], len(state["hand"]), "KD" in state["hand"]) == (1, 3, True)
    assert "AD" not in json.dumps(client.received)
    server.kill()
    client = server.start().player(client.secret)
    client("join", room=room)
    assert (client.snapshot["state"], client.room["rated"]) == (state, False)


@pytest.mark.bad_input
def test_what_cannot_be_played_on_is_refused(server):
    client = server.player()
    over = "game: tictactoe; moves: 0, 3, 1, 4, 2"
    for fields in (
        {"from": over},
        {"from": "nonsense"},
        {"from": 7},
        {"from": POSITION, "game": "durak"},
        {"from": POSITION, "mode": "shared"},
        {"from": POSITION, "seat": 3},
    ):
        assert client.refused("create", **fields) == "bad_request", fields
    assert client("rooms")["rooms"] == []


def test_hands_that_cannot_be_dealt_are_played_again(server, engine):
    start = engine("new", **{"from": ENDGAME})["record"]
    client = server.player()
    client("create", **{"from": f"{ENDGAME}; moves: 3"}, seat=1, pace=5000)
    client("resign", deal=1)
    client("again", deal=1)
    check_against_view(engine, client.snapshot["state"], start, 1)
    assert (client.room["deal"], client.room["games"], client.room["rated"]) == (2, 1, False)

    again = engine("new", game="doudizhu:players=2", after=f"{ENDGAME}; moves: 3")
    assert (again["record"], again["repeated"]) == (start, True)
    assert "typed hands" in engine.ask("new", game="doudizhu:players=2")["error"]
    other = engine("new", game="doudizhu:duel=on")["record"]
    assert "error" in engine.ask("new", game="doudizhu:players=2", after=other)
    assert "repeated" not in engine("new", game="doudizhu:duel=on", after=other)
