"""`make douzero`, with checkpoints that DouZero's own model saves."""

import re
import subprocess

import pytest

from conftest import ROOT

SAVE = """
import sys, torch
from douzero.dmc.models import model_dict
for role, model in model_dict.items():
    weights = model().state_dict()
    torch.save(weights, f"{sys.argv[1]}/{role}.ckpt")
    torch.save({name: 2 * values for name, values in weights.items()}, f"{sys.argv[2]}/{role}.ckpt")
"""


def make(*words):
    command = ["make", "--silent", "DEPS=true", *words]
    return subprocess.run(command, cwd=ROOT, capture_output=True, encoding="utf-8", check=False)


@pytest.fixture(scope="module")
def weights(tmp_path_factory):
    """As they start, and as if training had moved them."""
    folders = [tmp_path_factory.mktemp(name) for name in ("as they start", "moved")]
    assert make("douzero-package").returncode == 0
    environment = {"PYTHONPATH": ROOT / "build/douzero", "PATH": "/usr/bin"}
    subprocess.run(["/usr/bin/python3", "-c", SAVE, *folders], env=environment, check=True)
    return folders


def test_untrained_weights_give_times_but_no_strength(weights):
    done = make("douzero", f"WEIGHTS={weights[0]}", "ARGS=--deals 2")
    assert done.returncode == 0, done.stderr
    assert re.search(r"ms a move: `net` [\d.]+, DouZero [\d.]+", done.stdout)
    assert "untrained" in done.stdout
    assert not re.search("WP|ADP", done.stdout)


def test_other_weights_give_both_figures(weights):
    done = make("douzero", f"WEIGHTS={weights[1]}", "ARGS=--deals 5")
    wp, adp = re.search(r"WP (\S+) ± \S+, ADP (\S+) ±", done.stdout).groups()
    assert float(wp) > 0.5
    assert float(adp) > 0


def test_a_wrong_folder_is_named(weights, tmp_path):
    assert "WEIGHTS=DIR" in make("douzero").stdout
    (tmp_path / "landlord.ckpt").write_bytes((weights[0] / "landlord_up.ckpt").read_bytes())
    done = make("douzero", f"WEIGHTS={tmp_path}")
    assert done.returncode != 0
    assert "landlord.ckpt is not a checkpoint of DouZero's landlord" in done.stderr
