"""Each limit holds, bad messages get errors, and one client's trouble is nobody else's."""

import json
import socket

import pytest
from websockets.exceptions import ConnectionClosed, WebSocketException

pytestmark = pytest.mark.bad_input

# The solver does not finish this within the server's time limit.
ENDLESS = {"record": "game: durak:open=on,cards=52; seed: 1"}


def close_code(client):
    with pytest.raises(ConnectionClosed) as closed:
        while True:
            client.read()
    return closed.value.rcvd and closed.value.rcvd.code


def test_bad_messages_get_errors(server):
    client = server.connect()
    for text in "", "{", "[]", "7", '{"id":[1],"do":"ping"}', '{"do":1,"do":2}', "[" * 9000:
        client.socket.send(text)
        reply = client.read()
        assert (reply["id"], reply["code"]) == (None, "bad_request")
    for do, fields in [
        ("dance", {}), (None, {}), ("ping", {"lang": "fr"}), ("ping", {"extra": 1}),
        ("create", {}), ("create", {"game": "chess"}), ("create", {"game": "doudizhu:players=2"}),
        ("create", {"game": "nim", "seat": 3}), ("create", {"game": "nim", "mode": "solo"}),
        ("create", {"game": "nim", "pace": -1}), ("create", {"game": "nim", "level": ["casual"]}),
        ("join", {}), ("join", {"room": 1}), ("leave", {"forget": "yes"}),
        ("state", {"record": "game: durak; hand1: ZZ"}),
    ]:  # fmt: skip
        assert client.refused(do, **fields) == "bad_request"
    assert client.refused("join", room="x" * 5000) == "no_room"
    client.socket.send(['{"id":"in pieces",', "", '"do":"ping"}'])
    assert client.read() == {"id": "in pieces"}


def test_message_size(server):
    client = server.connect()
    ping = '{"id":1,"do":"ping"}'
    client.socket.send(ping.ljust(65536))
    assert client.read() == {"id": 1}
    # Just the header of a frame of 65,537 bytes, and its first: the rest is not waited for.
    client.socket.socket.sendall(b"\x81\xff" + (65537).to_bytes(8) + bytes(4) + b" ")
    assert close_code(client) == 1009
    client = server.connect()
    client.socket.send(ping.encode())
    assert close_code(client) == 1003


def test_message_rate(unstarted):
    server = unstarted.start(rate=1)
    client, other = server.connect(), server.connect()
    codes = []
    with pytest.raises(ConnectionClosed):
        for _ in range(1000):
            codes.append(client.ask("ping").get("code"))
    assert codes[:10] == [None] * 10
    assert codes[-1] == "busy"
    other("ping")


def test_a_message_that_cannot_be_read_is_refused_under_its_id(server):
    client = server.connect()
    for value in r'"a\u0000b"', r'"\ud83c"', str(2**63), "1e999", r'{"id":0,"\u0000":"\""}':
        for text in '{"id":7,"do":"sit","nickname":%s}', '{"do":"id","nickname":%s, "id" : 7}':
            client.socket.send(text % value)
            reply = client.read()
            assert (reply["id"], reply["code"]) == (7, "bad_request")
    client.socket.send(json.dumps({"id": 2**63, "do": "ping"}))
    assert client.read()["id"] == 2**63


def test_rooms(unstarted):
    client = unstarted.start(rooms=2).connect()
    assert client.refused("create", game="nim", seat=3) == "bad_request"
    for _ in range(2):
        client("create", game="nim", pace=5000)
        client.move()
    assert client.refused("create", game="nim") == "busy"
    client("leave", forget=True)
    client("create", game="nim")


def test_connections(unstarted):
    server = unstarted.start(connections=3)
    clients = [server.connect() for _ in range(3)]
    with socket.create_connection(("127.0.0.1", server.port)) as extra:
        assert extra.recv(100).startswith(b"HTTP/1.1 503")
    clients[0].socket.close()
    for _ in range(1000):  # until the server has seen it go
        try:
            assert server.connect()("ping")
            return
        except (WebSocketException, ConnectionError):
            clients[1]("ping")
    pytest.fail("the place of a closed connection stays taken")


def test_connections_to_one_seat_and_spectators(server):
    made = server.connect()("create", game="nim")
    for token, more in (made["token"], 7), (None, 50):
        for _ in range(more):
            server.connect()("join", room=made["room"], token=token)
        assert server.connect().refused("join", room=made["room"], token=token) == "busy"


def test_searches_are_limited_and_stall_no_room(unstarted):
    server = unstarted.start(analysis=4)
    greedy, second, player = server.connect(), server.connect(), server.connect()
    for _ in range(3):
        greedy.send("solve", **ENDLESS)
    assert greedy.refused("solve", **ENDLESS) == "busy"
    second.send("solve", **ENDLESS)
    assert second.refused("review", record="game: nim", seat=1) == "busy"

    assert player("moves", record="game: nim")["turn"] == 1
    player("create", game="tictactoe", pace=0)
    player.move()
    assert player.wait_for_turn()
    greedy("ping")
    assert not any("value" in message for message in greedy.received)

    greedy.socket.close()  # which stops its searches
    while (reply := player.ask("solve", record="game: tictactoe")).get("code") == "busy":
        pass
    assert reply["value"] == "draw"


def test_a_slow_reader_is_dropped(server):
    (player,) = server.gather("doudizhu:open=on", 1)
    player("start")
    deaf = socket.socket()
    deaf.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
    deaf.connect(("127.0.0.1", server.port))
    # With a queue of one, the library stops reading from the socket.
    server.connect(sock=deaf, max_queue=1, close_timeout=0).send("join", room=player.room["id"])
    player.until(lambda snapshot: snapshot["room"]["spectators"] == 1)
    sent = 0
    while player.room["spectators"]:
        player("back")  # which sends everyone a snapshot
        sent += len(json.dumps(player.received.pop(-2)))
        assert sent < 8 << 20
    assert sent > 1 << 20


def test_clients_that_vanish_in_the_middle_leave_no_harm(server):
    for game in "durak", "doudizhu", "connect4":
        client = server.connect(close_timeout=0)
        client.send("create", game=game, mode="watch", level="expert", pace=0)
        client.send("again", version=1)
        client.send("analyse", record=f"game: {game}" + "; seed: 1" * (game != "connect4"))
        client.read()
        client.socket.socket.shutdown(socket.SHUT_RDWR)
    client = server.connect()
    client("create", game="durak", mode="watch", level="expert", pace=0)
    client.send("solve", **ENDLESS)
    client("ping")
    server.stop()
