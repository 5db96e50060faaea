"""`kibitz train`, and the files that it writes."""

import csv
import json
import shutil
import signal
import struct
import subprocess
import time
from xml.etree import ElementTree

import numpy as np
import pytest
from safetensors import safe_open
from safetensors.numpy import load_file, save_file

from conftest import ROOT, TIMEOUT

SHIPPED = sorted((ROOT / "nets").glob("*.safetensors"))
DURAK = ROOT / "nets" / "durak.safetensors"
SAMPLES = ROOT / "tests" / "samples"
POSITION = ("-e", "game: durak; seed: 1")


def metadata(path):
    with safe_open(path, "np") as file:
        return file.metadata()


def train(kibitz, game, out, *flags):
    return kibitz.json("train", game, "--out", out, "--seed", 1, *flags)


@pytest.mark.parametrize("game", ["durak", "doudizhu:bidding=off"])
def test_it_learns_to_beat_random_play(kibitz, game):
    reply = train(kibitz, game, "net", "--games", 8000, "--threads", 2)
    assert reply["games"] == 8000
    assert reply["seconds"] > 0
    match = kibitz.json("arena", game, "net:file=net", "random", "--deals", 200, "--seed", 1)
    assert match["score"] > 0.8
    rows = list(csv.DictReader((kibitz.folder / "net.csv").read_text().splitlines()))
    assert [rows[0]["games"], rows[-1]["games"]] == ["0", "8000"]
    assert float(rows[-1]["score"]) > float(rows[0]["score"]) + 0.1
    assert ElementTree.parse(kibitz.folder / "net.svg").getroot().tag.endswith("svg")


def test_muon_goes_on_from_a_net_and_beats_it(kibitz):
    sample = SAMPLES / "net-1-durak.safetensors"
    shutil.copy(sample, kibitz.folder / "net")
    flags = ("--games", 20000, "--threads", 2, "--resume", "--optimiser", "muon")
    train(kibitz, "durak", "net", *flags)
    bots = ("net:file=net", f"net:file={sample}")
    assert kibitz.json("arena", "durak", *bots, "--deals", 500, "--seed", 1)["score"] > 0.6
    assert "--optimiser muon" in metadata(kibitz.folder / "net")["commands"]


@pytest.mark.bad_input
@pytest.mark.parametrize("game", ["durak", "doudizhu"])
def test_a_seed_repeats_a_run(kibitz, game):
    for out in "ab":
        train(kibitz, game, out, "--games", 100, "--threads", 2, "--all-rules")
    a, b = (load_file(kibitz.folder / out) for out in "ab")
    assert all(np.array_equal(a[name], b[name]) for name in a)
    assert (
        "--games 100 --threads 2 --seed 1 --all-rules" in metadata(kibitz.folder / "a")["commands"]
    )


def test_sparring_changes_the_games_and_is_noted(kibitz):
    train(kibitz, "durak", "a", "--games", 64, "--threads", 1)
    train(kibitz, "durak", "b", "--games", 64, "--threads", 1, "--sparring", 0.5)
    a, b = (load_file(kibitz.folder / out)["policy.first"] for out in "ab")
    assert not np.array_equal(a, b)
    assert "--sparring 0.5" in metadata(kibitz.folder / "b")["commands"]


@pytest.mark.parametrize("how", [signal.SIGINT, signal.SIGKILL])
def test_a_run_that_is_stopped_goes_on(kibitz, how):
    train(kibitz, "durak", "net", "--games", 128)
    command = [kibitz.path, "train", "durak", "--out", "net", "--resume", "--minutes", "10"]
    with subprocess.Popen(command, cwd=kibitz.folder, stdout=subprocess.DEVNULL) as process:
        deadline = time.monotonic() + TIMEOUT
        while "--resume" not in metadata(kibitz.folder / "net.checkpoint")["commands"]:
            assert time.monotonic() < deadline
            time.sleep(0.05)
        process.send_signal(how)
    games = int(metadata(kibitz.folder / "net.checkpoint")["games"])
    assert games >= 128
    assert train(kibitz, "durak", "net", "--resume", "--games", games + 64)["games"] == games + 64
    assert len(metadata(kibitz.folder / "net")["commands"].splitlines()) == 3


