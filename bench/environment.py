"""Steps a second of the batched environment, beside RLCard's Dou Dizhu in the same run.

On both sides a step is: choose a legal action at random in Python, take it, and get the next
observation and legal actions. Dealing counts too. Times are CPU times, on one thread.

Then steps a second against `net`: seated in the batch, and asked through `analyse`. The second
counts only the time in those calls, and makes none for a forced move.
"""

import random
import time
from collections.abc import Callable
from importlib.metadata import version
from statistics import median

import numpy as np
import rlcard

import kibitz
from kibitz.env import Batch, action_features

ROUNDS = 5
SECONDS = 1.0  # for each in each round
TARGET = 100
SEATED_TARGET = 15
SEED = 1000
PUBLISHED = "doudizhu:bidding=off,spring=off"

Stepper = Callable[[], int]  # takes some steps, and says how many


def peer() -> Stepper:
    env = rlcard.make("doudizhu", config={"seed": SEED})
    chooser = random.Random(SEED)

    def play_a_game() -> int:
        state, _ = env.reset()
        steps = 0
        while not env.is_over():
            state, _ = env.step(chooser.choice(list(state["legal_actions"])))
            steps += 1
        return steps

    return play_a_game


def batched(
    game: str, size: int, with_features: bool = False, opponents: str | None = None
) -> Stepper:
    """RLCard also gives the cards of each legal action, which `with_features` matches."""
    batch = Batch(game, size, seed=SEED, opponents=opponents, threads=1)
    rng = np.random.default_rng(SEED)
    features, step = action_features(game), batch.observe()

    def move_in_each() -> int:
        nonlocal step
        first, end = step.offsets[:-1], step.offsets[1:]
        step = batch.step(step.actions[rng.integers(first, end)])
        if with_features:
            features.take(step.actions, axis=0)
        return size

    return move_in_each


def speed(stepper: Stepper) -> float:
    start, steps = time.process_time(), 0
    while (seconds := time.process_time() - start) < SECONDS:
        steps += stepper()
    return steps / seconds


def analysed(spec: str, chooser: random.Random) -> tuple[float, float]:
    """The learner's steps, and the calls, for each second in `analyse`."""
    steps, calls, seconds = 0, 0, 0.0
    while seconds < SECONDS:
        game = kibitz.Game(spec, seed=chooser.getrandbits(32))
        while turn := game.turn:
            moves = game.moves
            move = chooser.choice(moves)
            steps += turn == 1
            if turn != 1 and len(moves) > 1:
                start = time.process_time()
                move = kibitz.analyse(game, "net").best
                seconds += time.process_time() - start
                calls += 1
            game.play(move)
    return steps / seconds, calls / seconds


def against_net() -> None:
    print(f"| against `net` | seated | `analyse` | its calls | times (target: {SEATED_TARGET}) |")
    print("| --- | --- | --- | --- | --- |")
    for name, spec in {"Dou Dizhu": PUBLISHED, "Durak": "durak"}.items():
        stepper, chooser = batched(spec, 256, opponents="net"), random.Random(SEED)
        rounds = [(speed(stepper), *analysed(spec, chooser)) for _ in range(ROUNDS)]
        seated, asked, calls = map(median, zip(*rounds, strict=True))
        print(f"| {name} | {seated:,.0f} | {asked:,.0f} | {calls:,.0f} | {seated / asked:.1f} |")


def beside_rlcard() -> None:
    theirs = f"RLCard {version('rlcard')}"
    steppers = {
        theirs: peer(),
        **{f"Dou Dizhu, {size} games": batched(PUBLISHED, size) for size in (16, 256, 4096)},
        "Dou Dizhu, 256 games, with the actions' features": batched(PUBLISHED, 256, True),
        "Durak, 256 games": batched("durak", 256),
    }
    # They take turns, so that the machine's moods fall on all.
    rounds = [{name: speed(steppers[name]) for name in steppers} for _ in range(ROUNDS)]
    speeds = {name: median(taken[name] for taken in rounds) for name in steppers}
    print(f"| environment | steps a second | times RLCard's (target: {TARGET}) |")
    print("| --- | --- | --- |")
    for name, figure in speeds.items():
        print(f"| {name} | {figure:,.0f} | {figure / speeds[theirs]:,.0f} |")


if __name__ == "__main__":
    beside_rlcard()
    print()
    against_net()
