"""The card games as NumPy arrays, for learning. docs/researchers/encodings.md has the layout."""

import os
import threading
from collections.abc import Iterable
from dataclasses import dataclass
from functools import partial
from typing import Any

from . import _native
from ._engine import InputError, Search, ask, seed_or_fresh, whole
from ._game import Game, text_of
from ._seating import Opponents, Places, places

try:
    import numpy as np
    from numpy.typing import ArrayLike, NDArray
except ModuleNotFoundError as error:
    error.add_note("kibitz.env needs NumPy: pip install numpy")
    raise

__all__ = ["VERSION", "Batch", "Step", "action_features", "encode", "encode_hands", "legal_moves"]

VERSION = 1  # of the observations and the actions
_MAX_SIZE = 65536
_DEFAULT_THREADS = 8  # at most, since each has its own copy of the bots


def encode(
    record: str | Game, seat: int | None = None
) -> tuple[NDArray[np.int8], NDArray[np.int32]]:
    """A seat's observation and legal actions; by default, those of the seat to move.

    The actions are in the order of Game.moves, and there are none out of turn. Some moves under
    kickers=any and wild=on have no action; legal_moves pairs the rest with theirs.
    """
    number = 0 if seat is None else whole("seat", seat, 1, _native.MAX_SEATS)
    observation, numbers = _native.encode(text_of(record), number)
    actions = np.frombuffer(numbers, np.int32)
    return np.frombuffer(observation, np.int8), actions[actions >= 0]


def encode_hands(record: str | Game) -> NDArray[np.int8]:
    """Every seat's hand, as [seat - 1, bit]: for a critic, and not for players."""
    bits, seats = _native.hands(text_of(record))
    return np.frombuffer(bits, np.int8).reshape(seats, -1)


def legal_moves(record: str | Game) -> dict[int, str]:
    """The move that each legal action of the seat to move makes, in the order of `encode`."""
    text = text_of(record)
    actions = np.frombuffer(_native.encode(text, 0)[1], np.int32).tolist()
    pairs = zip(actions, ask("moves", record=text)["moves"], strict=True)
    return {action: move for action, move in pairs if action >= 0}


def action_features(game: str) -> NDArray[np.int8]:
    """A row for each of the game's actions, which says what it plays."""
    table, width = _native.action_features(game)
    return np.frombuffer(table, np.int8).reshape(-1, width)


@dataclass(frozen=True, eq=False)
class Step:
    """Where each game of a batch stands. Later steps leave these arrays alone."""

    observations: NDArray[np.int8]  # [game, bit], for the seat to move
    turns: NDArray[np.int8]  # that seat, from 1
    actions: NDArray[np.int32]  # the legal ones of every game, end to end
    offsets: NDArray[np.int32]  # game i has actions[offsets[i] : offsets[i + 1]]
    done: NDArray[np.bool_]  # the move ended a game; the rest of the row is of a new deal
    scores: NDArray[np.float32]  # [game, seat - 1], of the game that ended; otherwise 0
    points: NDArray[np.float32]  # likewise
    seeds: NDArray[np.uint64]  # for Game(spec, seed=...), or an index of `records`; not for players
    hands: NDArray[np.int8] | None = None  # [game, seat - 1, bit], on request; not for players
    advice: NDArray[np.int32] | None = None  # the teacher's action in each game
    values: NDArray[np.float32] | None = None  # its expected score for each of `actions`, or NaN


@dataclass(frozen=True)
class _Plan:
    """All that a batch is made from."""

    game: str
    size: int
    seed: int
    places: Places
    records: tuple[str, ...]
    hands: bool
    threads: int | None

    def open(self) -> object:
        threads = self.threads or min(len(os.sched_getaffinity(0)), _DEFAULT_THREADS)
        threads = min(threads, self.size)
        return _native.batch(self.game, self.size, self.seed, self.places, self.records, threads)


