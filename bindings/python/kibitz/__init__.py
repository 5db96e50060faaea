"""Kibitz plays, solves and explains Durak and Dou Dizhu.

kibitz.env (with NumPy) and kibitz.pettingzoo hold the environments for learning, and
kibitz.dataset turns saved games into arrays.
"""

from . import _native
from ._agent import Agent
from ._arena import Match, arena
from ._engine import Error, InputError
from ._game import Game
from ._search import (
    Analysis,
    Choice,
    EarlierPart,
    KindCount,
    Luck,
    RankedMove,
    Remark,
    Review,
    Shown,
    Solution,
    SolvedMove,
    Summary,
    analyse,
    review,
    solve,
)

__version__ = _native.VERSION
__all__ = [
    "Agent",
    "Analysis",
    "Choice",
    "EarlierPart",
    "Error",
    "Game",
    "InputError",
    "KindCount",
    "Luck",
    "Match",
    "RankedMove",
    "Remark",
    "Review",
    "Shown",
    "Solution",
    "SolvedMove",
    "Summary",
    "analyse",
    "arena",
    "review",
    "solve",
]
