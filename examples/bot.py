"""An outside bot for any game: it plays as many cards at once as it can.

Try it: kibitz arena doudizhu:bidding=off "exec:python3 examples/bot.py" random
"""

import json
import random
import sys

GIVING_UP = {"pass", "take", "done"}


def choose(legal: list[str], rng: random.Random) -> str:
    """One of the longest moves that do something. A better bot would read the record too."""
    active = [move for move in legal if move not in GIVING_UP] or legal
    longest = max(map(len, active))
    return rng.choice([move for move in active if len(move) == longest])


def main() -> None:
    for line in sys.stdin:
        # The request's "record" is the game so far, with ? for all that this seat cannot see.
        request = json.loads(line)
        best = choose(request["legal"], random.Random(request["seed"]))
        # Without flush, the reply would sit in Python's buffer until the time ran out.
        print(json.dumps({"id": request["id"], "best": best}), flush=True)


if __name__ == "__main__":
    main()
