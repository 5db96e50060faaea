"""What the tests of `follow` share."""

DURAK = ["6s 7s 9d jc kh ah", "qh", "2"]  # hand, face-up trump, leader
DOUDIZHU = ["3345567789tjqka22", ""]  # hand, first bidder


def keys(record):
    """A record's keys, with its moves as one list."""
    found = {"moves": []}
    for line in record.splitlines():
        key, _, value = line.partition("#")[0].partition(":")
        if key == "moves":
            found["moves"] += value.strip().split(", ")
        elif key:
            found[key] = value.strip()
    return found


def moves(engine, game, *lines):
    return keys(engine("follow", game=game, lines=list(lines))["record"])["moves"]


def follow(kibitz, *args, lines):
    return kibitz("follow", *args, "--bot", "rules", stdin="\n".join(lines) + "\n")


def seen(engine, record, seat=1):
    """What the seat sees, however many moves led there."""
    state = engine("state", record=record, seat=seat)
    return {key: state[key] for key in state if key not in ("game", "ply", "history")}
