"""The card games as NumPy arrays, for learning. docs/researchers/encodings.md has the layout."""

import threading
from dataclasses import dataclass

from . import _native
from ._engine import InputError, ask, seed_or_fresh, whole
from ._game import Game, text_of

try:
    import numpy as np
    from numpy.typing import ArrayLike, NDArray
except ModuleNotFoundError as error:
    error.add_note("kibitz.env needs NumPy: pip install numpy")
    raise

__all__ = ["VERSION", "Batch", "Step", "action_features", "encode", "legal_moves"]

VERSION = 1  # of the observations and the actions
_MAX_SIZE = 65536
_MAX_SEATS = 6


def encode(
    record: str | Game, seat: int | None = None
) -> tuple[NDArray[np.int8], NDArray[np.int32]]:
    """A seat's observation and legal actions; by default, those of the seat to move.

    The actions are in the order of Game.moves, and there are none out of turn. Some moves under
    kickers=any and wild=on have no action; legal_moves pairs the rest with theirs.
    """
    number = 0 if seat is None else whole("seat", seat, 1, _MAX_SEATS)
    observation, numbers = _native.encode(text_of(record), number)
    actions = np.frombuffer(numbers, np.int32)
    return np.frombuffer(observation, np.int8), actions[actions >= 0]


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
    seeds: NDArray[np.uint64]  # Game(spec, seed=...) deals the same cards; not for players


class Batch:
    """`size` games that each make a move in one call. A game that ends is dealt again at once."""

    def __init__(self, game: str, size: int, *, seed: int | None = None) -> None:
        self._size = whole("size", size, 1, _MAX_SIZE)
        self._games = _native.batch(game, self._size, seed_or_fresh(seed))
        self._lock = threading.Lock()
        self._advance()  # lists the legal actions, which a step checks against

    def observe(self) -> Step:
        """Where the games stand, without a move; `done` is all false."""
        return self._advance()

    def step(self, actions: ArrayLike) -> Step:
        """Takes an action in each game. If any is illegal, raises InputError and takes none."""
        chosen = np.asarray(actions)
        if chosen.shape != (self._size,) or chosen.dtype.kind not in "iu":
            raise InputError(
                f"a step takes {self._size} integers, one for each game, "
                f"not {chosen.dtype} of shape {chosen.shape}"
            )
        return self._advance(chosen.astype(np.int64, copy=False).tobytes())

    def _advance(self, *chosen: bytes) -> Step:
        with self._lock:
            rows, actions, offsets = _native.step(self._games, *chosen)
        observations, turns, done, scores, points, seeds = rows
        return Step(
            np.frombuffer(observations, np.int8).reshape(self._size, -1),
            np.frombuffer(turns, np.int8),
            np.frombuffer(actions, np.int32),
            np.frombuffer(offsets, np.int32),
            np.frombuffer(done, np.bool_),
            np.frombuffer(scores, np.float32).reshape(self._size, -1),
            np.frombuffer(points, np.float32).reshape(self._size, -1),
            np.frombuffer(seeds, np.uint64),
        )
