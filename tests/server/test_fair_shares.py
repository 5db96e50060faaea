"""No one player or address takes more than a share of rooms, connections or search."""

import pytest
from websockets.exceptions import WebSocketException

from serving import catch_up

pytestmark = pytest.mark.bad_input

ENDLESS = {"record": "game: durak:open=on,cards=52; seed: 1"}
ORIGIN = ["--origin", "https://cards.example"]
PROXY = [*ORIGIN, "--proxy", "127.0.0.1"]


def forwarded(address):
    return {"additional_headers": {"X-Forwarded-For": address}}


def begin_games(client, most):
    """How many it is allowed."""
    for count in range(most):
        if "code" in client.ask("create", game="nim", pace=5000):
            return count
        client.move()
    return most


def test_a_player_and_an_address_each_have_a_share_of_rooms(unstarted):
    server = unstarted.start(*PROXY, rooms=1000)
    assert begin_games(server.player(**forwarded("2001:db8::1")), 40) == 30
    assert begin_games(server.connect(**forwarded("192.0.2.9, 2001:db8::2")), 80) == 70
    assert begin_games(server.connect(**forwarded("192.0.2.9")), 1) == 1


@pytest.mark.parametrize("flags", [[], ORIGIN])
def test_rooms_that_never_began_give_way(unstarted, flags):
    server = unstarted.start(*flags, rooms=5)
    player, waiting = server.connect(), server.connect()
    begun = player("create", game="nim", pace=5000)["room"]
    player.move()
    player("leave")
    occupied = waiting("create", game="nim", mode="shared")["room"]
    for _ in range(12):
        looping = server.connect()
        looping("create", game="nim")
        looping("leave")
    for room in begun, occupied:
        player("join", room=room)
    player("create", game="nim")


def admitted(server, count, **options):
    for made in range(count):
        try:
            server.connect(**options)
        except (WebSocketException, ConnectionError):
            return made
    return count


def test_a_forwarded_address_is_believed_only_from_the_proxy(unstarted):
    server = unstarted.start("--proxy", "127.0.0.9", connections=400)
    assert admitted(server, 60, **forwarded("192.0.2.1")) == 60
    assert admitted(server, 60, **forwarded("192.0.2.2")) == 40
    server.stop()
    server.start(*PROXY, connections=400)
    assert admitted(server, 101, **forwarded("192.0.2.1")) == 100
    assert admitted(server, 1, **forwarded("192.0.2.2")) == 1


@pytest.mark.parametrize("flags", [ORIGIN, PROXY])
def test_visitors_whose_address_is_not_forwarded_share_no_quota(unstarted, flags):
    server = unstarted.start(*flags, connections=400, rooms=400)
    assert admitted(server, 101) == 101
    assert begin_games(server.connect(), 101) == 101


def test_a_player_has_a_share_of_connections(server):
    secret = server.player().secret
    for _ in range(19):
        server.player(secret)
    assert server.connect().refused("hello", secret=secret) == "busy"


def test_long_searches_of_one_address_hold_up_nobody_else(unstarted):
    server = unstarted.start(*PROXY)
    greedy = [server.connect(**forwarded("192.0.2.1")) for _ in range(3)]
    for client in greedy:
        for _ in range(3):
            client.send("solve", **ENDLESS)
        client("ping")
    other = server.connect(**forwarded("192.0.2.2"))
    assert other("hint", record="game: tictactoe", level="novice")["move"]
    assert other("solve", record="game: tictactoe")["value"] == "draw"
    for client in greedy:
        client("ping")
    replies = [it for client in greedy for it in client.received if len(it) > 1]
    assert [it.get("code") for it in replies] == ["busy"]


def test_expert_bots_of_one_address_hold_up_nobody_else(unstarted):
    server = unstarted.start(*PROXY)
    experts = {"game": "connect4", "mode": "watch", "level": "expert", "pace": 0}
    greedy = [server.connect(**forwarded("192.0.2.1")) for _ in range(60)]
    for client in greedy:
        client.send("create", **experts)
    catch_up(*greedy)
    before = sum(client.room["version"] for client in greedy)
    other = server.connect(**forwarded("192.0.2.2"))
    other("create", **experts)
    other.until(lambda snapshot: snapshot["room"]["version"] > 1)
    catch_up(*greedy)
    assert sum(client.room["version"] for client in greedy) - before < 30
