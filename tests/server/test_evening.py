"""What lies between games: ready, the host, invitations and chat."""

import pytest

from serving import catch_up, deal, play_out, win_at_tictactoe


def person(client, seat):
    return client.room["seats"][seat - 1]["person"]


def column(client, field):
    catch_up(client)
    return [it[field] for it in client.room["seats"]]


def heard(client):
    catch_up(client)
    lines = [it["line"] for it in client.received if it.get("event") == "chat"]
    return [it["text"] or it["phrase"] for it in lines]


def test_the_deal_waits_for_everyone(server):
    north, south = server.friends("tictactoe", 2)
    north("start")
    north("start")
    assert (column(south, "ready"), south.room["phase"]) == ([True, False], "waiting")
    north("start", ready=False)
    south("start")
    assert south.room["phase"] == "waiting"
    north("start")
    win_at_tictactoe(north, south)
    version = north.room["version"]
    assert north("again", version=version)["version"] == version
    assert (column(south, "ready"), south.room["phase"]) == ([True, False], "over")
    south("leave", forget=True)
    north.until(lambda snapshot: snapshot["room"]["deal"] == 2)


def test_the_first_bidder_rotates_and_an_all_pass_is_dealt_again(server):
    players = server.friends("doudizhu", 3)
    deal(*players)
    for first in 0, 1, 2, 0:
        assert players[0].snapshot["state"]["turn"] == first + 1
        for step in range(3):
            players[(first + step) % 3].move("pass")
            catch_up(*players)
        assert (players[0].room["phase"], players[0].room["redealt"]) == ("playing", True)
    assert (players[0].room["games"], players[0]("history")["games"]) == (0, [])


@pytest.mark.parametrize(
    ("game", "turns"),
    [("doudizhu:bidding=off,double=on", [2, 2, 2]), ("doudizhu:duel=on", [1, 2, 1])],
)
def test_only_a_game_with_bidding_begins_with_another_seat(server, game, turns):
    player = server.player()
    player("create", game=game, pace=5000)
    for turn in turns:
        assert player.snapshot["state"]["turn"] == turn
        player("again", version=player.room["version"])


@pytest.mark.bad_input
def test_the_host_arranges_the_table_between_games(server):
    host, guest = server.friends("durak:players=3", 2)
    for do in "place", "unseat", "remove", "host":
        assert guest.refused(do, person=person(guest, 1)) == "not_allowed"
    assert guest.refused("configure", turn_seconds=5) == "not_allowed"
    guest("start")
    guest_id = person(host, 2)
    for _ in range(2):
        host("place", person=guest_id, seat=3)
    assert (column(guest, "nickname"), column(guest, "ready")) == (["P1", None, "P2"], [False] * 3)
    assert host.refused("configure", game="chess") == "bad_request"
    host("configure", game="tictactoe", turn_seconds=30)
    assert (column(guest, "nickname"), guest.room["turn_seconds"]) == (["P1", "P2"], 30)
    deal(host, guest)
    assert host.refused("configure", game="nim") == "not_allowed"
    assert host.refused("configure", turn_seconds=1) == "not_allowed"
    assert host.refused("place", person=guest_id, seat=1) == "not_allowed"
    win_at_tictactoe(host, guest)
    host("configure", game="tictactoe")
    assert (column(host, "total"), host.room["phase"]) == ([1, 0], "over")
    host("configure", game="durak")
    assert (column(host, "total"), host.room["phase"]) == ([0, 0], "waiting")
    assert host.snapshot["state"] is host.snapshot["record"] is None


@pytest.mark.bad_input
def test_a_game_with_too_few_seats_is_refused(server):
    host, *_ = server.friends("doudizhu", 3)
    assert host.refused("configure", game="nim") == "not_allowed"
    assert column(host, "nickname") == ["P1", "P2", "P3"]


def test_the_host_frees_a_seat_or_removes_anyone(server):
    host, guest = server.friends("durak", 2)
    room, watcher = host.room["id"], server.player()
    deal(host, guest)
    host("unseat", person=person(host, 2))
    catch_up(guest)
    assert guest.room["seat"] is None
    assert not guest.snapshot["state"]["hand"]
    host("remove", person=watcher("join", room=room)["person"])
    watcher.until(lambda snapshot: snapshot == {"event": "closed", "removed": True})
    assert watcher.refused("join", room=room) == "removed"
    play_out(host)
    assert host.room["lineup"][0]["rating"]["after"] <= 1000
    assert host.room["lineup"][1]["rating"] is None


