"""A batch's seated bots, teacher, hands, starts and pickles."""

import copy
import pickle
import random
import re
import signal
import sys
import threading
import time
from dataclasses import astuple

import numpy as np
import pytest

import kibitz
from kibitz import Game, InputError
from kibitz.env import Batch, encode, encode_hands, legal_moves
from test_env import SPECS, legal
from test_package import ROOT, run

TURNS, DONE = 1, 4  # among the fields of a Step
ANY = "doudizhu:kickers=any"
# Seat 2 goes out with a shuttle if it is given the chance.
SHUTTLE = f"game: {ANY}; landlord: 2; hand1: 5556666; hand2: 33334444; hand3: 789"


def walk(batch, steps, seed=1):
    """Every array of every step, under random actions."""
    rng, step, seen = np.random.default_rng(seed), batch.observe(), []
    for _ in range(steps):
        step = batch.step(step.actions[rng.integers(step.offsets[:-1], step.offsets[1:])])
        seen.append([None if array is None else array.tobytes() for array in astuple(step)])
    return seen


@pytest.mark.parametrize("spec", SPECS)
def test_a_seated_net_and_the_teacher_play_as_analyse_does(spec):
    batch = Batch(spec, 1, seed=3, opponents="net", teacher="net", hands=True)
    step, chooser = batch.observe(), random.Random(1)
    game = Game(spec, seed=step.seeds[0])

    def let_bots_move():
        while game.turn not in (1, None):
            game.play(kibitz.analyse(game.view(game.turn), "net").best)

    let_bots_move()
    while not step.done[0]:
        assert batch.game(0).record == game.record
        observation, actions = encode(game.view(1))
        assert np.array_equal(step.observations[0], observation)
        assert (step.turns[0], legal(step, 0)) == (1, actions.tolist())
        assert np.array_equal(step.hands[0], encode_hands(game))
        moves = legal_moves(game)
        if len(game.moves) < 1024:
            advice = kibitz.analyse(game.view(1), "net", legal=list(moves.values()))
            wins = {ranked.move: ranked.win for ranked in advice.moves}
            assert moves[step.advice[0]] == advice.best
            assert step.values == pytest.approx([wins[move] for move in moves.values()], abs=1e-3)
        action = chooser.choice(list(moves))
        game.play(moves[action])
        let_bots_move()
        step = batch.step([action])
    assert (step.scores[0].tolist(), step.points[0].tolist()) == (game.scores, game.points)


@pytest.mark.parametrize(
    ("spec", "opponents", "teacher"),
    [
        ("durak:players=3", {1: "casual", 3: "random"}, "net"),
        ("durak", "expert:iterations=8,memory=8", "ismcts:iterations=20,memory=8"),
        ("doudizhu:wild=on", {1: "net", 2: "rules"}, "novice"),
    ],
)
def test_threads_change_nothing_and_a_pickle_goes_on_alike(spec, opponents, teacher):
    one, three = (
        Batch(spec, 5, seed=1, opponents=opponents, teacher=teacher, hands=True, threads=threads)
        for threads in (1, 3)
    )
    assert walk(one, 25) == walk(three, 25)
    thawed = pickle.loads(pickle.dumps(three))
    later = walk(one, 30, 2)
    assert later == walk(thawed, 30, 2)
    assert any(any(step[DONE]) for step in later)


@pytest.mark.parametrize("spec", SPECS)
def test_a_batch_without_bots_can_be_copied_in_mid_game(spec):
    batch = Batch(spec, 4)
    walk(batch, 70)
    copied = copy.deepcopy(batch)
    assert walk(batch, 150) == walk(copied, 150)


def test_bots_take_just_the_seats_that_are_chosen():
    batch = Batch("durak:players=4", 64, seed=1, opponents={1: "rules", 3: "lowest"})
    assert {turn for step in walk(batch, 20) for turn in step[TURNS]} == {2, 4}


@pytest.mark.parametrize(
    "bot", ["net", "rules", "casual", "expert:iterations=30,memory=8", "ismcts:iterations=60"]
)
@pytest.mark.parametrize(
    ("start", "unseen"),
    [
        (
            "game: durak{}; hand2: 6S 7S 8D 9C AH 7D; hand1: {} {} {} {} {} {}; "
            "deck: {} {} {} {} QH; turn: 2",
            "7H 8H 9D JD KC 7C 8C 10S AS 6D",
        ),
        (
            "game: doudizhu{}; landlord: 2; hand2: 3355679QK; hand3: 4{}{}{}; hand1: 8{}{}{}{}",
            "7 8 9 T K 2 R",
        ),
    ],
)
def test_a_bot_and_a_teacher_see_only_their_own_seats_view(bot, start, unseen):
    def answers(options, record):
        spec = re.search("game: ([^;]*)", record)[1] + options
        record = re.sub("game: [^;]*", f"game: {spec}", record)
        seated = Batch(spec, 1, seed=1, opponents={2: bot}, records=record).game(0)
        taught = Batch(spec, 1, seed=1, teacher=bot, records=record).observe()
        first = re.search("moves: ([^,\n]*)", seated.record)[1]
        return first, taught.advice[0], taught.values.tobytes()

    shuffler, cards = random.Random(1), unseen.split()
    records = [start.format("", *shuffler.sample(cards, len(cards))) for _ in range(5)]
    assert len({answers("", record) for record in records}) == 1
    if bot == "net":  # so the test can fail
        assert len({answers(":open=on", record) for record in records}) > 1


