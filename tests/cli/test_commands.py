"""The command line: help, flags, exit statuses, and what each command prints."""

import json
import os
import re
import resource
import signal
import subprocess
import time
from pathlib import Path

import pytest

from conftest import TIMEOUT

GAMES = ["durak", "doudizhu", "tictactoe", "connect4", "nim", "rps"]
CORNER = "game: tictactoe; moves: 4, 0"
OVER = "game: tictactoe; moves: 0, 3, 1, 4, 2"
DEAL = "game: durak; seed: 7"
VIEW = "game: durak; hand1: 6S 7S 9D JC KH AH; hand2: ?6; deck: ?23 QH; turn: 1"
PUZZLE = "game: doudizhu:players=2; hand1: KK5543; hand2: 225543"
SEARCH = ["analyse", "-e", CORNER, "--bot", "uct:iterations=100", "--seed", "1"]
# Their examples learn for minutes or never end, so only their own tests run them.
SLOW_COMMANDS = {"train", "serve"}


def commands(kibitz):
    listing = kibitz("--help").split("Commands:\n")[1].split("\n\n")[0]
    return [line.split()[0] for line in listing.splitlines()]


def test_help_and_version(kibitz):
    assert {"play", "moves", "view", "analyse", "solve", "arena", "bench", "engine"} <= set(
        commands(kibitz)
    )
    assert kibitz() == kibitz("help") == kibitz("-h") == kibitz("--help")
    assert kibitz("help", "solve") == kibitz("solve", "-e", CORNER, "--help")
    assert re.fullmatch(r"kibitz \d+\.\d+\.\d+\n", kibitz("--version"))


def test_every_example_in_the_help_runs(kibitz):
    env = {**kibitz.env, "PATH": f"{Path(kibitz.path).parent}{os.pathsep}{os.environ['PATH']}"}
    for command in ["help", *commands(kibitz)]:
        text = kibitz(command, *(["--help"] if command != "help" else []))
        assert "Usage: kibitz " in text
        examples = text.split("Examples:\n")[1].split("\n\n")[0].splitlines()
        assert examples
        for example in [] if command in SLOW_COMMANDS else examples:
            done = subprocess.run(
                example,
                shell=True,
                stdin=subprocess.DEVNULL,
                capture_output=True,
                cwd=kibitz.folder,
                env=env,
                timeout=TIMEOUT,
                check=False,
            )
            assert done.returncode == 0, (example, done.stderr)
            assert done.stdout or done.stderr, example
            assert b'"error":"' not in done.stdout, example


@pytest.mark.bad_input
@pytest.mark.parametrize(
    ("args", "cause"),
    [
        (["dance"], 'unknown command "dance"'),
        (["moves"], "needs a record"),
        (["moves", "lost.txt"], "cannot read lost.txt"),
        (["moves", "."], "directory"),
        (["moves", "/dev/zero"], "too long"),
        (["moves", CORNER], "put -e before it"),
        (["moves", "-e"], "-e needs a value"),
        (["moves", "-e", "game:", "nim"], "in quotes"),
        (["moves", "-e", CORNER, "-e", CORNER], "twice"),
        (["moves", "a", "b"], 'unexpected "b"'),
        (["moves", "-e", CORNER, "--colour"], "unknown flag --colour"),
        (["moves", "-xy"], "unknown flag -xy"),
        (["moves", "-e", CORNER, "--json=yes"], "--json takes no value"),
        (["moves", "-e", CORNER, "--lang", "fr"], "en|ru|zh"),
        (["moves", "-e", VIEW + "; moves: 6S"], "?"),
        (["view", "-e", DEAL], "needs --seat"),
        (["view", "-e", DEAL, "--seat", "0"], "--seat"),
        (["view", "-e", DEAL, "--seat", "1.5"], "whole number"),
        (["view", "-e", DEAL, "--seat", "3"], "from 1 to 2"),
        (["analyse", "-e", DEAL, "--seed", "-1"], "--seed"),
        (["analyse", "-e", DEAL, "--seed", str(2**64)], "--seed"),
        (["analyse", "-e", DEAL, "--bot", "nobody"], "nobody"),
        (["analyse", "-e", DEAL, "--bot", "uct"], "open=on"),
        (["analyse", "-e", VIEW + "; moves: 6S"], "?"),
        (["analyse", "-e", OVER], "over"),
        (["analyse", "-e", CORNER, "--tree", "tree.png"], ".html or .dot"),
        (["analyse", "-e", CORNER, "--tree", "lost/tree.dot"], "cannot write lost/tree.dot"),
        (["analyse", "-e", DEAL, "--trace", "1", "--bot", "random"], "uct or ismcts"),
        (["solve", "-e", OVER], "over"),
        (["solve", "-e", VIEW], "more than one way"),
        (["solve", "-e", "game: doudizhu; seed: 1"], "bidding"),
        (["solve", "-e", CORNER, "--ms", "soon"], "--ms"),
        (["bench", "durak"], 'unexpected "durak"'),
    ],
)
def test_wrong_input_exits_2_with_one_line(kibitz, args, cause):
    assert cause in kibitz.refused(*args)


