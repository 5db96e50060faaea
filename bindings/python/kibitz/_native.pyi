"""The C module. Each object that it makes serves one thread at a time; stop[0] ends a search."""

from collections.abc import Callable

VERSION: str
MAX_DEALS: int
MAX_RECORD_BYTES: int
MAX_SEATS: int
MAX_THREADS: int

def responder() -> object: ...
def respond(responder: object, request: str, stop: bytearray, /) -> str: ...
def arena(
    game: str,
    bots: tuple[str | Callable[[str], str | None], ...],  # a function gets a view's record
    deals: int,
    seed: int,
    threads: int,  # 0 for every core
    stop: bytearray,
    /,
) -> str: ...

# Seat 0 is the mover. Gives the observation, and each legal move's action or -1.
def encode(record: str, seat: int, /) -> tuple[bytearray, bytearray]: ...
def action_features(game: str, /) -> tuple[bytearray, int]: ...
def hands(record: str, /) -> tuple[bytearray, int]: ...  # and the seats
def describe(game: str, /) -> tuple[str, int]: ...  # the shortest spec, and the seats
def check_start(game: str, record: str, /) -> None: ...

# `places` has a spec or None for each of MAX_SEATS seats, and then for the teacher.
def batch(
    game: str,
    size: int,
    seed: int,
    places: tuple[str | None, ...],
    records: tuple[str, ...],
    threads: int,
    /,
) -> object: ...

# Gives the arrays with a row for each game, the actions, their offsets, the advice and the values.
def step(
    batch: object, actions: bytes | None, hands: bool, teach: bool, stop: bytearray, /
) -> tuple[list[bytearray], bytearray, bytearray, bytearray, bytearray]: ...
def record_of(batch: object, index: int, /) -> tuple[int, str]: ...  # and first the deals so far
def restore(batch: object, index: int, deals: int, record: str, /) -> None: ...
def table(game: str, places: tuple[str | None, ...], /) -> object: ...

# Gives the record once the bots have moved, and the teacher's action (or -1), actions and values.
def play_on(
    table: object, record: str, seed: int, stop: bytearray, /
) -> tuple[str, int, bytearray, bytearray]: ...
def reader(game: str, hands: bool, /) -> object: ...

# Adds the rows of a record of the reader's game. Gives the record's spec, a message on its first
# move with no action, if any, and the rows that wait.
def read(reader: object | None, record: str, number: int, /) -> tuple[str, str, int]: ...
def take(reader: object, /) -> list[bytearray]: ...
