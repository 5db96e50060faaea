"""Playing in rooms: alone, with other people, and watching."""

import time

import pytest

from serving import deal, play_out

GAMES = [
    "durak", "durak:players=4,transfer=on", "doudizhu", "tictactoe", "connect4", "nim", "rps",
]  # fmt: skip


def test_whole_games_against_bots(server, engine):
    client = server.connect()
    for game in GAMES:
        assert client("create", game=game, seat=2, pace=0, lang="ru")["seat"] == 2
        play_out(client)
        assert client.room["phase"] == "over"
        judged = engine("moves", record=client.snapshot["record"])
        assert judged["scores"] == client.snapshot["state"]["scores"]


def test_the_score_runs_over_deals(server):
    client = server.connect()
    client("create", game="tictactoe", level="novice", pace=0)
    totals = [0, 0]
    for number in 1, 2:
        play_out(client)
        totals = [
            sum(pair) for pair in zip(totals, client.snapshot["state"]["scores"], strict=True)
        ]
        assert (client.room["deal"], client.room["games"]) == (number, number)
        assert [seat["total"] for seat in client.room["seats"]] == totals
        client("again", version=client.room["version"])
    client("again", version=client.room["version"])
    assert (client.room["deal"], client.room["games"]) == (4, 2)


@pytest.mark.bad_input
def test_a_stale_repeated_or_untimely_move_changes_nothing(server):
    north, south = server.gather("tictactoe", 2)
    assert north.refused("move", move="4", version=0) == "not_allowed"
    version = deal(north, south)
    assert north.refused("start") == "not_allowed"
    assert south.refused("move", move="4", version=version) == "not_your_turn"
    assert north.refused("move", move="4", version=version - 1) == "stale"
    assert north.refused("move", move="4") == "bad_request"
    for move in "9", "", "?", "4, 5":
        assert north.refused("move", move=move, version=version) == "illegal"

    # The copies arrive while the first is still being stored.
    twin = server.connect()
    twin("join", room=north.room["id"], token=north.token)
    sent = [(it, it.send("move", move="4", version=version)) for it in (north, twin, north, twin)]
    codes = sorted(client.reply(number).get("code", "made") for client, number in sent)
    assert codes == ["made", "stale", "stale", "stale"]
    south("ping")
    assert south.room["version"] == version + 1
    assert south.snapshot["state"]["board"] == ["...", ".X.", "..."]


def test_hint_counter_and_undo_against_bots(server):
    client = server.connect()
    client("create", game="doudizhu:bidding=off", pace=0)
    before = client.snapshot["state"]
    assert not client.room["can"]["undo"]
    assert client.refused("undo", version=1) == "not_allowed"
    assert client("hint")["move"] in before["moves"]
    counted = client("hint", counter=True)
    assert set(counted) == {"id", "version", "counter"}
    assert len(counted["counter"]["out"]) == 34
    client.move()
    assert client.wait_for_turn()
    version = client.room["version"]
    assert client("undo", version=version)["version"] == version + 1
    assert client.snapshot["state"] == before

    play_out(client)  # and now the whole deal is known
    assert client.refused("undo", version=client.room["version"]) == "not_allowed"
    assert client.refused("hint") == "not_allowed"


def test_no_help_with_other_people_even_once_they_have_left(server):
    north, south = server.gather("doudizhu:bidding=off", 2)
    deal(north, south)
    north.move()
    assert north.refused("again", version=north.room["version"]) == "not_allowed"
    south("leave", forget=True)
    assert north.wait_for_turn()
    assert north.room["seats"][1]["nickname"] is None
    assert not north.room["can"]["hint"] and not north.room["can"]["undo"]
    assert north.refused("hint") == north.refused("hint", counter=True) == "not_allowed"
    assert north.refused("undo", version=north.room["version"]) == "not_allowed"
    assert south.refused("join", room=north.room["id"], token=south.token) == "bad_token"


