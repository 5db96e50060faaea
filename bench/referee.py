"""Dou Dizhu against another program's agents, refereed by the `douzero` package's environment.

This is the published protocol: no bidding, no spring, and each deal played from both sides.
"""

import pickle
import random
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from typing import Any

from douzero.env import game

from engine import Engine, KibitzError
from games import mean_and_error
from peers import Position, best_allowed, spell

ROLES = ("landlord", "landlord_down", "landlord_up")  # seats 1, 2 and 3
PACK = [*(card for card in [*range(3, 15), 17] for _ in range(4)), 20, 30]

Cards = list[int]
Opponent = Callable[[str], Any]  # gives the agent for a role


def quick_copy(value: Any) -> Any:
    return pickle.loads(pickle.dumps(value))


# The same deep copy that the referee makes at every move, at a tenth of the cost.
game.deepcopy = quick_copy


@dataclass
class Player:
    """Asks Kibitz for the move of any seat, telling it only what that seat has seen."""

    engine: Engine
    bot: str
    seeds: random.Random
    kitty: str = ""
    disputes: int = 0
    seconds: list[float] = field(default_factory=list)

    def act(self, infoset: Any) -> Cards:
        allowed: dict[str, Cards] = {spell(cards): cards for cards in infoset.legal_actions}
        ranked = []
        if len(allowed) > 1:
            # Under kickers=any a bot may count on a move that the referee will not allow.
            position = Position.of_douzero(infoset)
            standard = replace(position, kickers="standard")
            ranked = self.rank(standard.record(self.kitty)) or self.rank(
                position.record(self.kitty)
            )
            self.disputes += not ranked or ranked[0] not in allowed
        return allowed[best_allowed(ranked, list(allowed))]

    def rank(self, record: str) -> list[str]:
        """Nothing if the referee has allowed a move that Kibitz reads in another way."""
        try:
            seed = self.seeds.getrandbits(32)
            reply = self.engine.ask("analyse", record=record, bot=self.bot, seed=seed)
        except KibitzError as error:
            if ", move " not in str(error):
                raise
            return []
        self.seconds.append(reply["seconds"])
        return [entry["move"] for entry in reply["moves"]]


@dataclass
class Result:
    """Means over the deals, each with its standard error."""

    wp: tuple[float, float]
    adp: tuple[float, float]
    disputes: int  # turns at which the referee and Kibitz read the rules differently
    seconds: float  # the bot's, for a choice


def play(player: Player, opponent: Opponent, pack: Cards, landlord: bool) -> Any:
    """The finished environment."""
    hands = [sorted(pack[:20]), sorted(pack[20:37]), sorted(pack[37:])]
    kitty = sorted(pack[17:20])
    player.kitty = spell(kitty)
    env = game.GameEnv(
        {role: player if (role == "landlord") == landlord else opponent(role) for role in ROLES}
    )
    env.card_play_init({**dict(zip(ROLES, hands, strict=True)), "three_landlord_cards": kitty})
    while not env.game_over:
        env.step()
    return env


def match(bot: str, opponent: Opponent, deals: int, seed: int) -> Result:
    dealer = random.Random(seed)
    random.seed(f"agent {seed}")  # RLCard's agent sometimes moves at random
    wins, points = [0.0] * deals, [0.0] * deals
    with Engine() as engine:
        player = Player(engine, bot, random.Random(f"bots {seed}"))
        for deal in range(deals):
            pack = dealer.sample(PACK, len(PACK))
            for landlord in (True, False):
                env = play(player, opponent, pack, landlord)
                won = (env.get_winner() == "landlord") == landlord
                wins[deal] += won / 2
                points[deal] += (1 if won else -1) * 2 ** env.get_bomb_num()
    seconds = sum(player.seconds) / len(player.seconds)
    return Result(mean_and_error(wins), mean_and_error(points), player.disputes, seconds)
