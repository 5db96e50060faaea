"""Dou Dizhu's suits in a room come from a secret of the deal, which only the database has."""

import json

from test_secrets import after
from test_storage import database

from serving import deal, play_out


def stored_key(server):
    """It restarts the server, which locks the database."""
    server.stop()
    with database(server) as db:
        ((details,),) = db.execute("SELECT details FROM rooms")
    server.start()
    return json.loads(details)["suit_key"]


def rejoin(server, player):
    client = server.player(player.secret)
    client("join", room=player.room["id"])
    return client


def suits(client):
    return client.snapshot["state"]["suits"]


def test_all_get_their_suits_from_one_key_that_is_never_sent_or_used_again(server, engine):
    players = server.friends("doudizhu", 3)
    watcher = server.connect()
    watcher("join", room=players[0].room["id"])
    deal(*players)
    play_out(*players, watcher)
    key, record = stored_key(server), watcher.snapshot["record"]
    assert len(key) == 32
    for client in *players, watcher:
        assert key not in json.dumps(client.received)
        states = [it["state"] for it in client.received if it.get("state")]
        assert len(states) > 10
        for state in states:
            asked = {"record": after(record, state["ply"]), "seat": state["seat"], "recent": 0}
            assert state["suits"] == engine("state", **asked, suit_key=key)["suits"]
    assert len("".join(suits(watcher)["seats"])) == 2 * 52  # for the hands that are turned up
    deal(*[rejoin(server, player) for player in players])
    assert stored_key(server) != key


def test_suits_survive_an_undo_and_a_kill(server):
    player = server.player()
    player("create", game="doudizhu:bidding=off", pace=5000)
    dealt = suits(player)
    player.move()
    played = suits(player)
    server.kill()
    player = rejoin(server.start(), player)
    assert suits(player) == played
    player("undo", version=player.room["version"])
    assert suits(player) == dealt


def test_a_room_that_was_stored_without_a_key_gets_a_secret_one(server):
    player = server.player()
    player("create", game="doudizhu:bidding=off", pace=5000)
    seen = {suits(player)["seats"][0]}
    for _ in range(2):
        server.stop()
        with database(server) as db, db:
            db.execute("UPDATE rooms SET details = json_remove(details, '$.suit_key')")
        seen.add(suits(rejoin(server.start(), player))["seats"][0])
    assert len(seen) == 3
