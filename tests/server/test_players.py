"""Players and their devices, past games and ratings."""

import sqlite3
from contextlib import closing

import pytest

from serving import catch_up, deal, play_out, take_turns, win_at_tictactoe


def points(client):
    return [it["points"] for it in client("ratings")["ratings"]]


def test_a_link_carries_the_player_until_it_is_revoked(server):
    phone = server.player(nickname="Аня")
    made = phone("create", game="durak", pace=5000)
    assert made["token"] is None
    link = phone("link", name="Laptop")
    laptop = server.player(link["secret"])
    assert [it["room"] for it in laptop("rooms")["rooms"]] == [made["room"]]
    assert laptop("join", room=made["room"])["seat"] == 1
    assert laptop.room["seats"][0]["nickname"] == "Аня"
    assert {it["name"] for it in laptop("devices")["devices"]} == {"", "Laptop"}
    assert laptop.refused("revoke", device=link["device"]) == "not_allowed"
    server.player()("revoke", device=link["device"])
    laptop("history")

    assert len(phone("revoke", device=link["device"])["devices"]) == 1
    assert laptop.refused("history") == "no_player"
    assert {"event": "revoked"} in laptop.received
    assert laptop.refused("hello", secret=link["secret"]) == "bad_secret"
    assert laptop.refused("back") == "no_room"
    assert laptop("join", room=made["room"])["seat"] is None
    stored = b"".join(path.read_bytes() for path in server.data.iterdir())
    assert phone.secret.encode() not in stored and link["secret"].encode() not in stored


def test_results_and_totals_follow_the_person(server):
    winner, loser = server.friends("tictactoe", 2)
    room = winner.room["id"]
    deal(winner, loser)
    win_at_tictactoe(winner, loser)
    loser("leave", forget=True)
    winner("sit", seat=2)
    newcomer = server.player()
    newcomer("join", room=room)
    newcomer("sit")
    catch_up(winner)
    assert (winner.room["seat"], winner.room["played"]) == (2, 1)
    assert (newcomer.room["seat"], newcomer.room["played"]) == (1, None)
    assert [it["total"] for it in winner.room["seats"]] == [0, 1]
    assert [it["nickname"] for it in winner.room["lineup"]] == ["P1", "P2"]
    assert newcomer("history")["games"] == []
    assert [it("history")["games"][0]["seat"] for it in (winner, loser)] == [1, 2]

    winner("leave", forget=True)
    winner("join", room=room)
    winner("sit")
    assert [it["total"] for it in winner.room["seats"]] == [0, 1]


def test_a_finished_game_survives_a_kill_and_never_changes(server):
    north, south = server.friends("tictactoe", 2)
    deal(north, south)
    win_at_tictactoe(north, south)
    server.kill()
    with (
        closing(sqlite3.connect(server.data / "rooms.sqlite")) as db,
        pytest.raises(sqlite3.IntegrityError, match="never changes"),
    ):
        db.execute("UPDATE games SET record = ''")
    again = server.start().player(south.secret)
    (listed,) = again("history")["games"]
    assert (listed["scores"], listed["finished"], listed["record"]) == ([1, 0], True, None)
    assert again("past", game=listed["id"])["game"]["record"] == north.snapshot["record"]
    assert server.player().refused("past", game=listed["id"]) == "no_game"
    assert points(again) == [listed["lineup"][1]["rating"]["after"]]


def test_history_is_exported_in_pages_and_deleted_for_one_player(server):
    north, south = server.friends("tictactoe", 2)
    for _ in range(3):
        deal(north, south)
        win_at_tictactoe(north, south)
    first = north("history", limit=2, records=True)
    rest = north("history", limit=2, records=True, before=first["games"][-1]["id"])
    assert (first["more"], rest["more"]) == (True, False)
    assert [it["deal"] for it in first["games"] + rest["games"] if it["record"]] == [3, 2, 1]
    rating = points(south)
    assert south.refused("erase") == "bad_request"
    south("erase", game=first["games"][0]["id"])
    assert len(south("history")["games"]) == 2
    assert not south("erase", all=True)["more"]
    assert (south("history")["games"], points(south)) == ([], rating)
    assert len(north("history")["games"]) == 3
    north("erase", all=True)
    server.stop()
    with closing(sqlite3.connect(server.data / "rooms.sqlite")) as db:
        assert db.execute("SELECT count(*) FROM games").fetchone() == (0,)


