"""Dou Dizhu positions of RLCard and DouZero, as the mover's view.

Both hand an agent more than it may see; only the mover's hand, the kitty and the moves are read.
bench/peers.py links to this file and is used without the package, so it imports nothing of it.
"""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any, Self

RANKS = dict(zip([*range(3, 15), 17, 20, 30], "3456789TJQKA2BR", strict=True))
SEATS = 3
DEALT = (20, 17, 17)
KITTY = 3


def spell(cards: Iterable[int]) -> str:
    """DouZero's cards as a move."""
    return "".join(RANKS[card] for card in sorted(cards)) or "pass"


@dataclass(frozen=True)
class Position:
    hand: str  # the mover's, now
    kitty: str  # both peers strike a card off once the landlord has played one of its rank
    moves: list[str]  # from the landlord's first
    kickers: str = "any"  # the option; DouZero allows some moves that are not standard

    @classmethod
    def of_rlcard(cls, seen: Mapping[str, Any]) -> Self:
        """From a state's `raw_obs`."""
        return cls(seen["current_hand"], seen["seen_cards"], [move for _, move in seen["trace"]])

    @classmethod
    def of_douzero(cls, infoset: Any) -> Self:
        kitty = "".join(RANKS[card] for card in infoset.three_landlord_cards)
        moves = [spell(cards) for cards in infoset.card_play_action_seq]
        return cls(spell(infoset.player_hand_cards), kitty, moves)

    def rules(self) -> str:
        return f"game: doudizhu:bidding=off,spring=off,kickers={self.kickers}; landlord: 1"

    def played(self, seat: int) -> str:
        return "".join(move for move in self.moves[seat::SEATS] if move != "pass")

    def hands(self, own: str, sizes: Iterable[int]) -> str:
        mover = len(self.moves) % SEATS
        shown = (own if seat == mover else f"?{size}" for seat, size in enumerate(sizes))
        return "; ".join(f"hand{seat}: {cards}" for seat, cards in enumerate(shown, 1))

    def record(self, kitty: str | None = None) -> str:
        """The game from its start. `kitty` is the whole of it, if the caller knows it."""
        if kitty is None:
            # Of a rank that is still listed, each card that the landlord played was struck off.
            kitty = self.kitty + "".join(card for card in self.played(0) if card in self.kitty)
        hands = self.hands(self.hand + self.played(len(self.moves) % SEATS), DEALT)
        moves = ", ".join(self.moves)
        return f"{self.rules()}; kitty: {kitty.ljust(KITTY, '?')}; {hands}; moves: {moves}"

    def record_without_past(self) -> str:
        """The position alone, for when the peer's rules allowed a move that Kibitz's do not."""
        played = [self.played(seat) for seat in range(SEATS)]
        sizes = (dealt - len(cards) for dealt, cards in zip(DEALT, played, strict=True))
        gone = Counter("".join(played))
        turn = len(self.moves) % SEATS + 1
        record = f"{self.rules()}; {self.hands(self.hand, sizes)}; turn: {turn}"
        for ply in reversed(range(len(self.moves))[-2:]):
            if self.moves[ply] != "pass":
                record += f"; table: {self.moves[ply]}; owner: {ply % SEATS + 1}"
                gone -= Counter(self.moves[ply])
                break
        return f"{record}; discard: {''.join(gone.elements())}"


def best_allowed(ranked: Iterable[str], allowed: list[str]) -> str:
    """The first of Kibitz's moves that the peer allows; failing that, a pass or any move."""
    return next(move for move in [*ranked, "pass", allowed[0]] if move in allowed)