@pytest.mark.bad_input
def test_seats_change_hands_only_between_games(server):
    north, south = server.gather("durak:players=3", 2)
    room = north.room["id"]
    twin, late = server.connect(), server.connect()
    twin("join", room=room, token=south.token)
    assert south.refused("sit", seat=1) == "seat_taken"
    assert south("sit", seat=3, nickname="South")["token"] == south.token
    twin("ping")
    assert twin.room["seat"] == 3
    assert twin("join", room=room)["seat"] is None
    assert twin.refused("start") == "not_allowed"
    assert [seat["nickname"] for seat in twin.room["seats"]] == ["", None, "South"]

    deal(north, south)
    late("join", room=room)
    assert late.refused("sit") == south.refused("sit", seat=2) == "not_allowed"
    play_out(north, south)
    assert late("sit")["seat"] == 2
    assert twin.refused("sit") == "seat_taken"


@pytest.mark.bad_input
def test_nicknames_stay_text(server):
    (client,) = server.gather("nim", 1)
    for name in "<img src=x onerror=f()>", "'); DROP TABLE rooms--", '%s%n\\"', "🂡" * 24, "Гость":
        client("sit", nickname=f" {name} ")
        assert client.room["seats"][0]["nickname"] == name
    for name in "x" * 25, "two\nlines", "\u202eturned", "\x1b[2J", 7:
        assert client.refused("sit", nickname=name) == "bad_request"
    assert client.room["seats"][0]["nickname"] == "Гость"


def test_a_bot_stands_in_until_the_player_is_back(server):
    north, south = server.gather("connect4", 2, turn_seconds=1)
    room = north.room["id"]
    deal(north, south)
    assert 0 <= north.room["seconds_left"] <= 1
    north.socket.close()
    south.until(
        lambda snapshot: snapshot["room"]["seats"][0]["away"] and snapshot["room"]["version"] > 1
    )
    assert not south.room["seats"][0]["connected"]
    south("leave")  # so that the room stands still

    returned = server.connect()
    returned("join", room=room, token=north.token)
    assert not returned.room["seats"][0]["away"]
    assert returned.snapshot["state"]["board"][-1].count("X") >= 1


def test_back_takes_the_seat_from_the_bot(server):
    north, south = server.gather("connect4", 2, turn_seconds=1, pace=5000)
    deal(north, south)
    north.until(lambda snapshot: snapshot["room"]["can"]["back"])
    north("back")
    assert not north.room["seats"][0]["away"]
    assert not north.room["can"]["back"]


def test_alone_there_is_no_timer(server):
    (client,) = server.gather("connect4", 1, turn_seconds=1)
    client("start")
    assert client.room["seconds_left"] is None
    assert client.room["can"]["hint"]


def test_bots_keep_their_pace_and_wait_for_a_watcher(server):
    client, clock = server.connect(), server.connect()
    began = time.monotonic()
    room = client("create", game="durak", mode="watch", level=["novice", "strong"], pace=100)[
        "room"
    ]
    client.until(lambda snapshot: snapshot["room"]["version"] == 4)
    assert time.monotonic() - began >= 0.3
    assert [seat["level"] for seat in client.room["seats"]] == ["novice", "strong"]
    client("leave")
    left_at = client.room["version"]

    clock("create", game="durak", mode="watch", pace=100)
    clock.until(lambda snapshot: snapshot["room"]["version"] == 6)
    client("join", room=room)
    assert client.room["version"] <= left_at + 1  # one move may have been on its way to the disk


def test_a_forgotten_private_room_is_deleted(server):
    client, watcher = server.connect(), server.connect()
    room = client("create", game="nim")["room"]
    watcher("join", room=room)
    assert watcher.refused("sit") == "not_allowed"
    watcher("leave", forget=True)
    watcher("join", room=room)
    client("leave", forget=True)
    watcher.until(lambda snapshot: snapshot["event"] == "closed")
    assert watcher.refused("join", room=room) == watcher.refused("start") == "no_room"


def test_errors_are_in_the_language_of_the_connection(server):
    client = server.connect()
    client("ping", lang="ru")
    assert "комнат" in client.ask("start")["error"]
    assert "房间" in client.ask("start", lang="zh")["error"]
