"""A Dou Dizhu player for the evaluation loops of RLCard and DouZero."""

import random
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from typing import Any

from ._engine import InputError, ask, seed_or_fresh
from ._peers import Position, best_allowed, spell
from ._search import analyse


class Agent:
    """Plays any seat as `bot` does, from that seat's view alone. It remembers nothing of a game."""

    use_raw = True  # tells RLCard that actions are strings

    def __init__(self, bot: str = "expert", *, seed: int | None = None) -> None:
        self._bot = bot
        self._seeds = random.Random(seed_or_fresh(seed))

    def act(self, infoset: Any) -> list[int]:
        """For DouZero."""
        allowed: dict[str, list[int]] = {spell(cards): cards for cards in infoset.legal_actions}
        return allowed[self._choose(Position.of_douzero(infoset), list(allowed))]

    def step(self, state: Mapping[str, Any]) -> str:
        """For RLCard."""
        return self._choose(Position.of_rlcard(state["raw_obs"]), state["raw_legal_actions"])

    def eval_step(self, state: Mapping[str, Any]) -> tuple[str, dict[str, Any]]:
        """For RLCard."""
        return self.step(state), {}

    def _choose(self, position: Position, allowed: list[str]) -> str:
        if len(allowed) == 1:
            return allowed[0]
        # Under kickers=any a bot may count on a move that the peer will not allow.
        standard = replace(position, kickers="standard")
        records = (standard.record(), position.record(), position.record_without_past())
        record = next(filter(_is_readable, records), None)
        ranked = (
            analyse(record, self._bot, seed=self._seeds.getrandbits(64)).moves if record else []
        )
        return best_allowed((entry.move for entry in ranked), allowed)


def _is_readable(record: str) -> bool:
    """DouZero reads a few rare sets of cards in another way, and so allows other answers."""
    with suppress(InputError):
        return bool(ask("moves", record=record))
    return False
