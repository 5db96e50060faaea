"""`kibitz train` against a bot, and with other widths and rates."""

import json
import shutil
import signal
import subprocess
import time

import numpy as np
import pytest
from safetensors.numpy import load_file
from test_train import DURAK, metadata, train

from conftest import TIMEOUT

FIRST_LEGAL = r"""sed -u 's/.*"legal":\["\([^"]*\)".*/{"best":"\1"}/'"""
SMALL = ("--layers", "first=64,second=16,third=16")


def weights(kibitz, out, *flags):
    train(kibitz, "tictactoe", out, "--games", 64, "--threads", 1, *flags)
    return load_file(kibitz.folder / f"{out}.checkpoint")["policy.weights"]


def test_it_learns_a_best_reply_and_keeps_score_against_that_bot(kibitz):
    bot = f"exec:{FIRST_LEGAL}"
    flags = ("--against", bot, "--games", 3000, "--threads", 1, "--rate", 0.01)
    assert train(kibitz, "tictactoe", "net", *flags)["score"] == 1
    assert kibitz.json("arena", "tictactoe", "net:file=net", bot, "--deals", 1)["score"] == 1
    assert "score against exec:sed" in (kibitz.folder / "net.svg").read_text()


def test_against_and_sparring_are_one_mechanism(kibitz):
    against = weights(kibitz, "a", "--against", "rules")
    assert np.array_equal(against, weights(kibitz, "b", "--sparring", 1))
    assert not np.array_equal(against, weights(kibitz, "c", "--against", "random"))
    alone = weights(kibitz, "d")
    assert np.array_equal(alone, weights(kibitz, "e", "--against", "random", "--sparring", 0))
    assert "--against 'random' --sparring 0" in metadata(kibitz.folder / "e")["commands"]


def test_the_bot_sees_only_its_view_and_takes_either_side(kibitz, engine):
    spy = f"exec:tee -a log | {FIRST_LEGAL}"
    train(kibitz, "durak", "net", *SMALL, "--against", spy, "--games", 16, "--threads", 1)
    lines = (kibitz.folder / "log").read_text().splitlines()
    seats = set()
    for line in lines[:: len(lines) // 200]:
        record = json.loads(line)["record"]
        seat = engine("moves", record=record)["turn"]
        assert engine("view", record=record, seat=seat)["record"] == record
        seats.add(seat)
    assert seats == {1, 2}


def test_a_copy_of_a_shipped_net_goes_on_against_the_original(kibitz):
    shutil.copy(DURAK.with_stem("durak-transfer"), kibitz.folder / "net")
    flags = ("--resume", "--against", "net", "--games", 64)
    assert 0.4 < train(kibitz, "durak:transfer=on", "net", *flags)["score"] < 0.6


def test_ctrl_c_does_not_wait_for_a_slow_bot(kibitz):
    bot = "exec:touch asked; sleep 100"
    command = [kibitz.path, "train", "tictactoe", "--out", "net", "--against", bot, "--json"]
    with subprocess.Popen(command, cwd=kibitz.folder, stdout=subprocess.PIPE) as process:
        deadline = time.monotonic() + TIMEOUT
        while not (kibitz.folder / "asked").exists():
            assert time.monotonic() < deadline
            time.sleep(0.02)
        process.send_signal(signal.SIGINT)
        reply = json.loads(process.communicate(timeout=TIMEOUT)[0])
    assert (process.returncode, reply["games"], reply["score"]) == (0, 0, None)


def test_a_bot_that_fails_ends_the_run(kibitz):
    done = kibitz.run("train", "tictactoe", "--out", "net", "--against", "exec:exit 3")
    assert done.returncode == 1
    assert "the opponent" in done.stderr and "status 3" in done.stderr


def test_layers_and_rate_shape_the_run(kibitz):
    layers = ("--layers", "First=64, third=16")
    slow, fast = (weights(kibitz, f"r{rate}", *layers, "--rate", rate) for rate in (1e-7, 0.1))
    assert np.abs(slow - fast).max() == pytest.approx(0.1 / 50, rel=0.1)  # one step of warming up
    notes = metadata(kibitz.folder / "r0.1")
    assert notes["architecture"] == "sparse-relu:first=64,second=32,third=16"
    assert "--layers first=64,second=32,third=16 --rate 0.1" in notes["commands"]
    assert train(kibitz, "tictactoe", "r0.1", "--resume", "--games", 65, *layers)["games"] == 65
    changed = ("train", "tictactoe", "--out", "r0.1", "--resume", "--layers", "first=96")
    assert "under way" in kibitz.refused(*changed)


def test_a_widened_net_starts_out_playing_as_it_did(kibitz):
    shutil.copy(DURAK, kibitz.folder / "net")
    flags = ("--resume", "--games", 1, "--rate", 1e-7, "--layers")
    assert "has first=" in kibitz.refused("train", "durak", "--out", "net", *flags, "first=32")
    train(kibitz, "durak", "net", *flags, "first=1024,second=256,third=80")
    assert metadata(kibitz.folder / "net")["architecture"].endswith("1024,second=256,third=80")
    record = "game: durak; trump: H; hand1: 9S 9C 6D AH; hand2: 7S 10S KD"
    old, new = (
        kibitz.json("analyse", "-e", record, "--bot", f"net:file={file}")["moves"]
        for file in (DURAK, "net")
    )
    assert [move["move"] for move in new] == [move["move"] for move in old]
    assert [move["win"] for move in new] == pytest.approx([move["win"] for move in old], abs=1e-3)


@pytest.mark.bad_input
@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("durak --against nobody", "nobody"),
        ("durak --against net:file=missing", "missing"),
        ("durak --against uct", "open=on"),
        ("durak --layers first=48", "multiple of 32"),
        ("durak --layers fourth=16", "fourth"),
        ("durak --layers first=2048", "1024"),
        ("durak --rate 0", "--rate"),
        ("tictactoe --method imitate --against rules", "--against"),
    ],
)
def test_it_refuses(kibitz, words, cause):
    assert cause in kibitz.refused("train", *words.split(), "--out", "net", "--games", 64)
    assert list(kibitz.folder.iterdir()) == []
