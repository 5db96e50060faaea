"""Dou Dizhu's house rules in the encodings and the arena."""

import numpy as np

import kibitz
from kibitz import Game
from kibitz.env import Batch, action_features, encode, legal_moves
from test_env import legal, parts

ALL = "doudizhu:duel=on,wild=on,double=super,show=on"
DOUBLE, SUPER, SHOW, SOFT_BOMBS = 27477, 27478, 27479, 27480
RANKS = "3456789TJQKA2"


def test_the_options_only_add_bits_and_actions():
    old, new = action_features("doudizhu"), action_features("doudizhu:wild=on")
    assert new.shape == (SOFT_BOMBS + 13, 64)
    assert np.array_equal(new[:DOUBLE], np.pad(old, ((0, 0), (0, 4))))
    assert len({row.tobytes() for row in new}) == len(new)
    assert np.array_equal(action_features("doudizhu:double=on"), new)
    assert np.array_equal(action_features("doudizhu:duel=on,cap=9,shuffle=clumped"), old)
    start = f"game: {ALL}; seed: 1; landlord: 1"
    assert legal_moves(start) == {DOUBLE: "double", SUPER: "super", 27471: "pass"}
    assert legal_moves(f"{start}; moves: pass, pass")[SHOW] == "show"


def test_their_bits_are_laid_out_as_documented():
    record = f"""game: {ALL}; wild: 7; hand1: 55575; hand2: 6666K9; landlord: 1; handicap: 2
    factor1: 2; factor2: 4; shown1: 3; moves: 5555*"""
    observation, actions = encode(record)
    widths = [*[54] * 4, 6, 8, 14, 54, 84, 54, 84, 13, 1, 1, 3, 3, 5, 5, 5, 2, 54, 10, 11 * 66]
    found = parts(observation, widths)
    fives = [8, 9, 10, 11]
    assert (found[3], found[9]) == (fives, [8])
    assert found[11:19] == [[4], [0], [], [0, 1, 2], [0, 1], [], [0, 1, 2], [0, 1]]
    assert found[19:] == [[1], fives, [9], []]
    assert list(legal_moves(record).values()) == ["6666", "pass"]
    assert actions.tolist() == list(legal_moves(record))


def test_no_observation_tells_the_wild_rank_or_a_hand_early():
    def seen(wild, hand, moves):
        record = f"game: {ALL}; wild: {wild}; hand1: 5555666677778888A; hand2: {hand}"
        return encode(f"{record}; kitty: 2BR; moves: {moves}", 1)[0].tobytes()

    one, other = "9999TTTTJJJJQQQQA", "9999TTTTJJJJKKKKA"
    assert seen(5, one, "pass") == seen(9, other, "pass")
    assert seen(5, one, "pass, call") != seen(9, one, "pass, call")
    doubled = "pass, call, pass, double"
    assert seen(5, one, doubled) == seen(5, other, doubled)
    assert seen(5, one, f"{doubled}, show") != seen(5, other, f"{doubled}, show")


def test_each_way_to_play_wilds_has_one_action_that_spends_the_fewest():
    features = action_features("doudizhu:wild=on")
    for hand in "33447789TJJ", "22223456789TJQKA3456":
        wild = "2" if "2" in hand else "7"
        game = Game.from_record(
            f"game: doudizhu:wild=on; wild: {wild}; hand1: {hand}; hand2: B; hand3: R"
        )
        moves, fewest = legal_moves(game), {}
        for move in sorted(game.moves, key=lambda move: -move.count("*")):
            fewest[move.replace("*", "")] = move
        assert set(moves.values()) == set(fewest.values())
        assert len(moves) == len(encode(game)[1])
        for action, move in moves.items():
            counts = features[action, :52].reshape(13, 4).sum(axis=1)
            assert "".join(map(str.__mul__, RANKS, counts.tolist())) == move.replace("*", "")
            assert (action >= SOFT_BOMBS) == (counts.sum() == counts.max() == 4 and "*" in move)
    assert len(moves) > 1024


def test_a_batch_makes_every_kind_of_wild_move_as_a_game_does():
    spec = "doudizhu:wild=on,bidding=off"
    step = Batch(spec, 64, seed=2).observe()
    richest = int(np.diff(step.offsets).argmax())
    moves = legal_moves(Game(spec, seed=step.seeds[richest]))
    assert legal(step, richest) == list(moves)
    starred = [action for action in moves if "*" in moves[action]]
    for action in starred[:: len(starred) // 25] + starred[-1:]:
        batch, game = Batch(spec, 64, seed=2), Game(spec, seed=step.seeds[richest])
        chosen = step.actions[step.offsets[:-1]]
        chosen[richest] = action
        game.play(moves[action])
        assert np.array_equal(batch.step(chosen).observations[richest], encode(game)[0])


def test_a_function_in_the_arena_may_make_any_legal_move():
    longest = []

    def wasteful(view, moves):
        longest.append(len(moves))
        return max(moves, key=lambda move: (move.count("*"), -len(move)))

    match = kibitz.arena("doudizhu:wild=on,bidding=off", wasteful, "rules", deals=25, seed=1)
    assert match.games == 50
    assert max(longest) > 1024
