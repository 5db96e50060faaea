"""Giving up, a new deal, skipping to the end, and changing the bots: for whom, and at what cost."""

import pytest

from serving import catch_up, deal, play_out

# Seats 1 and 2 are out, and at this pace the other two would play for minutes.
LATE = "trump: H; hand1: ; hand2: ; hand3: 6S 7D 9S 10D JS QD; hand4: 7C 8C 8S 10S KS AD; turn: 3"
SLOW = {"level": "novice", "pace": 5000}


def alone(server, game, **fields):
    client = server.player()
    client("create", game=game, **{**SLOW, **fields})
    return client


def points(client):
    return [rating["points"] for rating in client("ratings")["ratings"]]


def column(client, name):
    return [seat[name] for seat in client.room["seats"]]


def test_giving_up_is_a_loss_that_outlasts_a_restart(server):
    client = alone(server, "doudizhu")
    client.move("bid 3")
    assert client.refused("resign", deal=2) == "stale"
    client("resign", deal=1)
    assert client.refused("resign", deal=1) == "not_allowed"
    room = client.room["id"]
    server.kill()
    client = server.start().player(client.secret)
    client("join", room=room)
    assert (client.room["phase"], client.snapshot["state"]["resigned"]) == ("over", 1)
    assert column(client, "total") == client.snapshot["state"]["points"] == [-6, 3, 3]
    assert [client.room["lineup"][0]["rating"]["after"]] == points(client) < [1000]
    assert client.refused("undo", version=client.room["version"]) == "not_allowed"
    assert [(it["games"], it["totals"]) for it in client("rooms")["rooms"]] == [(1, [-6, 3, 3])]
    client("again", deal=1)
    assert (client.room["phase"], client.room["games"]) == ("playing", 1)
    assert [game["finished"] for game in client("history")["games"]] == [False]


@pytest.mark.parametrize("game", ["durak", "doudizhu"])
def test_a_hand_cannot_be_swapped_for_another_for_free(server, game):
    client = alone(server, game)
    client("again", deal=1)
    assert client.refused("again", deal=1) == "stale"
    assert (client.room["deal"], client.room["games"]) == (2, 1)
    assert points(client)[0] < 1000


def test_a_new_level_waits_for_the_next_deal_and_a_new_pace_does_not(server):
    client = alone(server, "tictactoe")
    client.move()
    client("configure", level="strong", pace=0)
    assert (column(client, "level"), column(client, "next_level")) == (
        ["novice"] * 2,
        ["strong"] * 2,
    )
    play_out(client)
    assert client.room["lineup"][1]["level"] == "novice"
    client("again", deal=1)
    assert column(client, "level") == ["strong"] * 2
    assert client.refused("configure", game="nim") == "not_allowed"
    assert client.refused("configure", pace=-1) == "bad_request"


def test_nobody_hurries_or_ends_the_game_of_others(server):
    host, guest = server.friends("durak:players=3", 2, **SLOW)
    deal(host, guest)
    watcher = server.player()
    watcher("join", room=alone(server, "durak").room["id"])
    for client in host, guest, watcher:
        assert not any(client.room["can"][name] for name in ("resign", "skip", "adjust"))
        for action in "resign", "skip", "again":
            assert client.refused(action, deal=1) == "not_allowed"
        assert client.refused("configure", pace=0) == "not_allowed"


def test_the_end_is_skipped_to_once_all_who_are_out_have_asked(server):
    game = "durak:players=4"
    players = server.friends(game, 2, **SLOW)
    deal(*players)
    first, second = server.rig(players, f"game: {game}; {LATE}")
    first("skip", deal=1)
    catch_up(second)
    assert (column(second, "skips"), second.room["skipping"]) == ([True] + [False] * 3, False)
    second("skip", deal=1)
    assert second.room["skipping"]
    end = first.until(lambda snapshot: snapshot["record"])
    assert end["state"]["scores"][:2] == [1, 1]
    deal(first, second)
    assert (first.room["skipping"], first.room["pace"]) == (False, 5000)


def test_one_who_is_out_can_skip_but_not_give_up(server):
    client = server.player()
    client("create", **{"from": f"game: durak:players=4; {LATE}"}, **SLOW)
    assert client.refused("resign", deal=1) == "not_allowed"
    assert client.room["can"]["skip"]
    assert alone(server, "durak").refused("skip", deal=1) == "not_allowed"
    watcher = alone(server, "durak:players=6", mode="watch")
    watcher("skip", deal=1)
    assert watcher.until(lambda snapshot: snapshot["record"])["room"]["games"] == 1
