"""Duplicate matches, in which a Python function may be a bot."""

import json
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from . import _native
from ._engine import Search, build, seed_or_fresh, whole
from ._game import Game

Function = Callable[[Game, list[str]], str]


@dataclass(frozen=True)
class Match:
    """Figures are the first bot's. A standard error is None after only one deal."""

    score: float  # from 0 to 1
    error: float | None
    points: float
    points_error: float | None
    relative: float  # 0.5 between equals, also where more than half of the players win
    relative_error: float | None
    by_seat: list[float]
    deals: int
    games: int
    ms_per_move: list[float]  # this and the next two are by bot
    bots: list[str]  # with every setting spelled out
    nets: list[str | None]  # their hashes
    game: str
    seed: int
    version: str


def _choose(function: Function, record: str) -> str:
    view = Game._of(record)
    move = function(view, view.moves)
    if not isinstance(move, str):
        raise TypeError(f"a bot must return a move as a string, not {move!r}")
    return move


def arena(
    game: str,
    first: str | Function,
    second: str | Function,
    *,
    deals: int = 100,
    seed: int | None = None,
    threads: int | None = None,
) -> Match:
    """Plays each deal once from each side, or with the first bot in each seat.

    A bot is a spec, or a function from its seat's view and the legal moves to one of them. A
    function runs on the calling thread, and what it raises ends the match and is raised here.
    `threads` deals are played at once: by default one if there is a function, else every core.
    """
    bots = (first, second)
    deals, seed = whole("deals", deals, 1, _native.MAX_DEALS), seed_or_fresh(seed)
    if threads is None:
        threads = 1 if any(map(callable, bots)) else 0
    else:
        threads = whole("threads", threads, 1, _native.MAX_THREADS)
    running = Search()

    def relay(function: Function, record: str) -> str | None:
        return running.on_caller(partial(_choose, function, record))

    relayed = tuple(partial(relay, bot) if callable(bot) else bot for bot in bots)
    reply = json.loads(
        running.run(partial(_native.arena, game, relayed, deals, seed, threads, running.stop))
    )
    names = [
        getattr(bot, "__name__", type(bot).__name__) if callable(bot) else spec
        for bot, spec in zip(bots, reply["bots"], strict=True)
    ]
    return build(Match, reply, bots=names, seed=seed)
