"""Measures hints: the share of those with a real choice that have a reason, in games that follow
the hints, and how well the counter's chances fit the deals. Exits with 1 if a target is missed."""

import argparse
import random
import sys
from collections.abc import Iterator
from dataclasses import dataclass, field

from engine import Engine, Reply
from games import deals

GAMES = [
    "durak",
    "durak:transfer=on,show=on",
    "durak:players=3,order=free",
    "durak:players=4,teams=on",
    "durak:cards=24,simple=on",
    "doudizhu",
    "doudizhu:bidding=rob,double=super,show=on,shuffle=clumped",
    "doudizhu:wild=on",
    "doudizhu:duel=on",
]
LEAST_EXPLAINED = 0.9
BANDS = 5  # of chance, in which forecasts are held against what was so


@dataclass
class Tally:
    hints: int = 0
    explained: int = 0
    forecasts: list[tuple[float, bool]] = field(default_factory=list)


def hints_of(engine: Engine, record: str, ask: Reply) -> Iterator[tuple[str, Reply]]:
    """Each position at which the mover has a choice, and the hint that he gets and follows."""
    while (position := engine.ask("moves", record=record))["turn"]:
        move = position["moves"][0]
        if len(position["moves"]) > 1:
            view = engine.ask("view", record=record, seat=position["turn"])["record"]
            hint = engine.ask("hint", record=view, **ask)
            yield record, hint
            move = hint["move"]
        record = engine.ask("play", record=record, move=move)["record"]


def forecast(engine: Engine, record: str, hint: Reply) -> Iterator[tuple[float, bool]]:
    """The chance that the hinted move can be beaten, and whether it can with all cards open."""
    beaten = hint["counter"]["beaten"].get(hint["move"])
    if beaten and 0 < beaten["chance"] < 1:
        game = engine.ask("state", record=record)["game"]
        if game.startswith("doudizhu") and "show=on" in game:
            return  # which open=on excludes
        opened = record.replace(game, f"{game}{',' if ':' in game else ':'}open=on", 1)
        truth = engine.ask("hint", record=opened, bot="random")["counter"]["beaten"]
        yield beaten["chance"], truth[hint["move"]]["chance"] == 1


def measure(engine: Engine, game: str, flags: argparse.Namespace) -> Tally:
    tally = Tally()
    ask = {"bot": flags.bot, "seed": flags.seed, "lang": flags.lang}
    for dealt in deals(engine, game, flags.games, random.Random(flags.seed)):
        for record, hint in hints_of(engine, dealt, ask):
            tally.hints += 1
            tally.explained += hint["reason"] is not None
            tally.forecasts += forecast(engine, record, hint)
            if flags.list:
                print(game, repr(record), hint["move"], hint["reason"], hint["tradeoff"], sep="\t")
    return tally


def print_calibration(forecasts: list[tuple[float, bool]]) -> None:
    print("\n| chance of being beaten | hints | mean chance | could be beaten |")
    print("| --- | --- | --- | --- |")
    for band in range(BANDS):
        within = [it for it in forecasts if int(it[0] * BANDS) == band]
        if within:
            said, found = (sum(column) / len(within) for column in zip(*within, strict=True))
            span = f"{band / BANDS:.0%} to {(band + 1) / BANDS:.0%}"
            print(f"| {span} | {len(within)} | {said:.0%} | {found:.0%} |")


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("specs", nargs="*", default=GAMES, help="the games to measure")
    parser.add_argument("--games", type=int, default=20, help="of each")
    parser.add_argument("--bot", default="expert:iterations=100")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--lang", default="en")
    parser.add_argument("--list", action="store_true", help="print every hint, to read them")
    flags = parser.parse_args()
    with Engine() as engine:
        tallies = {game: measure(engine, game, flags) for game in flags.specs}
    print("| game | hints | with a reason |\n| --- | --- | --- |")
    for game, tally in tallies.items():
        print(f"| `{game}` | {tally.hints} | {tally.explained / tally.hints:.1%} |")
    print_calibration([it for tally in tallies.values() for it in tally.forecasts])
    return int(any(it.explained < LEAST_EXPLAINED * it.hints for it in tallies.values()))


if __name__ == "__main__":
    sys.exit(main())