def test_a_finished_run_is_left_alone(kibitz):
    train(kibitz, "durak", "net", "--games", 64)
    before = (kibitz.folder / "net").read_bytes()
    assert "--resume" in kibitz.refused("train", "durak", "--out", "net", "--games", 64)
    assert train(kibitz, "durak", "net", "--games", 64, "--resume")["games"] == 64
    assert "for durak" in kibitz.refused("train", "doudizhu", "--out", "net", "--resume")
    assert (kibitz.folder / "net").read_bytes() == before


def test_it_goes_on_from_a_net_without_a_checkpoint(kibitz):
    shutil.copy(DURAK, kibitz.folder / "net")
    assert train(kibitz, "durak", "net", "--games", 64, "--resume")["score"] > 0.6
    assert metadata(kibitz.folder / "net")["commands"].startswith(metadata(DURAK)["commands"])


@pytest.mark.bad_input
@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("rps --out net", "rps has no nets"),
        ("durak", "--out"),
        ("durak --out net --resume", "net"),
        ("durak --out nowhere/net --games 64", "nowhere/net"),
        ("doudizhu:players=2 --out net --games 64", "hand"),
    ],
)
def test_it_refuses(kibitz, words, cause):
    assert cause in kibitz.refused("train", *words.split())


def test_shipped_nets_are_small_whole_and_say_how_they_were_made():
    assert 0 < sum(path.stat().st_size for path in SHIPPED) <= 30_000_000
    for path in SHIPPED:
        assert {"policy.first", "critic.first"} <= load_file(path).keys()
        notes = metadata(path)
        assert notes["commands"].startswith(f"kibitz train {notes['game']}")
        assert notes["architecture"].startswith("sparse-relu:")


def test_a_net_that_python_saved_plays_alike(kibitz):
    save_file(load_file(DURAK), kibitz.folder / "copy", metadata(DURAK))
    ours, theirs = (
        kibitz.json("analyse", *POSITION, "--bot", f"net:file={path}") for path in (DURAK, "copy")
    )
    assert ours["moves"] == theirs["moves"]


def test_the_correction_of_win_chances_is_the_files_own(kibitz):
    notes = {key: value for key, value in metadata(DURAK).items() if key != "calibration"}
    save_file(load_file(DURAK), kibitz.folder / "plain", notes)
    fitted = {**notes, "calibration": "logit:slope=2,bias=0.5"}
    save_file(load_file(DURAK), kibitz.folder / "fitted", fitted)
    plain, corrected = (
        kibitz.json("analyse", *POSITION, "--seed", 1, "--bot", f"expert:iterations=50,file={name}")
        for name in ("plain", "fitted")
    )
    before, after = (np.log(1 / (1 / it["moves"][0]["win"] - 1)) for it in (plain, corrected))
    assert after == pytest.approx(2 * before + 0.5, abs=1e-3)
    train(kibitz, "durak", "fitted", "--games", 64, "--resume")
    assert "calibration" not in metadata(kibitz.folder / "fitted")


def test_a_durak_net_of_earlier_features_plays_as_it_did_and_grows(kibitz):
    def advice(net):
        reply = kibitz.json("analyse", "-e", "game: durak; seed: 7", "--bot", f"net:file={net}")
        return {move["move"]: move["win"] for move in reply["moves"]}

    sample = SAMPLES / "net-1-durak.safetensors"
    released = json.loads((SAMPLES / "net-1-durak.json").read_text())
    assert advice(sample) == pytest.approx(released, abs=1e-3)
    shutil.copy(sample, kibitz.folder / "net")
    train(kibitz, "durak", "net", "--games", 64, "--resume", "--rate", "0.000001")
    assert metadata(kibitz.folder / "net")["features"] == "4"
    assert "reader.first" in load_file(kibitz.folder / "net")
    assert advice("net") == pytest.approx(released, abs=1e-3)


def test_nets_of_later_features_advise_as_when_they_were_stored(kibitz):
    for net, positions in json.loads((SAMPLES / "net-advice.json").read_text()).items():
        bot = f"net:file={SAMPLES / net}.safetensors"
        for name, stored in positions.items():
            reply = kibitz.json("analyse", SAMPLES / "records" / f"{name}.txt", "--bot", bot)
            advice = {move["move"]: move["win"] for move in reply["moves"]}
            assert advice == pytest.approx(stored, abs=1e-4)


