"""What has been acknowledged is on disk, and what is on disk is safe."""

import resource
import sqlite3
import time
from contextlib import closing

import pytest

from conftest import ROOT
from serving import play_out

SAMPLE = ROOT / "tests" / "samples" / "rooms-1.sql"
FOREVER = 10**9  # seconds, so that the sample's rooms have not expired


def database(server):
    server.data.mkdir(exist_ok=True)
    return closing(sqlite3.connect(server.data / "rooms.sqlite"))


def restore(server, change=""):
    with database(server) as db:
        db.executescript(SAMPLE.read_text("utf-8") + change)


def limit_files(server, size):
    resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, (size, resource.RLIM_INFINITY))


def test_every_acknowledged_move_survives_a_kill(server):
    pairs = [server.gather(game, 2) for game in ["durak", "durak:transfer=on", "connect4"] * 2]
    for north, _ in pairs:
        north("start")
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
    limit_files(server, 40000)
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
        ("PRAGMA user_version = 2;", "version 2"),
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
    client = unstarted.start(idle=FOREVER).connect()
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


@pytest.mark.bad_input
def test_a_damaged_room_spoils_no_other(unstarted):
    restore(
        unstarted,
        "UPDATE rooms SET details = '{}' WHERE id LIKE 'a%';"
        "UPDATE rooms SET record = 'game: chess' WHERE id LIKE 'b%';",
    )
    client = unstarted.start(idle=FOREVER).connect()
    client("join", room="c" * 20)
    assert client.refused("join", room="a" * 20) == "no_room"
    assert unstarted.stop().count("is skipped") == 2
    with database(unstarted) as db:
        assert db.execute("SELECT count(*) FROM rooms").fetchone() == (3,)


def test_idle_rooms_expire(unstarted):
    client = unstarted.start(idle=1, rooms=1).connect()
    began = time.monotonic()
    client("create", game="nim")
    client.until(lambda snapshot: snapshot["event"] == "closed")
    assert time.monotonic() - began >= 1
    room = client("create", game="nim")["room"]
    unstarted.stop()
    with database(unstarted) as db:
        assert {row[0] for row in db.execute("SELECT id FROM rooms")} <= {room}
