"""The C module. A responder or a batch serves one thread at a time; stop[0] ends a search."""

from collections.abc import Callable

VERSION: str
MAX_DEALS: int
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
def batch(game: str, size: int, seed: int, /) -> object: ...
def step(
    batch: object, actions: bytes = ..., /
) -> tuple[list[bytearray], bytearray, bytearray]: ...