@pytest.mark.parametrize("args", [["--help"], ["moves", "-e", CORNER, "--json"], ["engine"]])
def test_a_full_disk_is_a_failure(kibitz, args):
    with open("/dev/full", "wb") as full:
        done = subprocess.run(
            [kibitz.path, *args], input=b"{}\n", stdout=full, stderr=subprocess.PIPE, check=False
        )
    assert done.returncode == 1
    assert b"cannot write to standard output" in done.stderr


def test_a_record_comes_from_a_file_standard_input_or_the_command_line(kibitz, tmp_path):
    (tmp_path / "-партия.txt").write_text(CORNER)
    expected = "Seat 1 to move: 1, 2, 3, 5, 6, 7, 8\n"
    assert kibitz("moves", "--", "-партия.txt") == expected
    assert kibitz("moves", "-", stdin=CORNER) == expected
    assert kibitz("moves", "-e", CORNER) == expected


def test_moves_of_a_finished_game(kibitz):
    reply = kibitz.json("moves", "-e", OVER)
    assert reply == {"turn": None, "actors": [], "moves": [], "scores": [1, 0], "points": [1, -1]}
    assert re.search(r"^ +2 +0 +-1$", kibitz("moves", "-e", OVER), re.MULTILINE)


def test_a_view_is_a_record_without_the_seed_or_the_other_hand(kibitz):
    view = kibitz("view", "--seat", 1, "-e", DEAL)
    assert view == kibitz.json("view", "-e", DEAL, "--seat", 1)["record"]
    assert "seed" not in view
    assert "hand2: ?6\n" in view
    assert kibitz("view", "-", "--seat", 1, stdin=view) == view


def test_analyse_ranks_the_moves_and_repeats_with_a_seed(kibitz):
    def analyse(seed):
        return kibitz.json("analyse", "-e", VIEW, "--bot", "ismcts:iterations=500", "--seed", seed)

    reply = analyse(1)
    assert reply["best"] == reply["moves"][0]["move"]
    assert reply["iterations"] == 500
    legal = kibitz.json("moves", "-e", VIEW)["moves"]
    assert sorted(row["move"] for row in reply["moves"]) == sorted(legal)
    assert all(0 <= row["win"] <= 1 and row["visits"] > 0 for row in reply["moves"])
    assert analyse(1)["moves"] == reply["moves"] != analyse(2)["moves"]


def test_analyse_prints_only_the_figures_that_the_bot_has(kibitz):
    threat = ["analyse", "-e", "game: tictactoe; moves: 0, 4, 1", "--seed", 1, "--bot"]
    text = kibitz(*threat, "uct:iterations=2000")
    assert re.match(r"Best for seat 2: 2 — .+\n\nmove +win +error +visits\n2 +\d+\.\d% ", text)
    assert re.match(r"Best for seat 2: \d\n\nThe position", kibitz(*threat, "random"))
    row = kibitz.json(*threat, "random")["moves"][0]
    assert (row["win"], row["error"], row["visits"]) == (None, None, None)


@pytest.mark.parametrize(
    ("record", "ignored"),
    [
        (DEAL, True),
        ("game: rps; moves: rock", True),
        ("game: durak:open=on; seed: 7", False),
        ("game: durak; trump: H; hand1: 6S; hand2: 7S", False),
        (VIEW, False),
        (CORNER, False),
    ],
)
def test_analyse_says_when_it_ignores_what_the_mover_cannot_see(kibitz, record, ignored):
    done = kibitz.run("analyse", "-e", record, "--bot", "random", "--json")
    assert done.returncode == 0
    assert ("ignoring" in done.stderr) == ignored


