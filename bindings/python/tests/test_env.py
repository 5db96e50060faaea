"""The encodings, the batch and the PettingZoo environments."""

import hashlib
import random
import re
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from pettingzoo.test import api_test, seed_test
from rlcard.envs.doudizhu import _cards2array
from rlcard.games.doudizhu.utils import ID_2_ACTION

import kibitz.pettingzoo
from kibitz import Game, InputError
from kibitz.env import Batch, action_features, encode, legal_moves

SPECS = [
    "durak",
    "durak:cards=52,open=on",
    "durak:players=6",
    "durak:players=4,cards=24,transfer=later",
    "durak:players=4,teams=on,transfer=on,show=on,order=free",
    "doudizhu",
    "doudizhu:bidding=rob",
    "doudizhu:bidding=off,open=on",
    "doudizhu:bidding=once,allpass=first,double=redouble,cap=12,shuffle=clumped",
    "doudizhu:wild=on,allpass=first,double=super,show=on",
    "doudizhu:wild=on,bidding=off,kickers=any,shuffle=clumped",
    "doudizhu:duel=on,allpass=first,wild=on,double=on,show=on",
]


def legal(step, game):
    return step.actions[step.offsets[game] : step.offsets[game + 1]].tolist()


def test_new_durak_options_only_add_bits_and_actions():
    position = "trump: H; hand1: 7S 9C; hand2: 7H 8C; turn: 1; moves: 7S"
    old, old_actions = encode(f"game: durak:transfer=on; {position}")
    new, new_actions = encode(f"game: durak:transfer=on,show=on; {position}")
    recent = 4 * (2 + 109)
    assert np.array_equal(np.delete(new, -recent - 1), old)
    assert set(new_actions) - set(old_actions) == {3096 + 4 * 5 + 1}
    features = action_features("durak:transfer=on,show=on")
    assert np.array_equal(features[:3096], action_features("durak"))
    assert len({row.tobytes() for row in features[3094:]}) == 2 + 52


@pytest.mark.parametrize("spec", SPECS)
def test_a_batch_plays_as_games_do_and_shows_only_the_movers_view(spec):
    batch, chooser = Batch(spec, 2, seed=1), random.Random(1)
    step = batch.observe()
    games = [Game(spec, seed=seed) for seed in step.seeds]
    finished = 0
    while finished < 2:
        chosen = [chooser.choice(legal(step, i)) for i in range(2)]
        for i, game in enumerate(games):
            view = game.view(step.turns[i])
            observation, actions = encode(view)
            assert np.array_equal(step.observations[i], observation), game.record
            assert legal(step, i) == actions.tolist()
            game.play(legal_moves(view)[chosen[i]])
        step = batch.step(chosen)
        assert not step.points[~step.done].any()
        for i in np.flatnonzero(step.done):
            assert step.scores[i].tolist() == games[i].scores
            assert step.points[i].tolist() == games[i].points
            games[i] = Game(spec, seed=step.seeds[i])
            finished += 1


@pytest.mark.parametrize(
    ("start", "unseen"),
    [
        (
            "game: durak; hand1: 6S 7S 8S 9S AH AD; hand2: 10S {} {} {} {} {}; "
            "deck: 6H {} {} {} QH; turn: 1; moves: 6S, 10S, done",
            "7H 8H 9D JD KC 7C 8C 9C",
        ),
        (
            "game: doudizhu; hand1: 345QQ; hand2: 6{}{}{}; hand3: {}{}{}{}; moves: 3, 6",
            "7 8 9 T K 2 R",
        ),
    ],
)
def test_shuffling_the_unseen_cards_changes_no_observation(start, unseen):
    shuffler, cards = random.Random(1), unseen.split()
    records = [start.format(*shuffler.sample(cards, len(cards))) for _ in range(10)]
    assert len({encode(record, 1)[0].tobytes() for record in records}) == 1
    assert len({encode(record, 2)[0].tobytes() for record in records}) > 1


def parts(observation, widths):
    """The set bits of each part."""
    assert len(observation) == sum(widths)
    return [np.flatnonzero(part).tolist() for part in np.split(observation, np.cumsum(widths)[:-1])]


def test_durak_is_laid_out_as_documented():
    record = "game: durak:cards=24; hand1: 9S 9D; hand2: 10S AC JH; deck: KD QH; moves: 9S"
    observation, actions = encode(record)
    widths = [*[52] * 6, 4, 2, 2, 2, 2, 40, 26, 30, *[52, 52, 1] * 2, 2, 52, 52, 5, 333]
    hand, unseen, *rest = parts(observation, widths)
    assert (hand, unseen) == ([32, 37, 51], [30, 46])
    assert rest[:3] == [[41], [28], [28]]
    assert len(rest[3]) == 24 - 7
    assert rest[4:12] == [[1], [1], [0], [0], [], [0, 1], [0, 1], []]
    assert rest[12:] == [[], [0, 1, 2], [0], [], [0], [0], [1], [28], [], [0], []]
    assert actions.tolist() == [390 + 52 * 28 + 32, 390 + 52 * 28 + 37, 3094]


def test_doudizhu_is_laid_out_as_documented():
    record = "game: doudizhu; landlord: 1; bid: 2; hand1: 334; hand2: 55R; hand3: 6; moves: 33"
    observation, actions = encode(record)
    widths = [*[54] * 4, 3, 3, 3, 8, 14, *[54, 54, 20, 8, 2] * 3, 3, 54, 6, 11 * 63]
    found = parts(observation, widths)
    assert found[:9] == [[8, 9, 53], [4, 12], [], [0, 1], [2], [2], [0], [0, 1], []]
    assert found[9:14] == [[], [], [0, 1, 2], [], []]
    assert found[19:] == [[], [0, 1], [0], [], [0], [2], [0, 1], [], []]
    assert actions.tolist() == [ID_2_ACTION.index("55"), 27471]
    assert encode("game: doudizhu; seed: 1")[1].tolist() == [27472, 27473, 27474, 27471]


