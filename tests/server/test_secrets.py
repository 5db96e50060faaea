"""Nothing that the server sends holds what its reader may not see."""

import json
import re
from collections import Counter

import pytest

from serving import deal, play_out

ROOM_FIELDS = {
    "id", "game", "mode", "pace", "turn_seconds", "phase", "version", "deal", "games", "seat",
    "spectators", "seconds_left", "stalled", "can", "seats", "code", "listed", "played", "moved",
    "rated", "redealt", "lineup", "stand_in", "host", "full", "watchers", "throw_seconds",
    "countdown", "skipping",
}  # fmt: skip
SEAT_FIELDS = {
    "nickname", "level", "connected", "away", "total", "person", "ready", "played", "next_level",
    "skips",
}  # fmt: skip
REPLY_FIELDS = {"id", "room", "seat", "token", "version", "person"}
DURAK_CARD = re.compile(r"\b(?:[6-9JQKA]|10)[SHDC]\b")


def after(record, count):
    """The record as it stood after so many moves."""
    start, *lines = record.split("moves: ")
    moves = [move.strip() for line in lines for move in line.split(",")]
    return f"{start}moves: {', '.join(moves[:count])}"


def check_against_view(engine, state, view, seat):
    """The view gives the same state, but for the suits that the same cards have in Dou Dizhu."""
    made = engine("state", record=view, seat=seat, recent=12, suit_key="another")
    unsuited = [{**it, "suits": re.sub("[SHDC]", "", str(it.get("suits")))} for it in (state, made)]
    assert unsuited[0] == unsuited[1]


def check_snapshot(engine, snapshot, seat, record):
    room = snapshot["room"]
    assert set(snapshot) == {"event", "room", "state", "record"}
    assert set(room) == ROOM_FIELDS
    assert all(set(it) == SEAT_FIELDS for it in room["seats"])
    if room["phase"] == "waiting":
        assert snapshot["state"] is snapshot["record"] is None
        return
    assert room["seat"] == seat
    now = after(record, room["version"] - 1)
    if engine("moves", record=now)["turn"] is None:
        assert snapshot["record"] == record
        return
    assert snapshot["record"] is None
    # The view has a ? for all that is hidden, so what can be made from it gives nothing away.
    views = [engine("view", record=now, seat=it)["record"] for it in ([seat] if seat else [1, 2])]
    for view in views:
        check_against_view(engine, snapshot["state"], view, seat)
        if room["game"].startswith("durak"):
            assert set(DURAK_CARD.findall(json.dumps(snapshot))) <= set(DURAK_CARD.findall(view))


@pytest.mark.parametrize("game", ["durak:players=3", "doudizhu:bidding=off", "doudizhu", "rps"])
def test_every_snapshot_is_the_view_of_its_seat(server, engine, game):
    north, south = server.gather(game, 2)
    watcher = server.connect()
    watcher("join", room=north.room["id"])
    deal(north, south)
    play_out(north, south, watcher)
    record = north.snapshot["record"]
    assert "seed" not in record
    for seat, client in (1, north), (2, south), (None, watcher):
        snapshots = [it for it in client.received if "event" in it]
        assert {it["room"]["version"] for it in snapshots} == set(range(north.room["version"] + 1))
        for snapshot in snapshots:
            check_snapshot(engine, snapshot, seat, record)
        assert all(set(it) <= REPLY_FIELDS for it in client.received if "event" not in it)
        others = {north.token, south.token} - {client.token}
        assert not any(token in json.dumps(client.received) for token in others)


def test_a_refusal_does_not_tell_where_a_card_is(server):
    client = server.connect()
    client("create", game="durak", pace=5000)
    while not client.room["can"]["move"]:
        client("again", version=client.room["version"])
    state, refusals = client.snapshot["state"], set()
    for rank in "6", "7", "8", "9", "10", "J", "Q", "K", "A":
        for suit, sign in zip("SHDC", "♠♥♦♣", strict=True):
            if rank + suit not in state["hand"]:
                error = client.ask("move", move=rank + suit, version=client.room["version"])[
                    "error"
                ]
                refusals.add(error.replace(rank + sign, "CARD"))
    assert len(refusals) == 1


def test_a_player_can_neither_play_nor_probe_another_hand(server):
    client = server.connect()
    client("create", game="durak:players=3,order=free", pace=5000)
    while not client.room["can"]["move"]:
        client("again", version=client.room["version"])
    version, other = client.room["version"], client.room["seat"] % 3 + 1
    cards = [rank + suit for rank in ("6", "7", "8") for suit in "SHDC"]
    refusals = {
        client.ask("move", move=f"@{other} {card}", version=version)["error"] for card in cards
    }
    assert refusals == {f"the move is by seat {other}, not {client.room['seat']}"}


def test_deals_are_even_and_do_not_repeat(server):
    client = server.connect()
    client("create", game="durak:open=on", mode="watch", pace=5000)
    deals = []
    for _ in range(360):
        state = client.snapshot["state"]
        deals.append((*state["deck"], *state["known"][0], *state["known"][1]))
        client("again", version=client.room["version"])
    assert len(set(deals)) == len(deals)
    assert all(len(set(cards)) == 36 for cards in deals)
    for place in 0, 11, 23:
        counts = Counter(cards[place] for cards in deals)
        chi_square = sum((counts[card] - 10) ** 2 / 10 for card in deals[0])
        assert chi_square < 115  # with 35 degrees of freedom, passed by chance once in 10^9


@pytest.mark.bad_input
def test_a_client_names_levels_and_never_bots_files_or_commands(server, tmp_path):
    client = server.connect()
    mark = tmp_path / "mark"
    record = "game: tictactoe; moves: 4"
    for spec in f"exec:touch {mark}", f"net:file={mark}", "expert:ms=99999", "random":
        assert client.refused("create", game="nim", level=spec) == "bad_request"
        assert client.refused("create", game="nim", level=["casual", spec]) == "bad_request"
        for do in "analyse", "hint":
            assert client.refused(do, record=record, bot=spec) == "bad_request"
            assert client.refused(do, record=record, level=spec) == "bad_request"
    assert client.refused("solve", record=record, memory=60000) == "bad_request"
    assert client.refused("create", game="durak", seed=1) == "bad_request"
    assert not mark.exists()
    assert client("analyse", record=record, level="strong")["best"] in set("01235678")
    assert client("solve", record=record, ms=86400000)["value"] == "draw"