def test_looking_at_the_search_does_not_change_it(kibitz, tmp_path):
    done = kibitz.run(*SEARCH, "--tree", "tree.HTML", "--trace", 2, "--json")
    assert json.loads(done.stdout)["moves"] == kibitz.json(*SEARCH)["moves"]
    assert "<html" in (tmp_path / "tree.HTML").read_text("utf-8")
    assert done.stderr
    assert kibitz(*SEARCH, "--trace", 2).startswith(done.stderr)


def test_a_file_is_replaced_through_its_link_and_keeps_its_permissions(kibitz, tmp_path):
    target, link = tmp_path / "kept", tmp_path / "tree.dot"
    target.write_text("old")
    target.chmod(0o600)
    link.symlink_to(target)
    kibitz(*SEARCH, "--tree", link, "--force")
    assert link.is_symlink()
    assert target.read_text("utf-8").startswith("digraph")
    assert target.stat().st_mode & 0o777 == 0o600
    assert sorted(tmp_path.iterdir()) == [target, link]


def test_a_failed_write_keeps_the_old_file(kibitz, tmp_path):
    def limit_file_size():
        signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
        resource.setrlimit(resource.RLIMIT_FSIZE, (16, 16))

    tree = tmp_path / "tree.dot"
    tree.write_text("old")
    command = [kibitz.path, *SEARCH, "--tree", tree, "--force"]
    done = subprocess.run(command, preexec_fn=limit_file_size, capture_output=True, check=False)
    assert done.returncode == 1
    assert b"cannot write" in done.stderr
    assert list(tmp_path.iterdir()) == [tree]
    assert tree.read_text() == "old"


def test_a_file_may_be_standard_output(kibitz, tmp_path):
    (tmp_path / "tree.dot").symlink_to("/dev/stdout")
    with (tmp_path / "log").open("w") as log:
        command = [kibitz.path, *SEARCH, "--tree", tmp_path / "tree.dot"]
        subprocess.run(command, stdout=log, check=True)
    text = (tmp_path / "log").read_text("utf-8")
    assert text.startswith("digraph")
    assert "Best for seat 1" in text


def test_analyse_can_ask_an_outside_program(kibitz):
    bot = f"exec:'{kibitz.path}' engine"
    assert kibitz.json("analyse", "-e", "game: nim:heaps=3", "--bot", bot)["best"] == "1-3"


def test_solve_prints_values_and_a_line(kibitz):
    text = kibitz("solve", "-e", PUZZLE)
    assert text.startswith("Value for seat 1: win\n")
    assert re.findall(r"^(\S+) +win$", text, re.MULTILINE) == ["4", "5"]
    assert re.search(r"^Best line: [45], ", text, re.MULTILINE)


def test_solve_takes_a_view_that_fits_one_deal(kibitz):
    record = "game: durak; trump: H; hand1: 6S 7D 9S 10D; hand2: 7C 8C 8S 10S"
    view = re.sub("hand2: .*", "hand2: ?4", kibitz("view", "-e", record, "--seat", 1))
    assert kibitz.json("solve", "-e", view)["moves"] == kibitz.json("solve", "-e", record)["moves"]


def test_solve_gives_up_with_unknown(kibitz):
    reply = kibitz.json("solve", "-e", "game: connect4", "--ms", 20, "--memory", 1)
    assert (reply["value"], reply["line"]) == ("unknown", [])
    assert [row["value"] for row in reply["moves"]] == ["unknown"] * 7


def catches_ctrl_c(process):
    status = Path(f"/proc/{process.pid}/status").read_text()
    return int(re.search(r"SigCgt:\s*(\w+)", status)[1], 16) >> (signal.SIGINT - 1) & 1


def test_ctrl_c_gives_the_answer_so_far(kibitz):
    command = [kibitz.path, "solve", "-e", "game: connect4", "--ms", "600000"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        try:
            deadline = time.monotonic() + TIMEOUT
            while not catches_ctrl_c(process) and time.monotonic() < deadline:
                time.sleep(0.01)
            process.send_signal(signal.SIGINT)
            assert process.communicate(timeout=TIMEOUT)[0].startswith("Value for seat 1: unknown")
        finally:
            process.kill()


def test_bench_measures_every_game(kibitz):
    speeds = kibitz.json("bench")["playouts_per_second"]
    assert list(speeds) == GAMES
    assert all(speed > 0 for speed in speeds.values())
