"""Playing in rooms: alone, with other people, and watching."""

import pytest

GAMES = [
    "durak", "durak:players=4,transfer=on", "doudizhu", "tictactoe", "connect4", "nim", "rps",
]  # fmt: skip


@pytest.mark.parametrize("game", GAMES)
def test_a_whole_game_against_bots(server, engine, game):
    client = server.connect()
    assert client("create", game=game, seat=2, pace=0, lang="ru")["seat"] == 2
    while client.wait_for_turn():
        client.move()
    assert client.room["phase"] == "over"
    assert (
        engine("moves", record=client.frame["record"])["scores"] == client.frame["state"]["scores"]
    )