def test_whoever_leaves_early_gets_the_game_with_the_stand_ins_moves_marked(server, engine):
    north, south = server.friends("tictactoe", 2, level="strong")
    deal(north, south)
    take_turns((north, "0"), (south, "4"))
    south("leave", forget=True)
    catch_up(north)
    play_out(north)
    deal(north)
    (game,) = south("history", records=True)["games"]
    assert game["stand_in"][:2] == [4, 6]
    assert game["scores"][1] >= 0.5
    assert game["lineup"][1]["left"]
    assert points(south)[0] < 1000
    review = engine("review", record=game["record"], seat=2, stand_in=game["stand_in"])
    assert [it["ply"] for it in review["moves"]] == [2]


def test_a_game_that_all_have_left_is_played_out(server):
    north, south = server.friends("tictactoe", 2)
    deal(north, south)
    for client in north, south:
        client("leave", forget=True)
    assert any(north("history")["games"] for _ in range(20000))


@pytest.mark.parametrize("way_out", [{"do": "again"}, {"do": "leave", "forget": True}])
def test_walking_out_on_bots_is_a_loss(server, way_out):
    client = server.player()
    client("create", game="connect4", level="novice", pace=5000)
    client("again", version=1)
    assert points(client) == []
    client.move()
    client(**way_out, **({"version": 3} if way_out["do"] == "again" else {}))
    assert points(client)[0] < 1000
    assert [it["finished"] for it in client("history")["games"]] == [False]


@pytest.mark.parametrize("aid", ["hint", "undo", "counter"])
def test_a_game_with_help_is_not_rated(server, engine, aid):
    client = server.player()
    client("create", game="doudizhu:bidding=off", level="novice", pace=0)
    client.move()
    client.wait_for_turn()
    if aid == "undo":
        client("undo", version=client.room["version"])
    else:
        client("hint", counter=aid == "counter")
    assert client.room["rated"] == (aid == "counter")
    play_out(client)
    rated = engine("rate", record=client.snapshot["record"], players=[{}, "novice", "novice"])
    assert points(client) == ([round(rated["players"][0]["points"])] if aid == "counter" else [])
    assert len(client("history")["games"]) == 1


def test_partners_are_rated_together(server):
    players = server.friends("durak:players=4,teams=on,cards=24", 4)
    deal(*players)
    play_out(*players)
    first, second, third, fourth = (points(it)[0] - 1000 for it in players)
    assert first == third == -second == -fourth
    assert (first > 0) == (players[0].snapshot["state"]["scores"][0] == 1)


def test_what_is_sent_again_takes_effect_once(server):
    first = server.player()
    twins = [server.player(first.secret) for _ in range(3)]
    sent = [it.send("create", game="tictactoe", mode="shared", key="tap") for it in twins]
    (room,) = {it.reply(number)["room"] for it, number in zip(twins, sent, strict=True)}
    assert len(first("rooms")["rooms"]) == 1
    assert server.player()("create", game="nim", key="tap")["room"] != room

    guest = server.player()
    guest("join", room=room)
    guest("sit", nickname="Guest")
    guest = server.player(guest.secret)
    assert guest("join", room=room)["seat"] == guest("sit", nickname="Guest")["seat"] == 2
    version = deal(twins[0], guest)
    twins[0].move("4")
    first("join", room=room)
    assert first.refused("move", move="4", version=version) == "stale"
    assert first.room["moved"] == version + 1

    first("create", game="nim")
    for _ in range(2):
        first("leave", forget=True, room=room)
    assert [it["game"] for it in first("rooms")["rooms"]] == ["nim"]
    first.move()
