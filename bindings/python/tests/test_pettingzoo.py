"""The PettingZoo environments' bots, state, starts, pickles, truncation and rendering."""

import pickle

import numpy as np
import pytest
from pettingzoo.test import api_test, render_test, seed_test
from pettingzoo.test.state_test import test_state_space as check_state_space

import kibitz
import kibitz.pettingzoo
from kibitz import Game, InputError
from kibitz.env import encode, encode_hands, legal_moves


def finish(env):
    """Each agent's turns, under its last legal action."""
    turns = []
    for agent in env.agent_iter():
        seen, reward, terminated, truncated, info = env.last()
        turns.append((agent, seen["observation"].tobytes(), reward, info.get("advice")))
        assert env.state_space.contains(env.state())
        env.step(None if terminated or truncated else np.flatnonzero(seen["action_mask"])[-1])
    return turns


@pytest.mark.filterwarnings(
    "ignore:Observation is not a NumPy", "ignore:Observation space", "ignore:the only option"
)
@pytest.mark.parametrize(
    ("spec", "opponents"), [("durak", "net"), ("doudizhu:bidding=off", {1: "casual"})]
)
def test_pettingzoo_accepts_an_environment_with_bots(spec, opponents):
    def make(render_mode=None):
        return kibitz.pettingzoo.env(spec, render_mode, opponents=opponents)

    api_test(make(), num_cycles=100)
    seed_test(make, num_cycles=50)
    render_test(make)
    check_state_space(make())


def test_bots_play_their_seats_and_the_teacher_advises_the_mover():
    env = kibitz.pettingzoo.env("doudizhu", opponents={1: "net", 3: "net"}, teacher="net")
    env.reset(seed=4)
    assert env.agents == ["player_2"]
    game = Game("doudizhu", seed=4)
    while game.turn:
        advice = kibitz.analyse(game.view(game.turn), "net")
        if game.turn == 2:
            seen, _, _, _, info = env.last()
            assert legal_moves(game)[info["advice"]] == advice.best
            assert info["values"][info["advice"]] == pytest.approx(advice.moves[0].win, abs=1e-3)
            assert np.array_equal(~np.isnan(info["values"]), seen["action_mask"])
            env.step(info["advice"])
        game.play(advice.best)
    assert env.unwrapped.game.record == game.record
    assert env.last()[1:] == (game.points[1], True, False, {"score": game.scores[1]})


def test_a_bot_sees_only_its_own_seats_view():
    def first_move(mine, deck):
        env = kibitz.pettingzoo.env("durak", opponents="expert:iterations=30,memory=8")
        start = f"game: durak; hand1: {mine}; hand2: 6S 7D 9C KS; deck: {deck} QH; turn: 2"
        env.reset(seed=1, options={"record": start})
        return env.unwrapped.game.record.partition("moves:")[2]

    piles = ["AS 7S 8S 9S", "AD 8D 9D JD", "AC 10C JC QC"]
    assert len({first_move(piles[i], f"{piles[i - 1]} {piles[i - 2]}") for i in range(3)}) == 1


def test_the_state_has_every_hand():
    env = kibitz.pettingzoo.env("durak:players=3")
    env.reset(seed=1)
    game = env.unwrapped.game
    assert env.state().tolist() == [*encode(game, 1)[0], *encode_hands(game).ravel()]


def test_reset_starts_from_a_record():
    env, start = kibitz.pettingzoo.env("durak"), Game("durak", seed=7)
    start.play(start.moves[0])
    record = start.record
    env.reset(options={"record": start})
    assert np.array_equal(env.last()[0]["observation"], encode(record)[0])
    for wrong, cause in [("game: doudizhu; seed: 1", "not of durak"), (start.view(1), r"no \?")]:
        with pytest.raises(InputError, match=cause):
            env.reset(options={"record": wrong})
    assert env.unwrapped.game.record == record
    finish(env)
    assert start.record == record
    with pytest.warns(UserWarning, match="records"):
        env.reset(options={"records": [record]})


def test_a_game_that_the_bots_end_at_once_still_gives_its_rewards():
    env = kibitz.pettingzoo.env("doudizhu", opponents="rules")
    env.reset(options={"record": "game: doudizhu; landlord: 2; hand1: 4; hand2: 3; hand3: 5"})
    assert [(agent, reward) for agent, _, reward, _ in finish(env)] == [("player_1", -1)]


@pytest.mark.parametrize("options", [{}, {"opponents": {2: "novice"}, "teacher": "random"}])
def test_a_pickle_goes_on_alike_in_this_game_and_the_next(options):
    env = kibitz.pettingzoo.env("doudizhu:bidding=off", **options)
    env.reset(seed=1)
    env.step(env.last()[0]["action_mask"].argmax())
    thawed = pickle.loads(pickle.dumps(env))
    for _ in range(2):
        assert finish(env) == finish(thawed)
        env.reset()
        thawed.reset()


@pytest.mark.parametrize("truncated", [["player_1", "player_2", "player_3"], ["player_2"]])
def test_a_truncation_ends_the_game_for_all(truncated):
    env = kibitz.pettingzoo.env("doudizhu:bidding=off")
    env.reset(seed=1)
    env.truncations.update(dict.fromkeys(truncated, True))
    turns = finish(env)
    assert len(turns) == 3 + ("player_1" not in truncated)
    assert env.agents == [] and not any(reward for _, _, reward, _ in turns)


def test_without_a_mode_nothing_is_rendered(capsys):
    env = kibitz.pettingzoo.env("durak")
    env.reset(seed=1)
    with pytest.warns(UserWarning, match="render_mode"):
        assert env.render() is None
    assert capsys.readouterr().out == ""
