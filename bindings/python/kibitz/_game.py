"""A game to step through."""

import threading
from typing import Any, Self

from ._engine import ask, seed_or_fresh

_playing = threading.Lock()  # not in each game, so that games can be copied and pickled


class Game:
    """A game, or one seat's view of it. Seats count from 1, and lists by seat start with seat 1."""

    __slots__ = ("_record",)
    _record: str

    def __init__(self, game: str, *, seed: int | None = None, after: "Game | None" = None) -> None:
        """Deals a game from its spec, such as "durak:players=3". `after` is the game before it."""
        last = None if after is None else text_of(after)
        self._record = ask("new", game=game, seed=str(seed_or_fresh(seed)), after=last)["record"]

    @classmethod
    def from_record(cls, record: str) -> Self:
        """Goes on from the text of a record, which may hold `?`s."""
        ask("state", record=record, recent=0)  # refuses a wrong one now, not at its first use
        return cls._of(record)

    @classmethod
    def _of(cls, record: str) -> Self:
        game = cls.__new__(cls)
        game._record = record
        return game

    @property
    def record(self) -> str:
        """The whole game as text. Give a player only its `view`."""
        return self._record

    @property
    def turn(self) -> int | None:
        """The seat to move, or None when the game is over."""
        turn: int | None = public_state(self)["turn"]
        return turn

    @property
    def actors(self) -> list[int]:
        """The seats that may act now. Only durak:order=free has any besides `turn`."""
        actors: list[int] = public_state(self)["actors"]
        return actors

    @property
    def moves(self) -> list[str]:
        """The legal moves. Refuses in a view that does not show the mover's hand."""
        moves: list[str] = ask("moves", record=self._record)["moves"]
        return moves

    @property
    def scores(self) -> list[float] | None:
        """By seat, from 0 to 1, once the game is over."""
        return public_state(self).get("scores")

    @property
    def points(self) -> list[float] | None:
        """By seat, the stakes won, once the game is over."""
        return public_state(self).get("points")

    def moves_for(self, seat: int) -> list[str]:
        """A seat's legal moves, in turn or out of it; none if it may not act."""
        moves: list[str] = ask("moves", record=self._record, seat=seat)["moves"]
        return moves

    def play(self, move: str, seat: int | None = None) -> None:
        """Makes a move, by default for `turn`, or raises InputError and changes nothing."""
        with _playing:
            self._record = ask("play", record=self._record, move=move, seat=seat)["record"]

    def view(self, seat: int) -> Self:
        """A new game that holds only what the seat has seen."""
        return self._of(ask("view", record=self._record, seat=seat)["record"])

    def state(self, seat: int | None = None) -> dict[str, Any]:
        """What the seat, or a spectator, sees: the fields of the protocol's `state` reply."""
        return ask("state", record=self._record, seat=seat)

    def __repr__(self) -> str:
        return f"Game.from_record({self._record!r})"


def public_state(game: Game) -> dict[str, Any]:
    """A spectator's, without the history, which takes time to write."""
    return ask("state", record=game.record, recent=0)


def text_of(record: str | Game) -> str:
    if isinstance(record, Game):
        return record.record
    if not isinstance(record, str):
        raise TypeError(f"a record is its text or a Game, not {type(record).__name__}")
    return record
