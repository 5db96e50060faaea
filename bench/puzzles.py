"""Checks the puzzles' ratings against players that had no part in them, as a Markdown table.

Each bot tries the same puzzles, dealt near each of several ratings, and solves one if it wins with
no slip. If the ratings measure difficulty, every bot's share falls as they rise.
"""

import argparse
import statistics

from engine import Engine, Reply

RATINGS = [700, 1000, 1300, 1600]
BOTS = ["novice", "uct:iterations=30"]


def solves(engine: Engine, puzzle: Reply, bot: str, seed: int) -> bool:
    moves: list[str] = []
    record = puzzle["record"]
    while True:
        verdict = engine.ask("puzzle", **{"from": puzzle["record"]}, moves=moves)
        if verdict["status"] != "playing":
            return bool(verdict["status"] == "solved")
        move = verdict["line"][0]
        if engine.ask("moves", record=record)["turn"] == puzzle["turn"]:
            move = engine.ask("analyse", record=record, bot=bot, seed=seed + len(moves))["best"]
        moves.append(move)
        record = engine.ask("play", record=record, move=move)["record"]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--puzzles", type=int, default=40, help="for each game and rating")
    count = parser.parse_args().puzzles
    print(f"| game | mean rating | {' | '.join(f'`{bot}`' for bot in BOTS)} |")
    print("| --- " * (2 + len(BOTS)) + "|")
    with Engine() as engine:
        for game in "durak", "doudizhu":
            for rating in RATINGS:
                dealt = [
                    engine.ask("puzzle", game=game, seed=i, rating=rating) for i in range(count)
                ]
                shares = [
                    statistics.mean(solves(engine, one, bot, i) for i, one in enumerate(dealt))
                    for bot in BOTS
                ]
                mean = statistics.mean(one["rating"] for one in dealt)
                cells = " | ".join(f"{share:.0%}" for share in shares)
                print(f"| {game} | {mean:,.0f} | {cells} |", flush=True)


if __name__ == "__main__":
    main()
