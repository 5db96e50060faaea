"""Saved games as NumPy arrays, for learning from them. They are read as they are needed."""

import os
import warnings
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from . import _native
from ._engine import InputError, whole
from ._game import Game
from ._record_files import Source, texts_in

try:
    import numpy as np
    from numpy.typing import NDArray
except ModuleNotFoundError as error:
    error.add_note("kibitz.dataset needs NumPy: pip install numpy")
    raise

__all__ = ["Samples", "read"]

_MAX_ROWS = 65536


@dataclass(frozen=True, eq=False)
class Samples:
    """The moves of some whole games, a row for each. The fields are laid out as a Step's."""

    game: str  # the spec
    observations: NDArray[np.int8]  # [row, bit], for the seat that moved
    turns: NDArray[np.int8]  # that seat, from 1
    actions: NDArray[np.int32]  # the legal ones of every row, end to end
    offsets: NDArray[np.int32]  # row i has actions[offsets[i] : offsets[i + 1]]
    choices: NDArray[np.int32]  # the action that was taken
    scores: NDArray[np.float32]  # [row, seat - 1], at the game's end; NaN if it has none
    points: NDArray[np.float32]  # likewise
    records: NDArray[np.int64]  # which record the row is from, counted from 0
    hands: NDArray[np.int8] | None  # [row, seat - 1, bit], on request


class _Reader:
    """Gathers the rows of one game's records: that which is asked for, or else the first one's."""

    def __init__(self, game: str | None, hands: bool) -> None:
        self.rows = self.records = 0
        self.other_game: str | None = None
        self._hands, self._asked = hands, game is not None
        self._native: object = None
        if game is not None:
            self._open(game)

    def _open(self, game: str) -> None:
        self.game, self._seats = _native.describe(game)
        self._native = _native.reader(game, self._hands)

    def add(self, text: str, number: int) -> None:
        """For a move with no action it raises too, but keeps the record's other rows."""
        if self._native is None:
            self._open(_native.read(None, text, number)[0])
        game, unencoded, self.rows = _native.read(self._native, text, number)
        if game == self.game:
            self.records += 1
        elif self._asked:
            self.other_game = game
        else:
            raise InputError(f"this is {game}, after {self.game}: choose one with game=")
        if unencoded:
            raise InputError(unencoded)

    def take(self) -> Samples:
        rows, self.rows = self.rows, 0
        seen, turns, actions, ends, choices, scores, points, numbers, hands = _native.take(
            self._native
        )
        return Samples(
            self.game,
            np.frombuffer(seen, np.int8).reshape(rows, -1),
            np.frombuffer(turns, np.int8),
            np.frombuffer(actions, np.int32),
            np.insert(np.frombuffer(ends, np.int32), 0, 0),
            np.frombuffer(choices, np.int32),
            np.frombuffer(scores, np.float32).reshape(rows, -1),
            np.frombuffer(points, np.float32).reshape(rows, -1),
            np.frombuffer(numbers, np.int64),
            np.frombuffer(hands, np.int8).reshape(rows, self._seats, -1) if self._hands else None,
        )


def read(
    source: Source | Iterable[Source],
    *,
    game: str | None = None,
    rows: int = 4096,
    hands: bool = False,
    strict: bool = True,
) -> Iterator[Samples]:
    """The moves in a file or a folder of records, in a Game, or in any number of those.

    Each part ends with the game that brings it to `rows`. With `game`, the records of other games
    and options are passed over. A wrong record, or a move that has no action, raises InputError;
    with strict=False it is left out with a warning.
    """
    sources = [source] if isinstance(source, str | os.PathLike | Game) else source
    return _parts(sources, _Reader(game, hands), whole("rows", rows, 1, _MAX_ROWS), strict)


def _parts(
    sources: Iterable[Source], reader: _Reader, rows: int, strict: bool
) -> Iterator[Samples]:
    for number, (place, text) in enumerate(texts_in(sources)):
        try:
            if isinstance(text, InputError):
                raise text
            reader.add(text, number)
        except InputError as error:
            if strict:
                raise InputError(f"{place}: {error} (strict=False leaves it out)") from None
            # Unlike `warn`, this keeps no list of all that it has said.
            warnings.warn_explicit(f"{place}: {error}", UserWarning, __file__, 0, __name__)
        if reader.rows >= rows:
            yield reader.take()
    if reader.rows:
        yield reader.take()
    if reader.other_game and not reader.records:
        raise InputError(f"no record is of {reader.game}; the last is of {reader.other_game}")
    if not reader.records:
        raise InputError("there is no record to read")