def test_a_durak_checkpoint_of_earlier_features_goes_on(kibitz):
    shutil.copy(SAMPLES / "checkpoint-1-durak.safetensors", kibitz.folder / "net.checkpoint")
    games = int(metadata(kibitz.folder / "net.checkpoint")["games"]) + 64
    assert train(kibitz, "durak", "net", "--resume", "--games", games)["games"] == games
    assert metadata(kibitz.folder / "net")["features"] == "1"


def test_a_version_1_net_with_a_reader_still_opens_and_learns(kibitz):
    sample = SAMPLES / "net-1-reader.safetensors"
    shutil.copy(sample, kibitz.folder / "net")
    train(kibitz, "doudizhu", "net", "--games", 640, "--resume")
    before, after = (load_file(path)["reader.stack0.2"] for path in (sample, kibitz.folder / "net"))
    assert 0 < np.abs(after - before).max() < 0.01


def test_files_of_each_version_open(kibitz):
    shutil.copy(SAMPLES / "checkpoint-1.safetensors", kibitz.folder / "net.checkpoint")
    games = int(metadata(kibitz.folder / "net.checkpoint")["games"])
    assert train(kibitz, "tictactoe", "net", "--resume", "--games", games + 1)["games"] == games + 1
    for net in ("net", SAMPLES / "net-1.safetensors", SAMPLES / "net-2.safetensors"):
        threat = ("-e", "game: tictactoe; moves: 0, 4, 1")
        assert kibitz.json("analyse", *threat, "--bot", f"net:file={net}")["best"] == "2"


def with_header(change):
    def damage(data):
        (length,) = struct.unpack_from("<Q", data)
        header = json.loads(data[8 : 8 + length])
        change(header)
        text = json.dumps(header).encode()
        return struct.pack("<Q", len(text)) + text + data[8 + length :]

    return damage


def with_a_nan(data):
    (length,) = struct.unpack_from("<Q", data)
    at = 8 + length + json.loads(data[8 : 8 + length])["policy.stack0.0"]["data_offsets"][0]
    return data[:at] + struct.pack("<e", float("nan")) + data[at + 2 :]


def with_note(**notes):
    return with_header(lambda header: header["__metadata__"].update(notes))


@pytest.mark.bad_input
@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        (lambda data: b"", "empty"),
        (lambda data: data[:100], "cut short"),
        (lambda data: data[:-2], "cut short"),
        (lambda data: b"game: durak; seed: 1\n", "not a safetensors file"),
        (lambda data: b"12345678{ and so on", "not a safetensors file"),
        (with_note(commands="x" * 2**20), "header is too long: the limit is 1048576 bytes"),
        (lambda data: data[:9] + b"!" + data[10:], "damaged"),
        (with_a_nan, "not finite"),
        (with_header(lambda header: header.pop("__metadata__")), "not one of Kibitz's"),
        (with_header(lambda header: header.pop("critic.first")), "critic.first is missing"),
        (with_header(lambda h: h["policy.first"].update(data_offsets=[-8, 2**62])), "policy.first"),
        (with_note(game="doudizhu"), "trained for doudizhu"),
        (with_note(features="99"), "features are of version 99"),
        (with_note(features="0"), "features are of version 0"),
        (with_note(calibration="logit:slope=x"), "unknown calibration"),
        (with_note(version="3"), "version 3"),
        (with_note(kibitz="checkpoint"), "a checkpoint, not a net"),
        (with_note(architecture="transformer"), "unknown architecture"),
        (with_note(architecture="sparse-relu:first=32,second=16,third=16"), "does not fit"),
    ],
)
def test_a_wrong_net_is_refused_by_name(kibitz, damage, cause):
    (kibitz.folder / "wrong.safetensors").write_bytes(damage(DURAK.read_bytes()))
    message = kibitz.refused("analyse", *POSITION, "--bot", "net:file=wrong.safetensors")
    assert "wrong.safetensors" in message
    assert cause in message
