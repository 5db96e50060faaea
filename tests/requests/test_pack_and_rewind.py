"""The requests that an analysis board needs to set up a position and to go back in it."""

import pytest


def test_the_pack_follows_the_house_rules(engine):
    small = engine("pack", game="durak:cards=24,players=3")
    assert small["seats"] == 3
    assert sorted(small["cards"]) == sorted(r + s for r in ["9", "10", *"JQKA"] for s in "SHDC")
    assert engine("pack", game="doudizhu")["cards"] == [
        *"".join(r * 4 for r in "3456789TJQKA2"),
        *"BR",
    ]
    assert engine("pack", game="nim")["cards"] == []


def test_rewinding_gives_the_record_as_it_stood(engine):
    records = [engine("new", game="durak", seed=3)["record"]]
    for _ in range(8):
        move = engine("moves", record=records[-1])["moves"][0]
        records.append(engine("play", record=records[-1], move=move)["record"])
    for ply, record in enumerate(records):
        assert engine("rewind", record=records[-1], ply=ply)["record"] == record
    assert engine("rewind", record="game: durak; seed: 3")["record"] == records[0]


@pytest.mark.bad_input
def test_rewinding_past_the_end_is_refused(engine):
    assert "from 0 to 1" in engine.ask("rewind", record="game: nim; moves: 1-1", ply=2)["error"]


def test_an_open_state_gives_no_moves_to_a_hand_that_is_not_named(engine):
    asked = {"record": "game: durak; trump: H; hand1: 6S ?; hand2: 7S; turn: 1", "seat": 1}
    state = engine("state", **asked, open=True)
    assert (state["hand"], state["moves"], state["choices"]) == (None, [], [])
    assert "holds a ?" in engine.ask("state", **asked)["error"]