def test_hands_are_by_seat_and_change_no_observation():
    plain, shown = (Batch("durak:players=3", 8, seed=1, hands=on).observe() for on in (False, True))
    assert plain.hands is plain.advice is plain.values is None
    assert np.array_equal(plain.observations, shown.observations)
    assert np.array_equal(shown.hands[range(8), shown.turns - 1], shown.observations[:, :52])
    hands = encode_hands("game: doudizhu; hand1: 334; hand2: 55R; hand3: 6")
    assert [np.flatnonzero(hand).tolist() for hand in hands] == [[0, 1, 4], [8, 9, 53], [12]]


def test_games_start_from_the_records_in_turn():
    starts = [f"game: durak; trump: H; hand1: 6S {n}S; hand2: 7D; moves: 6S" for n in (7, 8, 9)]
    batch = Batch("durak", 2, records=[*starts[:2], Game.from_record(starts[2])])
    step, order = batch.observe(), [0, 1]
    assert np.array_equal(step.observations[1], encode(starts[1])[0])
    while len(order) < 6:
        step = batch.step(step.actions[step.offsets[:-1]])
        order += step.seeds[step.done].tolist()
    assert order == [0, 1, 2, 0, 1, 2]
    assert np.array_equal(step.observations[1], encode(starts[2])[0])
    assert walk(pickle.loads(pickle.dumps(batch)), 9) == walk(batch, 9)


def test_a_bot_may_play_a_move_that_has_no_action_but_a_teacher_does_not_advise_it():
    start = SHUTTLE.replace("33334444", "333344449")
    batch = Batch(ANY, 200, seed=1, opponents="random", records=start)
    i = next(i for i in range(200) if "moves: 33334444," in batch.game(i).record)
    assert np.array_equal(batch.observe().observations[i], encode(batch.game(i))[0])
    assert kibitz.analyse(SHUTTLE, "casual").best == "33334444"
    step = Batch(ANY, 1, teacher="casual", records=SHUTTLE).observe()
    assert step.advice[0] in step.actions


def test_a_game_that_ends_before_the_learners_turn_is_passed_over():
    over = "game: doudizhu; landlord: 2; hand1: 4; hand2: 3; hand3: 5"
    playable = "game: doudizhu; landlord: 1; hand1: 4; hand2: 3; hand3: 5"
    batch = Batch("doudizhu", 1, opponents="rules", records=[over, playable])
    step = batch.observe()
    assert (step.seeds[0], step.done[0]) == (1, False)
    step = batch.step(step.actions)
    assert (step.seeds[0], step.scores[0].tolist()) == (1, [1, 0, 0])
    with pytest.raises(InputError, match="ended before a learner had a turn"):
        Batch("doudizhu", 1, opponents="rules", records=over)


def test_ctrl_c_stops_a_step_which_observe_then_finishes():
    def make():
        bot = "ismcts:iterations=30000,memory=32"
        return Batch("durak", 16, seed=1, opponents=bot, records=start, threads=2)

    def interrupt():
        begun = time.process_time()
        while time.process_time() < begun + 0.05:  # until the bots are at work
            time.sleep(0.005)
        signal.pthread_kill(threading.main_thread().ident, signal.SIGINT)

    start = "game: durak; seed: 1; turn: 1"
    stopped, whole = make(), make()
    before = whole.observe()
    chosen = before.actions[before.offsets[:-1]]
    with pytest.raises(KeyboardInterrupt):
        threading.Thread(target=interrupt).start()
        stopped.step(chosen)
    with pytest.raises(InputError, match=r"call observe\(\)"):
        stopped.step(chosen)
    assert np.array_equal(stopped.observe().observations, whole.step(chosen).observations)


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"opponents": "nobody"}, "unknown bot"),
        ({"opponents": "exec:true"}, "command line"),
        ({"opponents": "uct:iterations=9"}, "uct"),
        ({"opponents": {3: "net"}}, "from 1 to 2"),
        ({"opponents": {1: "net", 2: "net"}}, "leave one for the learner"),
        ({"teacher": ""}, "unknown bot"),
        ({"threads": 0}, "threads"),
        ({"records": []}, "empty"),
        ({"records": ["game: durak; seed: 1", "game: doudizhu; seed: 1"]}, r"\[1\].*not of durak"),
        ({"records": ["game: durak:transfer=on; seed: 1"]}, "is of durak:transfer=on"),
        ({"records": [Game("durak").view(1)]}, r"no \?"),
        ({"records": ["game: durak; trump: H; hand1: 6S; hand2: 7S; moves: 6S, 7S"]}, "over"),
    ],
)
def test_wrong_options_are_refused(options, cause):
    with pytest.raises(InputError, match=cause):
        Batch("durak", 16, seed=1, **options)


def test_a_start_must_give_the_wild_rank():
    record = Game("doudizhu:wild=on", seed=1).record
    assert Batch("doudizhu:wild=on", 1, records=record).game(0).record == record
    with pytest.raises(InputError, match="wild rank"):
        Batch("doudizhu:wild=on", 1, records=re.sub("wild: .*", "", record))


def test_the_example_agent_improves(monkeypatch):
    monkeypatch.setenv("OPENBLAS_NUM_THREADS", "1")
    done = run(sys.executable, ROOT / "examples/train_agent.py", "--rounds", "4", "--steps", "60")
    scores = [float(line.split()[-1]) for line in done.stdout.splitlines()[1:]]
    assert len(scores) == 4, done.stderr
    assert scores[-1] > scores[0] + 0.15
