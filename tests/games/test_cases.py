"""Every line of tests/cases, through the program."""

import re

import pytest

from conftest import ROOT

LONGEST_GAME = 2000  # moves
VALUES = {"win": "win", "draw": "draw", "lose": "loss"}


def cases(name):
    lines = (ROOT / "tests" / "cases" / name).read_text("utf-8").splitlines()
    return [
        pytest.param(*line.split(" => "), id=f"line {number}")
        for number, line in enumerate(lines, 1)
        if line and not line.startswith("#")
    ]


def play_to_the_end(engine, record, always_take):
    for ply in range(LONGEST_GAME):
        position = engine("moves", record=record)
        if position["turn"] is None:
            return position["scores"]
        moves = position["moves"]
        move = "take" if always_take and "take" in moves else moves[ply % len(moves)]
        record = engine("play", record=record, move=move)["record"]
    pytest.fail(f"the game does not end:\n{record}")


@pytest.mark.parametrize(("record", "expected"), cases("rules.txt"))
def test_rules(kibitz, engine, record, expected):
    if expected == "refused":
        *before, last = record.split("moves: ")[1].split(", ")
        place = f"line 1, move {len(before) + 1} ({last}): "
        assert re.search(re.escape(place) + r"\S+ \S", kibitz.refused("moves", "-e", record), re.I)
    elif expected.startswith("plays to the end"):
        scores = play_to_the_end(engine, record, always_take="every defender takes" in expected)
        assert scores.count(0) == 1 or scores.count(0.5) >= 2
    elif expected.startswith("scores "):
        reply = kibitz.json("moves", "-e", record)
        assert (reply["turn"], reply["moves"]) == (None, [])
        assert reply["scores"] == [float(score) for score in expected.split()[1:]]
    else:
        turn, moves = expected.split(": ")
        reply = kibitz.json("moves", "-e", record)
        assert reply["turn"] == int(turn)
        assert sorted(reply["moves"]) == sorted(moves.split(", "))


def moves_by_value(expected, moves):
    """Reads claims such as "only 4 and 5 win" and "AD draws; 6H and 10S lose"."""
    claims = {}
    for claim in expected.split("; "):
        names, verb = re.fullmatch(r"(?:only )?(.+) (win|draw|lose)s?", claim).groups()
        claims[VALUES[verb]] = set(moves if names == "every lead" else names.split(" and "))
    return claims


@pytest.mark.parametrize(("record", "expected"), cases("endgames.txt"))
def test_endgames(kibitz, record, expected):
    reply = kibitz.json("solve", "-e", record)
    found = {row["move"]: row["value"] for row in reply["moves"]}
    assert sorted(found) == sorted(kibitz.json("moves", "-e", record)["moves"])
    assert "unknown" not in found.values()
    claims = moves_by_value(expected, found)
    for value, moves in claims.items():
        assert {move for move in found if found[move] == value} == moves
    assert reply["value"] == next(value for value in VALUES.values() if value in claims)

    end = kibitz.json("moves", "-e", f"{record}; moves: {', '.join(reply['line'])}")
    assert end["scores"][0] == {"win": 1, "draw": 0.5, "loss": 0}[reply["value"]]