def test_doudizhu_has_rlcards_actions():
    theirs = np.array([_cards2array(action) for action in ID_2_ACTION])
    ours = action_features("doudizhu")[: len(theirs), :54]
    assert {row.tobytes() for row in ours} == {row.tobytes() for row in theirs}
    assert np.flatnonzero((ours != theirs).any(axis=1))[[0, -1]].tolist() == [1480, 22333]


@pytest.mark.parametrize(
    ("spec", "digest"),
    [("durak:players=3,transfer=on", "990265a935e65eff"), ("doudizhu", "f9d21d5166b4dcfc")],
)
def test_version_1_never_changes(spec, digest):
    game, taken = Game(spec, seed=1), hashlib.sha256(action_features(spec))
    while game.turn:
        observation, actions = encode(game)
        taken.update(observation)
        game.play(game.moves[np.argsort(actions)[int(observation.sum()) % len(actions)]])
    assert (kibitz.env.VERSION, taken.hexdigest()[:16]) == (1, digest)


def test_a_wrong_step_moves_no_game():
    batch = Batch("durak", 2, seed=1)
    before = batch.observe()
    fine = legal(before, 0)[0]
    for wrong, cause in [
        ([fine, 3094], "action 3094 is not legal in game 1"),
        ([fine, legal(before, 1)[0] + 2**32], "not legal in game 1"),
        ([fine], "takes 2 integers"),
        ([0.5, 1], "takes 2 integers"),
    ]:
        with pytest.raises(InputError, match=cause):
            batch.step(wrong)
    assert np.array_equal(batch.observe().observations, before.observations)
    after = batch.step(before.actions[before.offsets[:-1]])
    assert not np.array_equal(after.observations, before.observations)


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: Batch("nim", 1), "only the card games"),
        (lambda: Batch("doudizhu:players=2", 1), "typed hands"),
        (lambda: Batch("durak", 65537), "size"),
        (lambda: encode("game: nim"), "only the card games"),
        (lambda: encode("game: durak; seed: 1", 3), "only 2 seats"),
        (lambda: encode(Game("durak").view(1), 2), re.escape("?")),
        (lambda: encode("game: doudizhu:wild=on; hand1: 3; hand2: 4; hand3: 5"), "wild"),
        (lambda: kibitz.pettingzoo.env("rps"), "only the card games"),
    ],
)
def test_wrong_input_raises(call, cause):
    with pytest.raises(InputError, match=cause):
        call()


def test_threads_may_share_a_batch():
    batch = Batch("doudizhu", 512, seed=1)
    with ThreadPoolExecutor(4) as pool:
        steps = list(pool.map(lambda _: batch.observe(), range(40)))
    assert len({step.actions.tobytes() + step.observations.tobytes() for step in steps}) == 1
    assert len(set(steps[0].seeds)) == 512


# PettingZoo says this of any environment with an action mask, unless it is one of its own.
@pytest.mark.filterwarnings(
    "ignore:Observation is not a NumPy array", "ignore:Observation space", "ignore:the only option"
)
@pytest.mark.parametrize(
    "spec", ["durak", "durak:players=3", "doudizhu", "doudizhu:bidding=off", SPECS[-1]]
)
def test_pettingzoo_accepts_the_environment(spec):
    api_test(kibitz.pettingzoo.env(spec), num_cycles=200)
    seed_test(lambda: kibitz.pettingzoo.env(spec), num_cycles=100)


def test_pettingzoo_rewards_the_points_and_refuses_an_illegal_action():
    env, rewards = kibitz.pettingzoo.env("doudizhu:bidding=off", "ansi"), {}
    env.reset(seed=5)
    with pytest.raises(InputError, match="player_1"):
        env.step(27471)
    assert env.render() == Game("doudizhu:bidding=off", seed=5).record
    assert not env.observe("player_2")["action_mask"].any()
    for agent in env.agent_iter():
        seen, rewards[agent], terminated, _, _ = env.last()
        env.step(None if terminated else seen["action_mask"].argmax())
    assert list(rewards.values()) == env.unwrapped.game.points


def test_the_extra_moves_of_any_kickers_have_no_action():
    lead = "players=2; hand1: 333444555BR; hand2: 6"
    standard = Game.from_record(f"game: doudizhu:{lead}")
    loose = Game.from_record(f"game: doudizhu:kickers=any,{lead}")
    assert encode(loose)[1].tolist() == encode(standard)[1].tolist()
    assert "333444BR" in loose.moves[len(standard.moves) :]


def test_any_kickers_change_nothing_in_the_environments():
    specs = "doudizhu:bidding=off", "doudizhu:bidding=off,kickers=any"
    standard, loose = (Batch(spec, 200, seed=1).observe() for spec in specs)
    assert np.array_equal(standard.actions, loose.actions)
    assert np.array_equal(standard.offsets, loose.offsets)
    seed = next(
        int(seed)
        for i, seed in enumerate(loose.seeds)
        if len(Game(specs[1], seed=seed).moves) > len(legal(loose, i))
    )
    envs = [kibitz.pettingzoo.env(spec) for spec in specs]
    for env in envs:
        env.reset(seed=seed)
        env.step(np.flatnonzero(env.last()[0]["action_mask"])[-1])
    assert envs[0].unwrapped.game.state()["table"] == envs[1].unwrapped.game.state()["table"]