def test_the_role_of_host_passes_on(server):
    first, second, third = server.friends("doudizhu", 3, turn_seconds=1)
    first("host", person=person(first, 3))
    assert (first.room["host"], first.room["can"]["host"]) == (3, False)
    third("leave", forget=True)
    catch_up(second)
    assert second.room["host"] == 1
    first.socket.close()
    second.until(lambda snapshot: snapshot["room"]["can"]["host"])


def test_only_the_person_ends_a_hand_over(server):
    north, south = server.friends("connect4", 2, pace=5000)
    room = north.room["id"]
    version = deal(north, south)
    north("away")
    north("move", move="3", version=version, auto=True)
    assert column(north, "away") == [True, False]
    server.kill()
    north = server.start().player(north.secret)
    north("join", room=room, back=False)
    assert column(north, "away") == [True, False]
    north("back")
    assert column(north, "away") == [False, False]


def test_a_game_that_the_bot_played_gains_no_points(server):
    client = server.player()
    client("create", game="connect4", level=["strong", "novice"], pace=0)
    client("away")
    client.until(lambda snapshot: snapshot["record"])
    assert client.room["stand_in"][:3] == [1, 3, 5]
    assert client.room["lineup"][0]["rating"]["after"] <= 1000


@pytest.mark.bad_input
def test_a_code_is_read_as_typed_and_guesses_are_limited(server):
    (host,) = server.friends("durak", 1)
    code, guest = host.room["code"], server.connect()
    wide = "".join(chr(ord(digit) + 0xFEE0) for digit in code)
    for typed in code, f" {code[:4]} {code[4:]}\r\n", f"{code[:4]}–{code[4:]}", wide:
        assert guest("find", code=typed)["room"] == host.room["id"]
    for typed in code[1:], code + "1", code + "x", "":
        assert guest.refused("find", code=typed) == "bad_request"
    wrong = f"{(int(code) + 1) % 10**8:08}"
    assert [guest.refused("find", code=wrong) for _ in range(6)] == ["no_room"] * 5 + ["busy"]
    assert guest.refused("find", code=code) == "busy"
    assert [server.connect().refused("find", code=wrong) for _ in range(17)][-1] == "busy"


def test_a_qr_code(server):
    rows = server.connect()("qr", text=server.url)["rows"]
    assert {len(row) for row in rows} == {len(rows)}
    assert [row[:7] for row in rows[:3]] == ["1111111", "1000001", "1011101"]


def test_open_tables_and_a_full_room(server):
    (host,) = server.friends("durak", 1)
    guest, late = server.player(nickname="ｐ1"), server.connect()
    assert guest("tables")["rooms"] == []
    host("configure", listed=True)
    (table,) = guest("tables")["rooms"]
    assert (table["game"], table["nicknames"]) == ("durak", ["P1", None])
    guest("join", room=table["room"])
    assert [it["nickname"] for it in guest.room["watchers"]] == ["ｐ1 2"]
    guest("sit")
    assert column(host, "nickname") == ["P1", "ｐ1 2"]
    assert late("tables")["rooms"] == []
    late("join", room=table["room"])
    assert late.room["full"]
    assert late.ask("sit")["error"] == "every seat is taken"


@pytest.mark.bad_input
def test_chat(server):
    north, south = server.friends("durak", 2)
    watcher, program = server.player(), server.connect()
    for client in watcher, program:
        client("join", room=north.room["id"])
    watcher("say", phrase="good_luck")
    deal(north, south)
    assert watcher.refused("say", text="he has no trumps") == "not_allowed"
    for fields in {"text": "x" * 141}, {"text": "a\nb"}, {"text": " "}, {"phrase": "?"}, {}:
        assert north.refused("say", **fields) == "bad_request"
    for _ in range(2):
        north("say", text="<b>👍</b>", key="1")
    south("mute", people=[person(south, 1)])
    north("say", text="unheard")
    assert heard(south) == ["good_luck", "<b>👍</b>"]
    assert heard(watcher) == ["good_luck", "<b>👍</b>", "unheard"]
    assert heard(program) == []
    assert len(south("chat")["lines"]) == 1
    assert len(watcher("chat")["lines"]) == 3
    assert "busy" in [north.ask("say", phrase="hurry").get("code") for _ in range(10)]
