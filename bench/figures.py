"""Whether `expert`'s figures hold: against the solver, and against their own spread over seeds."""

import argparse
import random
import statistics
from collections.abc import Iterator
from itertools import islice

from engine import Engine, Reply
from games import deals, play

SOLVE_MS = 2000
FAR = 0.2  # of win chance
SEEDS = 30
SCORES = {"win": 1.0, "draw": 0.5, "loss": 0.0}


def choices(engine: Engine, game: str, seeds: random.Random) -> Iterator[list[str]]:
    """For each game of `net` against itself, the records at which the mover had a choice."""
    for record in deals(engine, game, 1 << 30, seeds):
        yield [it.record for it in play(engine, record, lambda *_: "net", seeds).choices]


def two_in_deck(engine: Engine, seeds: random.Random) -> Iterator[str]:
    for records in choices(engine, "durak", seeds):
        late = [it for it in records if engine.ask("state", record=it)["deck_size"] == 2]
        if late:
            yield seeds.choice(late)


def open_positions(engine: Engine, record: str) -> Iterator[str]:
    """Each way that the hidden card of the deck can lie, for the seat to move."""
    state = engine.ask("state", record=record, open=True)
    mover, other = state["turn"] - 1, 2 - state["turn"]
    placed = {*state["hands"][mover], *state["known"][other], *state["discard"]}
    placed |= {state["trump_card"], *(card for pair in state["table"] for card in pair.values())}
    pack = [rank + suit for rank in [*"6789", "10", *"JQKA"] for suit in "SHDC"]
    unseen = [card for card in pack if card not in placed]
    table = " ".join("/".join(filter(None, pair.values())) for pair in state["table"])
    for card in unseen:
        hand = [*state["known"][other], *(it for it in unseen if it != card)]
        yield (
            f"game: durak; hand{mover + 1}: {' '.join(state['hands'][mover])}\n"
            f"hand{other + 1}: {' '.join(hand)}; deck: {card} {state['trump_card']}\n"
            f"discard: {' '.join(state['discard'])}; leader: {state['leader']}; turn: {mover + 1}\n"
            + (f"table: {table}; taking: {'yes' if state['taking'] else 'no'}" if table else "")
        )


def shared_results(engine: Engine, record: str) -> dict[str, float]:
    """The moves to which the solver gives one result in every deal."""
    values: dict[str, set[str]] = {}
    for position in open_positions(engine, record):
        moves = engine.ask("solve", record=position, ms=SOLVE_MS)["moves"]
        for move in moves:
            values.setdefault(move["move"], set()).add(move["value"])
        if all(len(seen) > 1 or "unknown" in seen for seen in values.values()):
            break
    return {
        move: SCORES[min(seen)]
        for move, seen in values.items()
        if len(seen) == 1 and "unknown" not in seen
    }


def against_solver(engine: Engine, bot: str, count: int, seeds: random.Random) -> None:
    moves = far = won = missed = 0
    for record in islice(two_in_deck(engine, seeds), count):
        results = shared_results(engine, record)
        advice = engine.ask("analyse", record=record, bot=bot, seed=seeds.getrandbits(32))
        shown = {it["move"]: it["win"] for it in advice["moves"]}
        moves += len(results)
        far += sum(abs(shown[move] - score) > FAR for move, score in results.items())
        won += 1 in results.values()
        missed += 1 in results.values() and results.get(advice["best"]) != 1
    print(f"moves with one result in every deal, shown over 20 points off: {far} of {moves}")
    print(f"positions with a win in every deal, where another move is played: {missed} of {won}")


def spread_ratios(replies: list[Reply]) -> Iterator[float]:
    for move in replies[0]["moves"]:
        rows = [it for reply in replies for it in reply["moves"] if it["move"] == move["move"]]
        if all(row["error"] for row in rows):
            error = statistics.fmean(row["error"] ** 2 for row in rows) ** 0.5
            yield statistics.stdev(row["win"] for row in rows) / error


def against_seeds(engine: Engine, game: str, bot: str, count: int, seeds: random.Random) -> None:
    ratios: list[float] = []
    for records in islice(filter(None, choices(engine, game, seeds)), count):
        record = seeds.choice(records)
        replies = [engine.ask("analyse", record=record, bot=bot, seed=n) for n in range(SEEDS)]
        ratios += spread_ratios(replies)
    low, median, high = (statistics.quantiles(ratios, n=10)[i] for i in (0, 4, 8))
    print(f"{game}: spread over error {median:.2f}; tenths {low:.2f} and {high:.2f}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--endings", type=int, default=400)
    parser.add_argument("--spreads", type=int, default=40, help="positions of each game")
    parser.add_argument("--seed", type=int, default=1000)
    flags = parser.parse_args()
    with Engine() as engine:
        against_solver(engine, "expert:threads=1", flags.endings, random.Random(flags.seed))
        for game in ("durak", "doudizhu") if flags.spreads else ():
            seeds = random.Random(flags.seed)
            against_seeds(engine, game, "expert:iterations=400", flags.spreads, seeds)


if __name__ == "__main__":
    main()
