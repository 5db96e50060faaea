"""Whole games of Durak, typed to `follow` from one seat in the order in which they happened."""

import random

import pytest
from following import keys, seen


def choose(legal, rng):
    """Mostly a card, and a low one, so that games are short."""
    cards = [move for move in legal if not move.endswith(("take", "done"))]
    if not cards or rng.random() < 0.15:
        return rng.choice(legal)
    return rng.choice(cards[:2] if rng.random() < 0.6 else cards)


def play(engine, game, seat, rng):
    """Each bout's (state, mover, move) and the state after it, as the seat sees them; the record.

    Any seat that may act does so at random.
    """
    record = engine("new", game=game, seed=rng.randrange(10**6))["record"]
    state, bouts, bout = engine("state", record=record, seat=seat), [], []
    while state["turn"]:
        mover = rng.choice(state["actors"])
        legal = engine("moves", record=record, seat=mover)["moves"]
        if not legal:
            continue
        move = choose(legal, rng)
        bout.append((state, mover, move.removeprefix(f"@{mover} ")))
        record = engine("play", record=record, move=move)["record"]
        state = engine("state", record=record, seat=seat)
        if not state["table"] or not state["turn"]:
            bouts.append((bout, state))
            bout = []
    return bouts, record


def typed(state, mover, move, seat):
    """A number and a stroke are typed only where the card alone might not tell."""
    open_cards = [pair["attack"] for pair in state["table"] if not pair["cover"]]
    if move[0].islower():
        return f"{mover}: done" if move == "done" else move
    if mover == state["defender"]:
        return move if "/" in move or len(open_cards) == 1 else f"{open_cards[0]}/{move}"
    plain = mover == seat or len(state["hand_sizes"]) == 2
    return move if plain else f"{mover}: {move}"


class Typist:
    def __init__(self, engine, game, seat, rng):
        self.engine, self.seat, self.rng, self.lines = engine, seat, rng, []
        self.game = game.replace(",order=free", "")

    def send(self, *lines):
        self.lines += lines
        return self.engine("follow", game=self.game, seat=self.seat, lines=self.lines)

    def tell_bout(self, bout, after):
        rng = self.rng
        told = [typed(*step, self.seat) for step in bout if step[2] != "done" or rng.random() < 0.2]
        reply = self.send(*(told if rng.random() < 0.5 else [", ".join(told).lower()]))
        before = bout[0][0]
        drawn = [card for card in after["hand"] if card not in before["hand"]]
        drawn = [card for card in drawn if card not in after["known"][self.seat - 1]]
        if before["trump_card"] in after["hand"] and rng.random() < 0.5:
            drawn.append(before["trump_card"])
        if drawn:
            return self.send("+" + " ".join(drawn))
        while reply["ask"] and seen(self.engine, reply["position"], self.seat)["table"]:
            reply = self.send("")
        return reply


def laid(engine, record, seat):
    history = engine("state", record=record, seat=seat, recent=1000)["history"]
    return [(move["seat"], move["text"]) for move in history if move["kind"] != "done"]


@pytest.mark.parametrize(
    "options",
    [
        "players=2",
        "players=2,simple=on,cards=24",
        "players=2,transfer=on,show=on,draws=off,cards=24",
        "players=3,transfer=on",
        "players=3,throw=leader,redeal=on,cards=24",
        "players=4,teams=on,transfer=on,show=on",
        "players=5,throw=neighbours,transfer=later",
        "players=6",
        "players=6,teams=on,throw=neighbours,draws=off",
    ],
)
def test_a_whole_game_ends_as_the_true_one(engine, options):
    game, out_of_turn = f"durak:{options},order=free", 0
    for seed in range(3):
        rng = random.Random(seed)
        seat = rng.randint(1, int(options[len("players=")]))
        bouts, record = play(engine, game, seat, rng)
        first = bouts[0][0][0][0]
        typist = Typist(engine, game, seat, rng)
        typist.send(
            " ".join(first["hand"]), first["trump_card"] or first["trump"], str(first["turn"])
        )
        for bout, after in bouts:
            reply = typist.tell_bout(bout, after)
            assert seen(engine, reply["record"], seat)["hand_sizes"] == after["hand_sizes"]
        assert reply["ask"] is None
        assert reply["outcome"].startswith("Places: 1. ")
        assert seen(engine, reply["record"], seat) == seen(engine, record, seat)
        assert laid(engine, reply["record"], seat) == laid(engine, record, seat)
        out_of_turn += sum(move[0] == "@" for move in keys(reply["record"])["moves"])
    assert out_of_turn or "simple" in options
