"""What has been acknowledged is on disk, and what is on disk is safe."""

import os
import resource
import shutil
import sqlite3
import subprocess
import time
from contextlib import closing

import pytest

from conftest import ROOT, TIMEOUT
from serving import deal, play_out

SAMPLES = ROOT / "tests" / "samples"


def database(server):
    server.data.mkdir(exist_ok=True)
    return closing(sqlite3.connect(server.data / "rooms.sqlite"))


def restore(server, change="", version=1):
    with database(server) as db:
        db.executescript((SAMPLES / f"rooms-{version}.sql").read_text("utf-8") + change)


def limit_files(server, size):
    resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, (size, resource.RLIM_INFINITY))


def test_every_acknowledged_move_survives_a_kill(server):
    pairs = [server.gather(game, 2) for game in ["durak", "durak:transfer=on", "connect4"] * 2]
    for pair in pairs:
        deal(*pair)
    for _ in range(3):
        # Moves in all rooms at once, and the kill as soon as the last is acknowledged.
        movers = []
        for pair in pairs:
            for client in pair:
                client("ping")
            movers += [client for client in pair if client.room["can"]["move"]]
        sent = [
            it.send("move", move=it.snapshot["state"]["moves"][0], version=it.room["version"])
            for it in movers
        ]
        versions = [it.reply(number)["version"] for it, number in zip(movers, sent, strict=True)]
        server.kill()
        server.start()
        seen = [it.snapshot["state"] for it in movers]
        for client in (client for pair in pairs for client in pair):
            client.socket = server.connect().socket
            client("join", room=client.room["id"], token=client.token)
        assert [it.room["version"] for it in movers] == versions
        assert [it.snapshot["state"] for it in movers] == seen
    play_out(*pairs[0])


def test_bots_go_on_after_a_restart(server):
    client = server.connect()
    made = client("create", game="doudizhu", seat=3, pace=0)
    server.kill()
    client = server.start().connect()
    assert client("join", room=made["room"], token=made["token"])["seat"] == 3
    play_out(client)


@pytest.mark.bad_input
def test_a_full_disk_is_an_error_and_not_a_lost_game(server):
    client, watcher = server.connect(), server.connect()
    made = client("create", game="connect4", pace=0)
    client.move("3")
    client.wait_for_turn()
    watcher("create", game="durak", mode="watch", pace=200)
    before = client.snapshot

    limit_files(server, 0)
    assert client.refused("move", move="3", version=3) == "storage"
    assert client.refused("undo", version=3) == "storage"
    assert client.refused("create", game="nim") == "storage"
    client("join", room=made["room"], token=made["token"])
    assert client.snapshot == before
    stuck = watcher.until(lambda snapshot: snapshot["room"]["stalled"])["room"]["version"]

    limit_files(server, resource.RLIM_INFINITY)
    assert client.move("3")["version"] == 4
    assert not watcher.until(lambda snapshot: snapshot["room"]["version"] > stuck)["room"][
        "stalled"
    ]
    assert "cannot write the database" in server.kill()[2]
    client = server.start().connect()
    client("join", room=made["room"], token=made["token"])
    assert "".join(client.snapshot["state"]["board"]).count("X") == 2


def test_a_disk_that_fills_keeps_just_what_was_acknowledged(server):
    limit_files(server, (server.data / "rooms.sqlite-wal").stat().st_size + 40000)
    client = server.connect()
    replies = [client.ask("create", game="durak", mode="shared") for _ in range(80)]
    assert {reply.get("code") for reply in replies} == {None, "storage"}
    server.kill()
    with database(server) as db:
        stored = {row[0] for row in db.execute("SELECT id FROM rooms")}
    assert stored == {reply["room"] for reply in replies if "room" in reply}


def test_the_folder_is_private_and_holds_no_token(server):
    token = server.connect()("create", game="durak")["token"]
    files = list(server.data.iterdir())
    assert files
    assert not any(path.stat().st_mode & 0o077 for path in [server.data, *files])
    assert not any(token.encode() in path.read_bytes() for path in files)


def test_a_second_server_leaves_the_folder_to_the_first(server, kibitz):
    done = kibitz.run("serve", "--port", 0, "--data", server.data)
    assert done.returncode == 1
    assert "another server is using it" in done.stderr
    server.connect()("create", game="nim")


@pytest.mark.bad_input
@pytest.mark.parametrize(
    ("change", "message"),
    [
        ("PRAGMA user_version = 3;", "version 3"),
        ("PRAGMA application_id = 7;", "another program's"),
        (None, "not a database"),
    ],
)
def test_a_strange_database_is_refused_unharmed(unstarted, kibitz, change, message):
    path = unstarted.data / "rooms.sqlite"
    restore(unstarted, change or "")
    if not change:
        path.write_text("some notes\n" * 100)
    before = path.read_bytes()
    done = kibitz.run("serve", "--port", 0, "--data", unstarted.data)
    assert done.returncode == 1
    assert message in done.stderr
    assert list(unstarted.data.iterdir()) == [path]
    assert path.read_bytes() == before