def _texts_of(records: Iterable[str | Game] | None) -> tuple[str, ...]:
    if records is None:
        return ()
    texts = tuple(map(text_of, [records] if isinstance(records, str | Game) else records))
    if not texts:
        raise InputError("records is empty: give None for new deals")
    return texts


class Batch:
    """`size` games that each make a move in one call. A game that ends is dealt again at once."""

    def __init__(
        self,
        game: str,
        size: int,
        *,
        seed: int | None = None,
        opponents: Opponents = None,
        teacher: str | None = None,
        hands: bool = False,
        records: Iterable[str | Game] | None = None,
        threads: int | None = None,
    ) -> None:
        """`opponents` is a bot for every seat but the first, or a dict of bots by seat.

        `teacher` is a bot that advises on each of the learner's turns, and `hands` asks for every
        hand. Games start from `records` in turn, if there are any. The bots run on `threads`
        threads, whose number changes no result.
        """
        plan = _Plan(
            game,
            whole("size", size, 1, _MAX_SIZE),
            seed_or_fresh(seed),
            places(game, opponents, teacher),
            _texts_of(records),
            hands,
            None if threads is None else whole("threads", threads, 1, _native.MAX_THREADS),
        )
        self.__setstate__((plan, []))

    def __getstate__(self) -> tuple[_Plan, list[tuple[int, str]]]:
        with self._lock:
            return self._plan, [_native.record_of(self._games, i) for i in range(self._plan.size)]

    def __setstate__(self, state: tuple[_Plan, list[tuple[int, str]]]) -> None:
        self._plan, games = state
        self._games = self._plan.open()
        self._lock = threading.Lock()
        for index, (deals, record) in enumerate(games):
            _native.restore(self._games, index, deals, record)
        self._advance(None, teach=False)  # lists the legal actions, which a step checks against

    def game(self, index: int) -> Game:
        """A copy of one game as it stands, with every hand."""
        with self._lock:
            return Game._of(_native.record_of(self._games, index)[1])

    def observe(self) -> Step:
        """Where the games stand, without a move. It finishes a step that Ctrl-C has stopped."""
        return self._step_of(*self._advance(None))

    def step(self, actions: ArrayLike) -> Step:
        """Takes an action in each game. If any is illegal, raises InputError and takes none."""
        chosen, size = np.asarray(actions), self._plan.size
        if chosen.shape != (size,) or chosen.dtype.kind not in "iu":
            raise InputError(
                f"a step takes {size} integers, one for each game, "
                f"not {chosen.dtype} of shape {chosen.shape}"
            )
        return self._step_of(*self._advance(chosen.astype(np.int64, copy=False).tobytes()))

    def _advance(self, chosen: bytes | None, teach: bool = True) -> tuple[Any, ...]:
        step = partial(_native.step, self._games, chosen, self._plan.hands, teach)
        with self._lock:
            if not any(self._plan.places):
                return step(bytearray(1))
            running = Search()
            return running.run(partial(step, running.stop))

    def _step_of(self, rows: list[bytearray], *lists: bytearray) -> Step:
        observations, turns, done, scores, points, seeds, hands = rows
        actions, offsets, advice, values = lists
        size = self._plan.size
        by_seat = np.frombuffer(scores, np.float32).reshape(size, -1)
        return Step(
            np.frombuffer(observations, np.int8).reshape(size, -1),
            np.frombuffer(turns, np.int8),
            np.frombuffer(actions, np.int32),
            np.frombuffer(offsets, np.int32),
            np.frombuffer(done, np.bool_),
            by_seat,
            np.frombuffer(points, np.float32).reshape(size, -1),
            np.frombuffer(seeds, np.uint64),
            np.frombuffer(hands, np.int8).reshape(*by_seat.shape, -1) if hands else None,
            np.frombuffer(advice, np.int32) if advice else None,
            np.frombuffer(values, np.float32) if advice else None,
        )
