"""A Durak bot that knows only its own cards, at a table where anyone throws in at any moment.

Try it: python3 examples/free_order.py build/kibitz [SEED]
"""

import json
import random
import subprocess
import sys
from typing import Any

GAME = "durak:players=4,teams=on,transfer=on,order=free"
SEATS = (1, 2, 3, 4)
OWN_SEAT = 3


class Engine:
    """Talks to `kibitz engine`."""

    def __init__(self, process: subprocess.Popen[str]) -> None:
        assert process.stdin and process.stdout
        self.requests, self.replies = process.stdin, process.stdout

    def ask(self, do: str, **fields: object) -> dict[str, Any]:
        print(json.dumps({"do": do, **fields}), file=self.requests, flush=True)
        reply: dict[str, Any] = json.loads(self.replies.readline())
        if "error" in reply:
            raise ValueError(reply["error"])
        return reply


class Bot:
    """The part to copy. It is told only what a player in its seat would see."""

    def __init__(self, engine: Engine, hand: list[str], trump_card: str, leader: int) -> None:
        self.engine = engine
        hands = [f"hand{seat}: {' '.join(hand) if seat == OWN_SEAT else '?6'}" for seat in SEATS]
        deck = f"deck: ?{36 - 6 * len(SEATS) - 1} {trump_card}"
        self.record = "\n".join([f"game: {GAME}", *hands, deck, f"turn: {leader}"])

    def saw(self, seat: int, move: str) -> None:
        """Any seat has moved, this one included."""
        self.record = self.engine.ask("play", record=self.record, seat=seat, move=move)["record"]

    def drew(self, cards: list[str]) -> None:
        self.saw(OWN_SEAT, f"draw{OWN_SEAT} {' '.join(cards)}")

    def decide(self, seed: int) -> str:
        """A move, or "wait". It may be asked at any moment."""
        advice = self.engine.ask("analyse", record=self.record, seat=OWN_SEAT, bot="net", seed=seed)
        return str(advice["best"])


def play(engine: Engine, seed: int) -> None:
    """Stands for the app: it holds the true game, and its other players act at random moments."""
    rng = random.Random(seed)
    record = engine.ask("new", game=GAME, seed=seed)["record"]
    table = engine.ask("state", record=record, seat=OWN_SEAT)
    bot = Bot(engine, table["hand"], table["trump_card"], table["turn"])
    while table["turn"]:
        seat = rng.choice(table["actors"])
        if seat == OWN_SEAT:
            move = bot.decide(rng.getrandbits(32))
        else:
            move = rng.choice(engine.ask("moves", record=record, seat=seat)["moves"] or ["wait"])
        if move == "wait":
            continue
        print(f"seat {seat}: {move}")
        seen = {*table["hand"], *(card for pair in table["table"] for card in pair.values())}
        record = engine.ask("play", record=record, seat=seat, move=move)["record"]
        table = engine.ask("state", record=record, seat=OWN_SEAT, recent=1)
        seen.update(table["history"][0]["cards"])
        bot.saw(seat, move)
        if drawn := [card for card in table["hand"] if card not in seen]:
            bot.drew(drawn)
    print("scores:", table["scores"])
    print("as the bot has them:", engine.ask("moves", record=bot.record)["scores"])


def main() -> None:
    command, pipe = [sys.argv[1] if sys.argv[1:] else "kibitz", "engine"], subprocess.PIPE
    with subprocess.Popen(command, stdin=pipe, stdout=pipe, encoding="utf-8") as process:
        play(Engine(process), int(sys.argv[2]) if sys.argv[2:] else 1)


if __name__ == "__main__":
    main()
