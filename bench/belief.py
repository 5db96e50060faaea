"""How near a bot's `cards` come to the true hands, beside a guess that ignores the play."""

import random
from collections import Counter
from math import comb

from engine import Engine, Reply
from games import Choice, deals, mean_and_error, play_seats


def unseen_cards(pack: list[str], state: Reply) -> Counter[str]:
    others = [seat for seat in range(state["seats"]) if seat != state["seat"] - 1]
    known = [card for seat in others for card in state["known"][seat]]
    seen = [*state["hand"], *state["discard"], *known]
    if "deck_size" in state:
        seen += [card for pair in state["table"] for card in pair.values() if card]
        seen += [state["trump_card"]] * (state["deck_size"] > 0)
    else:
        seen += [card for own in state["played"] for card in own]
    unseen = Counter(pack) - Counter(seen)
    hidden = sum(state["hand_sizes"][seat] for seat in others) - len(known)
    assert unseen.total() == hidden + max(state.get("deck_size", 0) - 1, 0)
    return unseen


def squared_errors(engine: Engine, pack: list[str], choice: Choice) -> tuple[float, float]:
    """Those of the belief and of the blind guess, summed over the cards that might be anywhere."""
    state = engine.ask("state", record=choice.record, seat=choice.seat)
    unseen = unseen_cards(pack, state)
    believed = blind = 0.0
    for index, chances in enumerate(choice.advice["cards"]):
        if chances is None:
            continue
        hand = engine.ask("state", record=choice.record, seat=index + 1)["hand"]
        known = state["known"][index]
        hidden, total = len(hand) - len(known), unseen.total()
        for card in unseen.keys() - set(known):
            chance = 1 - comb(total - unseen[card], hidden) / comb(total, hidden)
            believed += (chances[card] - (card in hand)) ** 2
            blind += (chance - (card in hand)) ** 2
    return believed, blind


def skill(game: str, bot: str, opponent: str, count: int, seed: int) -> tuple[float, float]:
    """The share of the blind guess's squared error that the belief removes, and its error.

    `bot` has the first seat, and `opponent` the others.
    """
    seeds = random.Random(seed)
    games = []
    with Engine() as engine:
        pack = engine.ask("pack", game=game)
        bots = [bot, *[opponent] * (pack["seats"] - 1)]
        for record in deals(engine, game, count, seeds):
            choices = play_seats(engine, record, bots, seeds).choices
            own = [each for each in choices if each.seat == 1 and "cards" in each.advice]
            errors = [squared_errors(engine, pack["cards"], each) for each in own]
            games.append((sum(pair[0] for pair in errors), sum(pair[1] for pair in errors)))
    scale = sum(blind for _, blind in games) / count
    return mean_and_error([(blind - believed) / scale for believed, blind in games])
