"""Advice, exact values and reviews. Their fields are those of the engine protocol's replies."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, Literal

from ._engine import build, search, seed_or_fresh
from ._game import Game, text_of

Language = Literal["en", "ru", "zh"]
Value = Literal["win", "draw", "loss", "unknown"]


@dataclass(frozen=True)
class RankedMove:
    """A figure is None where the bot has none."""

    move: str
    win: float | None  # the expected score, from 0 to 1
    error: float | None  # its standard error
    visits: int | None
    value: Value | None  # if that is proved
    estimate: bool  # `win` has no error to go by
    points: float | None = None  # the expected stakes


@dataclass(frozen=True)
class Analysis:
    best: str
    moves: list[RankedMove]  # best first
    reason: str | None
    turn: int
    iterations: int | None
    seconds: float
    cards: list[dict[str, float] | None] | None  # by seat, the chance of holding each card
    position: str  # the mover's view of the record as it was read
    seat: int | None = None  # who is advised; out of turn, `best` may be "wait"
    tradeoff: str | None = None  # why `best` may have a lower win chance than another move
    counter: dict[str, Any] | None = None  # the card counter, if it was asked for


def analyse(
    record: str | Game,
    bot: str = "expert",
    *,
    seat: int | None = None,
    legal: Iterable[str] | None = None,
    counter: bool = False,
    seed: int | None = None,
    lang: Language = "en",
) -> Analysis:
    """A bot's advice to `seat`, or the seat to move, from its view; among `legal` if given."""
    if isinstance(legal, str):
        raise TypeError("legal is a list of moves, not one string")
    reply = search(
        "analyse",
        record=text_of(record),
        bot=bot,
        seat=seat,
        legal=None if legal is None else list(legal),
        counter=counter,
        seed=str(seed_or_fresh(seed)),
        lang=lang,
    )
    return build(Analysis, reply, moves=[build(RankedMove, move) for move in reply["moves"]])


@dataclass(frozen=True)
class SolvedMove:
    move: str
    value: Value


@dataclass(frozen=True)
class Solution:
    value: Value  # for the side to move
    moves: list[SolvedMove]  # best first
    line: list[str]  # best play to the end
    turn: int
    nodes: int
    seconds: float
    position: str  # the record as it was read


def solve(record: str | Game, *, ms: int | None = None, memory: int | None = None) -> Solution:
    """Exact values with all cards open. After `ms` it gives up; `memory` is a cap in MiB."""
    reply = search("solve", record=text_of(record), ms=ms, memory=memory)
    return build(Solution, reply, moves=[build(SolvedMove, move) for move in reply["moves"]])


@dataclass(frozen=True)
class Remark:
    kind: str
    certain: bool  # it holds wherever the hidden cards lie
    text: str
    share: float | None  # of the trial games, after the move played
    better_share: float | None  # and after the best


@dataclass(frozen=True)
class Shown:
    record: str  # a typical deal that fits the seat's view, before the move
    line: list[str]  # from the move played on
    seats: list[int]  # who makes each move
    better: list[str]  # from the best move on
    better_seats: list[int]
    share: float  # of the trial games that go like `line`
    deals: int
    exact: bool  # no other deal fits


@dataclass(frozen=True)
class Choice:
    ply: int  # among the moves of all seats, from 1
    move: str
    best: str
    win: float | None  # after `best`
    loss: float  # of win chance
    error: float | None
    mark: Literal["inaccuracy", "mistake", "blunder"] | None
    value: Value | None  # if that is proved of `best`
    line: list[str] | None
    reason: str | None  # for `best`
    fault: str | None  # against a marked move
    points: float | None = None  # expected after `best`, in a game with stakes
    points_loss: float | None = None
    # The rest explain a marked move.
    costs: Literal["win", "points"] | None = None
    kind: str | None = None  # of mistake
    kind_name: str | None = None
    why: list[Remark] | None = None
    shown: Shown | None = None


@dataclass(frozen=True)
class KindCount:
    kind: str
    name: str
    count: int


@dataclass(frozen=True)
class Luck:
    """In expected score. The first four add up to `result`."""

    par: float
    deal: float
    play: float
    rest: float
    result: float


@dataclass(frozen=True)
class Summary:
    choices: int
    best: int
    inaccuracies: int
    mistakes: int
    blunders: int
    mean_loss: float | None
    skipped: int  # moves that could not be judged
    hurried: bool  # time ran out
    accuracy: float | None = None  # from 0 to 1
    kinds: list[KindCount] | None = None  # of mistake, the most frequent first
    luck: Luck | None = None  # once the game is over


@dataclass(frozen=True)
class Review:
    seat: int
    moves: list[Choice]
    summary: Summary
    turning_point: int | None  # the ply of the marked choice that lost most
    earlier: list["EarlierPart"]  # of a followed game whose record started again, in order


@dataclass(frozen=True)
class EarlierPart:
    record: str  # whose moves the plies count
    moves: list[Choice]
    summary: Summary
    turning_point: int | None


def review(
    record: str | Game,
    seat: int | None = None,
    *,
    ms: int | None = None,
    seed: int | None = None,
    lang: Language = "en",
) -> Review:
    """Judges each choice of a seat. A record that shows just one hand needs no `seat`."""
    reply = search(
        "review", record=text_of(record), seat=seat, ms=ms, seed=str(seed_or_fresh(seed)), lang=lang
    )
    earlier = [build(EarlierPart, part, **_judged(part)) for part in reply["earlier"]]
    return build(Review, reply, **_judged(reply), earlier=earlier)


def _judged(part: dict[str, Any]) -> dict[str, Any]:
    summary = part["summary"]
    kinds = [build(KindCount, kind) for kind in summary["kinds"]]
    luck = summary["luck"] and build(Luck, summary["luck"])
    return {
        "moves": [_choice(move) for move in part["moves"]],
        "summary": build(Summary, summary, kinds=kinds, luck=luck),
    }


def _choice(move: dict[str, Any]) -> Choice:
    why = move["why"] and [build(Remark, remark) for remark in move["why"]]
    return build(Choice, move, why=why, shown=move["shown"] and build(Shown, move["shown"]))
