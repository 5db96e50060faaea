"""Nets whose first layers are packed into bytes."""

import shutil
import subprocess
import sys

import numpy as np
import pytest
from safetensors.numpy import load_file, save_file
from test_train import POSITION, SAMPLES, metadata, train

from conftest import ROOT

PLAIN = SAMPLES / "net-1-durak.safetensors"
PACKED = SAMPLES / "net-2-durak-features-4.safetensors"


def pack(net, packed):
    command = [sys.executable, ROOT / "bench/pack_net.py", net, packed]
    return subprocess.run(command, capture_output=True, text=True, check=False)


def unpacked(path):
    tensors = load_file(path)
    for name in [name for name in tensors if name.endswith(".first")]:
        least, step = tensors.pop(f"{name}.scales").T
        tensors[name] = (least[:, None] + step[:, None] * tensors[name]).astype(np.float16)
    return tensors


def advice(kibitz, net):
    return kibitz.json("analyse", *POSITION, "--bot", f"net:file={net}")["moves"]


def test_packing_moves_no_weight_by_more_than_half_a_step(tmp_path):
    assert pack(PLAIN, tmp_path / "net").returncode == 0
    assert metadata(tmp_path / "net") == metadata(PLAIN) | {"version": "2"}
    assert (tmp_path / "net").stat().st_size < 0.7 * PLAIN.stat().st_size
    after = unpacked(tmp_path / "net")
    for name, before in load_file(PLAIN).items():
        half_step = np.ptp(before, axis=1, keepdims=True) / 510 + 0.001
        assert (np.abs(after[name] - before) <= (half_step if "first" in name else 0)).all()


def test_packing_replaces_no_file_and_is_not_done_twice(tmp_path):
    (tmp_path / "mine").write_text("kept")
    assert "exists" in pack(PLAIN, tmp_path / "mine").stderr
    assert (tmp_path / "mine").read_text() == "kept"
    assert "no first layer that is not packed" in pack(PACKED, tmp_path / "net").stderr


def test_it_plays_as_the_weights_that_it_stands_for(kibitz):
    save_file(unpacked(PACKED), kibitz.folder / "plain", metadata(PACKED) | {"version": "1"})
    assert advice(kibitz, PACKED) == advice(kibitz, "plain")


def test_training_goes_on_from_it_and_writes_it_unpacked(kibitz):
    shutil.copy(PACKED, kibitz.folder / "net")
    train(kibitz, "durak", "net", "--games", 64, "--resume", "--rate", "0.000001")
    assert metadata(kibitz.folder / "net")["version"] == "1"
    after = load_file(kibitz.folder / "net")["policy.first"]
    assert np.abs(after - unpacked(PACKED)["policy.first"]).max() < 0.001


@pytest.mark.bad_input
@pytest.mark.parametrize(
    ("name", "change", "cause"),
    [
        ("policy.first.scales", lambda scales: None, "policy.first is missing, or does not fit"),
        ("policy.first.scales", lambda scales: scales[1:], "policy.first.scales is missing, or"),
        ("critic.first.scales", lambda scales: scales * np.nan, "not finite"),
        ("critic.first", lambda data: data.astype(np.float16), "critic.first is missing, or"),
    ],
)
def test_a_damaged_one_is_refused(kibitz, name, change, cause):
    tensors = load_file(PACKED)
    tensors[name] = change(tensors[name])
    kept = {name: tensor for name, tensor in tensors.items() if tensor is not None}
    save_file(kept, kibitz.folder / "net", metadata(PACKED))
    assert cause in kibitz.refused("analyse", *POSITION, "--bot", "net:file=net")
