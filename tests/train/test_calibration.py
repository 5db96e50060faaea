"""Win chances of the shipped nets, and the script that corrects a net's own."""

import shutil
import subprocess
import sys

import numpy as np
import pytest
from test_train import POSITION, SAMPLES

from conftest import ROOT


def gaps_of_a_game(engine, record):
    """Each choice's outcome less its win chance."""
    said = []
    while (position := engine("moves", record=record))["turn"] is not None:
        move = position["moves"][0]
        if len(position["moves"]) > 1:
            best = engine("analyse", record=record, bot="net")["moves"][0]
            move = best["move"]
            said.append((position["turn"], best["win"]))
        record += f"\nmoves: {move}"
    return [position["scores"][seat - 1] - win for seat, win in said]


def test_the_net_for_three_players_is_not_too_hopeful(engine):
    records = (f"game: durak:players=3; seed: {seed}" for seed in range(60))
    gaps = [gap for record in records for gap in gaps_of_a_game(engine, record)]
    assert abs(np.mean(gaps)) < 0.04


def test_correcting_the_outputs_changes_the_chances_and_not_the_order(kibitz):
    def advice():
        return kibitz.json("analyse", *POSITION, "--bot", f"net:file={net}")["moves"]

    net = shutil.copy(SAMPLES / "net-1-durak.safetensors", kibitz.folder)
    before = advice()
    script = [sys.executable, ROOT / "bench/calibrate.py", "durak", net, "--outputs", "--games=20"]
    fitted = subprocess.check_output(script, text=True)
    slope, bias = (float(part.split("=")[1]) for part in fitted.split(","))
    after = advice()
    old, new = (np.log(it[0]["win"] / (1 - it[0]["win"])) for it in (before, after))
    assert abs(new - old) > 0.02
    assert new == pytest.approx(slope * old + bias, abs=0.01)
    assert [it["move"] for it in after] == [it["move"] for it in before]
