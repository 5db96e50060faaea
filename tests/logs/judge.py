"""A small Botzone judge for both of its Dou Dizhu games, which shares no code with the engine."""

import itertools
import random
from collections import Counter

RANKS = "3456789TJQKA2BR"
ACE = RANKS.index("A")
SHORTEST_CHAIN = {1: 5, 2: 3, 3: 2, 4: 2}


def rank(card):
    return card // 4 + (card == 53)


def spell(cards):
    return "".join(RANKS[rank(card)] for card in sorted(cards)) or "pass"


def numbers(*hands):
    """Different cards for each of these strings of ranks."""
    pack = list(range(54))
    return [[pack.pop(spell(pack).index(letter)) for letter in hand] for hand in hands]


def classify(cards, shuttle_kickers=()):
    """(shape, lowest rank of the body), or None. A shuttle's four has any of `shuttle_kickers`."""
    counts = Counter(map(rank, cards))
    if sorted(cards) == [52, 53]:
        return "rocket", 0
    width = max(counts.values())
    body = sorted(r for r in counts if counts[r] == width)
    kickers = [n for n in counts.values() if n != width]
    chain = body == list(range(body[0], body[-1] + 1)) and body[-1] <= ACE
    if len(body) > 1 and not (chain and len(body) >= SHORTEST_CHAIN[width]):
        return None
    each = {3: [1], 4: shuttle_kickers if len(body) > 1 else [2]}.get(width, [])
    fitting = len(set(kickers)) == 1 and kickers[0] < 3 and len(kickers) / len(body) in each
    if kickers and not fitting:
        return None
    return "bomb" if len(cards) == width == 4 else (width, len(body), *kickers), body[0]


def beats(move, table):
    power = {"bomb": 1, "rocket": 2}
    if move[0] == table[0]:
        return move[1] > table[1]
    return power.get(move[0], 0) > power.get(table[0], 0)


class Judge:
    """Deals a game. `play` then asks `players[seat](requests, responses)` for each move."""

    def __init__(self, bidding, seed=0, hands=None):
        pack = random.Random(seed).sample(range(54), 54)
        dealt = numbers(*hands) if hands else [pack[:17], pack[17:34], pack[34:51], pack[51:]]
        *self.allocation, self.kitty = dealt
        self.bidding, self.hands = bidding, [set(hand) for hand in self.allocation]
        self.inputs = [{"requests": [], "responses": []} for _ in range(3)]
        self.log, self.bids, self.moves, self.display = [], [], [], {}
        self.landlord, self.table = 0, None

    @property
    def match(self):
        initdata = {"allocation": self.allocation, "publiccard": self.kitty}
        return {"log": self.log, "initdata": initdata}

    def ask(self, players, seat, request):
        output = {"command": "request", "content": {str(seat): request}, "display": self.display}
        self.log.append({"output": output})
        own = self.inputs[seat]
        own["requests"].append(request)
        response = players[seat](self, seat)
        own["responses"].append(response)
        self.log.append({str(seat): {"verdict": "OK", "response": response}})
        return response

    def bid(self, players):
        while len(self.bids) < 3 and 3 not in self.bids:
            seat = len(self.bids)
            bid = self.ask(players, seat, {"own": self.allocation[seat], "bid": list(self.bids)})
            assert bid == 0 or max([0, *self.bids]) < bid <= 3
            self.bids.append(bid)
        self.landlord = self.bids.index(max(self.bids))

    def request(self, seat):
        request = {"history": ([[], [], *self.moves])[-2:]}
        if len(self.moves) < 3:
            own = self.allocation[seat] if self.bidding else sorted(self.hands[seat])
            request |= {"own": own, "publiccard": self.kitty}
            if self.bidding:
                request |= {"landlord": self.landlord, "pos": seat, "finalbid": max(1, *self.bids)}
        return request

    def allows(self, seat, cards, shuttle_kickers=()):
        if not cards:
            return self.table is not None
        move = classify(cards, shuttle_kickers)
        held = len(set(cards)) == len(cards) and set(cards) <= self.hands[seat]
        return bool(held and move and (not self.table or beats(move, self.table)))

    def play(self, players, lenient=()):
        """Seats in `lenient` may play shuttles that only some judges allow."""
        if self.bidding:
            self.bid(players)
        self.hands[self.landlord] |= set(self.kitty)
        while all(self.hands):
            seat = (self.landlord + len(self.moves)) % 3
            self.table = self.table if any(self.moves[-2:]) else None
            cards = self.ask(players, seat, self.request(seat))
            assert self.allows(seat, cards, (1, 2) if seat in lenient else ()), spell(cards)
            self.table = classify(cards, (1, 2)) if cards else self.table
            self.hands[seat] -= set(cards)
            self.moves.append(cards)
            self.display = {"event": {"player": seat, "action": cards}}
        content = dict(enumerate(self.points()))
        self.log.append(
            {"output": {"command": "finish", "content": content, "display": self.display}}
        )
        return self

    def points(self):
        bombs = sum(classify(m, (1, 2))[0] in ("bomb", "rocket") for m in self.moves if m)
        own = sum(map(bool, self.moves[::3]))
        spring = self.bidding and own in (1, sum(map(bool, self.moves)))
        won = -1 if self.hands[self.landlord] else 1
        stake = won * max([1, *self.bids]) * 2 ** (bombs + spring)
        return [2 * stake if seat == self.landlord else -stake for seat in range(3)]


def candidates(hand, rng):
    """Runs of equal groups, bare and with kickers: enough to meet every kind of move."""
    groups = {r: list(cards) for r, cards in itertools.groupby(sorted(hand), rank)}
    yield [52, 53]
    for width, start, length in itertools.product(range(1, 5), groups, range(1, 13)):
        run = range(start, start + length)
        if all(len(groups.get(r, [])) >= width for r in run):
            body = [card for r in run for card in groups[r][:width]]
            yield body
            for size, each in itertools.product((1, 2), (1, 2) if width > 2 else ()):
                spare = [g[:size] for r, g in groups.items() if r not in run and len(g) >= size]
                if len(spare) >= each * length:
                    yield body + [card for g in rng.sample(spare, each * length) for card in g]


def wanderer(seed):
    """A player who moves at random, and likes long moves."""
    rng = random.Random(seed)

    def move(judge, seat):
        if "bid" in judge.inputs[seat]["requests"][-1]:
            return rng.choice([0, 0, *range(max([0, *judge.bids]) + 1, 4)])
        options = [[], *candidates(judge.hands[seat], rng)]
        legal = [cards for cards in options if judge.allows(seat, cards, (1, 2))]
        return rng.choices(legal, [1 + len(cards) ** 2 for cards in legal])[0]

    return move


def random_game(bidding, seed):
    return Judge(bidding, seed).play([wanderer(seed)] * 3, lenient=range(3))


def leading(lead, then):
    """A player whose first move is these ranks."""

    def move(judge, seat):
        if judge.moves:
            return then(judge, seat)
        hand = sorted(judge.hands[seat])
        spelt = spell(hand)
        return [hand[spelt.index(r) + i] for r, n in Counter(lead).items() for i in range(n)]

    return move


# Seat 0 has two and three fours in a row, and both jokers. Seat 1 has higher planes.
ODD_HANDS = ["333344445555679BR", "6688899TTTJJJQQQK", "6778TJQKKKAAA2222", "79A"]
ODD_LEADS = [
    *("33334444", "333344445555", "3333444467", "333344446795", "333344447799"),
    *("3333BR", "333444BR", "333344445555679"),
]
