"""The installed package: its files, its command, and the examples in its manual."""

import json
import re
import signal
import subprocess
import sys
from importlib import metadata
from pathlib import Path

import pytest

import kibitz

ROOT = Path(__file__).resolve().parents[3]
COMMAND = Path(sys.executable).with_name("kibitz")
PAGES = [
    "docs/developers/python.md",
    "docs/researchers/environments.md",
    "docs/researchers/datasets.md",
]
MANUAL = "".join((ROOT / page).read_text("utf-8") for page in PAGES)
EXAMPLES = re.findall(r"```python\n(.*?)```", MANUAL, re.DOTALL)


def run(*args):
    return subprocess.run(args, capture_output=True, text=True, timeout=60, check=False)


def test_it_is_installed_with_types_and_one_copy_of_the_nets():
    assert ROOT not in Path(kibitz.__file__).parents
    files = {file.name: file.locate().read_bytes() for file in metadata.files("kibitz")}
    assert "py.typed" in files
    net = (ROOT / "nets/durak.safetensors").read_bytes()
    assert sum(net in content for content in files.values()) == 1
    assert metadata.version("kibitz") == kibitz.__version__


def test_the_command_plays_as_the_module_does():
    record = "game: doudizhu:bidding=off; seed: 3"
    done = run(COMMAND, "analyse", "-e", record, "--bot", "net", "--seed", "1", "--json")
    advice = kibitz.analyse(record, "net", seed=1)
    assert json.loads(done.stdout)["moves"] == [vars(move) for move in advice.moves]
    assert run(sys.executable, "-m", "kibitz", "moves", "-e", "game: chess").returncode == 2


def test_the_command_ends_quietly_when_its_reader_has_gone():
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen([COMMAND, "moves", "-"], **pipes) as process:
        process.stdout.close()
        assert process.communicate(b"game: nim", timeout=60)[1] == b""
    assert process.returncode == -signal.SIGPIPE


def test_the_results_have_every_field_of_the_replies():
    def printed(*args):
        return json.loads(run(COMMAND, *args, "--json").stdout)

    deal, game = "game: durak; seed: 3", "game: tictactoe; moves: 4, 1, 0"
    advice, judged = kibitz.analyse(deal, "net"), kibitz.review(game, 2)
    review = printed("review", "-e", game, "--seat", "2")
    for reply, result in [
        (printed("analyse", "-e", deal, "--bot", "net"), advice),
        (review["moves"][0], judged.moves[0]),
        (review["summary"], judged.summary),
    ]:
        assert reply.keys() <= vars(result).keys()


def test_the_command_has_the_modules_version():
    assert run(COMMAND, "--version").stdout == f"kibitz {kibitz.__version__}\n"


def test_only_the_environments_need_other_packages():
    script = "import sys; sys.modules['numpy'] = None; import kibitz; print(1); import kibitz.env"
    done = run(sys.executable, "-c", script)
    assert done.stdout == "1\n"
    assert "pip install numpy" in done.stderr


@pytest.mark.parametrize("index", range(10))
def test_an_example_in_the_manual_runs(index, capsys, tmp_path, monkeypatch):
    assert len(EXAMPLES) == 10
    monkeypatch.chdir(tmp_path)
    run(COMMAND, "selfplay", "doudizhu", "--games", "3", "--save", "games")
    exec(EXAMPLES[index], {})
    assert capsys.readouterr().out
