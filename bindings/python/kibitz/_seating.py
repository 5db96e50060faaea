"""Which bots sit at a learner's table."""

from collections.abc import Mapping

from . import _native
from ._engine import InputError, whole

Opponents = str | Mapping[int, str] | None
Places = tuple[str | None, ...]  # a spec for each seat that a game may have, then the teacher's


def places(game: str, opponents: Opponents, teacher: str | None) -> Places:
    """One spec stands for every seat but the first."""
    _, seats = _native.describe(game)
    if isinstance(opponents, str):
        opponents = dict.fromkeys(range(2, seats + 1), opponents)
    if not isinstance(opponents, Mapping | None):
        raise TypeError(f'opponents are a spec, or a dict such as {{2: "net"}}, not {opponents!r}')
    bots = {
        whole("an opponent's seat", seat, 1, seats): bot for seat, bot in (opponents or {}).items()
    }
    for bot in (*bots.values(), teacher):
        if not isinstance(bot, str | None):
            raise TypeError(f'a bot is named by a spec such as "net", not {bot!r}')
    if sum(bot is not None for bot in bots.values()) == seats:
        raise InputError("opponents take every seat: leave one for the learner")
    return (*(bots.get(seat + 1) for seat in range(_native.MAX_SEATS)), teacher)
