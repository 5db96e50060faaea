"""Dou Dizhu's moves equal those of the rlcard package."""

import random
from dataclasses import replace

from rlcard.games.doudizhu.game import DoudizhuGame
from rlcard.games.doudizhu.utils import ID_2_ACTION

from peers import Position

GAMES = 1000
MOVES = 27472


def test_each_of_rlcards_moves_is_ours(engine):
    """A hand of just a move's cards can lead that move, and nothing that rlcard lacks.

    test_doudizhu_moves.c shows that we have as many moves in all, so the two sets are equal.
    """
    theirs = set(ID_2_ACTION)
    assert len(theirs) == MOVES
    ours = {"pass"}
    for move in sorted(theirs - ours, key=lambda move: (-len(move), move)):
        if move in ours:
            continue
        spare = next(rank for rank in "3456789TJQ" if move.count(rank) < 4)
        reply = engine("moves", record=f"game: doudizhu:players=2; hand1: {move}; hand2: {spare}")
        assert move in reply["moves"]
        ours.update(reply["moves"])
    assert ours == theirs


def test_legal_moves_agree_along_random_games(engine):
    chooser = random.Random(1)
    for seed in range(GAMES):
        game = DoudizhuGame()
        game.np_random.seed(seed)
        state, seat = game.init_game()
        while True:
            record = replace(Position.of_rlcard(state), kickers="standard").record()
            reply = engine("moves", record=record)
            assert sorted(reply["moves"]) == sorted(state["actions"]), record
            if game.is_over():
                break
            assert reply["turn"] == seat + 1, record
            state, seat = game.step(chooser.choice(sorted(state["actions"])))
        assert reply["scores"] == ([1, 0, 0] if game.winner_id == 0 else [0, 1, 1]), record