def test_the_sample_of_version_1_opens_whole(unstarted):
    restore(unstarted)
    client = unstarted.start().connect()
    client("join", room="a" * 20, token="north")
    room, state = client.room, client.snapshot["state"]
    assert (room["game"], room["mode"], room["phase"]) == ("durak:players=3", "shared", "playing")
    assert (room["version"], room["deal"], room["games"]) == (95, 2, 1)
    assert (room["pace"], room["turn_seconds"]) == (500, 90)
    assert [(it["nickname"], it["level"], it["total"]) for it in room["seats"]] == [
        ("North", "casual", 1), (None, "expert", 0), ("Гость", "novice", 1),
    ]  # fmt: skip
    assert state["table"] == [{"attack": "6S", "cover": "7S"}]
    assert set(state["hand"]) == {"8D", "9D", "JC", "KH", "AH"}
    assert not room["can"]["hint"]
    assert client("join", room="a" * 20, token="guest")["seat"] == 3

    client("join", room="b" * 20, token="north")
    assert (client.room["mode"], client.room["phase"]) == ("private", "over")
    assert [it["total"] for it in client.room["seats"]] == [1, 0]
    client("join", room="c" * 20)
    assert (client.room["game"], client.room["phase"]) == ("nim", "waiting")
    assert "skipped" not in unstarted.stop()


def test_a_player_takes_over_a_seat_of_version_1_and_finishes_the_game(unstarted):
    restore(unstarted, "UPDATE rooms SET details = json_set(details, '$.pace', 0,"
            " '$.seats[1].level', 'novice');")  # fmt: skip
    north = unstarted.start().player()
    north("join", room="a" * 20, token="north")
    unstarted.kill()
    north, guest = unstarted.start().player(north.secret), unstarted.connect()
    assert north("join", room="a" * 20)["seat"] == north.room["host"] == 1
    assert guest.refused("join", room="a" * 20, token="north") == "bad_token"
    guest("join", room=guest("find", code=north.room["code"])["room"], token="guest")
    play_out(north, guest)
    (game,) = north("history")["games"]
    assert [it["nickname"] for it in game["lineup"]] == ["North", None, "Гость"]
    assert north.room["seats"][0]["total"] == 1 + game["scores"][0]


def test_the_sample_of_version_2_opens_whole(unstarted):
    restore(unstarted, version=2)
    north = unstarted.start().player("north")
    (listed,) = north("rooms")["rooms"]
    north("join", room=listed["room"], back=False)
    room = north.room
    assert (room["phase"], room["games"], room["listed"], room["host"]) == ("playing", 1, True, 1)
    assert [(it["nickname"], it["total"], it["away"]) for it in room["seats"]] == [
        ("P1", 1, False), ("P2", 0, True),
    ]  # fmt: skip
    assert north("find", code="12345678")["room"] == room["id"]
    (game,) = north("history", records=True)["games"]
    assert game["scores"] == [1, 0]
    assert "moves: 0, 3, 1, 4, 2" in game["record"]
    assert north("ratings")["ratings"][0]["points"] == game["lineup"][0]["rating"]["after"] > 1000
    assert "skipped" not in unstarted.stop()


@pytest.mark.bad_input
def test_a_read_only_database_is_called_so(unstarted, kibitz):
    restore(unstarted)
    # Root may write any file, unless it gives up that power.
    plain = ["setpriv", "--bounding-set=-dac_override"] if os.geteuid() == 0 else []
    command = [*plain, kibitz.path, "serve", "--port", "0", "--data", unstarted.data]
    for path in unstarted.data / "rooms.sqlite", unstarted.data:
        path.chmod(0o500)
        done = subprocess.run(command, capture_output=True, timeout=TIMEOUT, check=False)
        path.chmod(0o700)
        assert done.returncode == 1
        assert b"read-only" in done.stderr


@pytest.mark.bad_input
def test_nothing_is_acknowledged_once_the_folder_is_gone(server):
    client = server.connect()
    client("create", game="tictactoe")
    shutil.rmtree(server.data)
    assert client.refused("move", move="4", version=1) == client.refused("hello") == "storage"
    assert client.refused("hint") == "storage"
    assert "removed" in server.stop()


@pytest.mark.bad_input
def test_a_damaged_room_spoils_no_other(unstarted):
    restore(
        unstarted,
        "UPDATE rooms SET details = '{}' WHERE id LIKE 'a%';"
        "UPDATE rooms SET record = 'game: chess' WHERE id LIKE 'b%';",
    )
    client = unstarted.start().connect()
    client("join", room="c" * 20)
    assert client.refused("join", room="a" * 20) == "no_room"
    assert unstarted.stop().count("is skipped") == 2
    with database(unstarted) as db:
        assert db.execute("SELECT count(*) FROM rooms").fetchone() == (3,)


def test_a_room_expires_only_while_it_is_empty_and_the_server_is_up(unstarted):
    server = unstarted.start(idle=1)
    owner, visitor = server.player(), server.connect()
    kept = owner("create", game="nim", mode="shared")["room"]
    began = time.monotonic()
    visitor("create", game="nim", mode="shared")
    code = visitor.room["code"]
    visitor("leave")
    while "room" in visitor.ask("find", code=code):
        assert time.monotonic() - began < 30
        time.sleep(0.05)
    assert time.monotonic() - began >= 1
    owner("sit")
    server.kill()
    time.sleep(2.1)
    assert server.start(idle=1).player(owner.secret)("join", room=kept)["seat"] == 1
