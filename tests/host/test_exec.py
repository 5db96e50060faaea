"""`exec:` bots: what they are sent, and what happens when they misbehave."""

import json
import shlex
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest

from conftest import ROOT

EXAMPLE = ROOT / "examples" / "bot.py"
PYTHON = shlex.quote(sys.executable)
EXAMPLE_BOT = f"{PYTHON} {shlex.quote(str(EXAMPLE))}"


def is_running(pid):
    try:
        return ") Z " not in Path(f"/proc/{pid}/stat").read_text()
    except OSError:
        return False


def all_have_gone(pid_file):
    pids = pid_file.read_text().split()
    deadline = time.monotonic() + 5
    while any(map(is_running, pids)) and time.monotonic() < deadline:
        time.sleep(0.02)
    return pids and not any(map(is_running, pids))


@pytest.mark.parametrize("game", ["durak:transfer=on,players=3", "doudizhu", "rps", "connect4"])
def test_the_example_plays_every_kind_of_game(kibitz, game):
    match = ["arena", game, f"exec:{EXAMPLE_BOT}", "random", "--deals", 6, "--seed", 1]
    one, two = (kibitz.json(*match, "--threads", threads) for threads in (1, 2))
    assert one["forfeits"] == two["forfeits"] == [0, 0]
    assert one["by_seat"] == two["by_seat"]


def test_the_engine_is_an_outside_bot(kibitz):
    bot = f"exec:{shlex.quote(kibitz.path)} engine"
    report = kibitz.json("arena", "nim:heaps=1-2", bot, "random", "--deals", 2, "--seed", 1)
    assert report["forfeits"] == [0, 0]
    assert report["by_seat"][0] == 1


@pytest.mark.parametrize("game", ["durak", "doudizhu:bidding=off"])
def test_a_process_is_sent_one_seat_s_view_and_nothing_else(kibitz, engine, game):
    spy = f"exec:tee log.$$ | {EXAMPLE_BOT}"
    kibitz("arena", game, spy, "random", "--deals", 1, "--seed", 987654321)
    seats = []
    for log in kibitz.folder.glob("log.*"):
        requests = [json.loads(line) for line in log.read_text().splitlines()]
        turns = set()
        for request in requests:
            assert set(request) == {"id", "do", "record", "legal", "seed"}
            assert request["do"] == "analyse" and request["seed"] != 987654321
            record = request["record"]
            assert "?" in record and "seed" not in record
            position = engine("moves", record=record)
            assert position["moves"] == request["legal"]
            assert engine("view", record=record, seat=position["turn"])["record"] == record
            turns.add(position["turn"])
        seats += turns
        assert len(turns) == 1
    assert sorted(seats) == ([1, 2] if game == "durak" else [1, 2, 3])


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ("sleep 100", "did not answer within 0.3 s"),
        ("printf '{'; sleep 100", "did not answer"),
        ("yes ''", "did not answer"),
        ("exit 3", "status 3"),
        ("read line; kill -9 $$", "died"),
        ("exec <&- >&-; sleep 100", "closed"),
        ("no-such-program-here", "cannot find"),
        ("cat /dev/zero", "without ending the line"),
        ("yes", "not one JSON object"),
        ("cat", '"best"'),
        ("""read line; echo '{"best":"9"}'""", 'illegal move "9"'),
        ("""read line; echo '{"id":0,"best":"4"}'""", "id"),
        ("""read line; echo '{"error":"no idea"}'""", "no idea"),
    ],
)
@pytest.mark.bad_input
def test_a_misbehaving_bot_forfeits(kibitz, command, cause):
    timeout = 0.3 if "did not answer" in cause else 20
    flags = ["--deals", 1, "--timeout", timeout]
    report = kibitz.json("arena", "tictactoe", "random", f"exec:{command}", *flags)
    assert (report["score"], report["forfeits"]) == (1, [0, 2])
    assert cause in report["first_forfeit"][1]


def test_it_is_started_again_after_a_forfeit(kibitz):
    bot = f"exec:mkdir once 2>/dev/null && exit 1; {EXAMPLE_BOT}"
    flags = ["--deals", 3, "--threads", 1, "--save", "out"]
    assert "forfeited 1 of its games" in kibitz("arena", "tictactoe", bot, "random", *flags)
    noted = [path.name for path in kibitz.folder.glob("out/*") if "# forfeited" in path.read_text()]
    assert noted == ["1v2-deal0001-game1.txt"]


@pytest.mark.parametrize("then", ["wait", EXAMPLE_BOT])
def test_nothing_that_it_started_is_left_behind(kibitz, then):
    bot = f"exec:sleep 100 2>&- & echo $$ $! >> pids; {then}"
    kibitz("arena", "rps", bot, "random", "--deals", 2, "--timeout", 0.5)
    assert all_have_gone(kibitz.folder / "pids")


def test_ctrl_c_does_not_wait_for_it_or_count_a_forfeit(kibitz):
    bot = "exec:echo $$ > pid; mv pid pids; exec sleep 100"
    command = [kibitz.path, "arena", "rps", bot, "random", "--deals=1", "--timeout=100", "--json"]
    with subprocess.Popen(command, cwd=kibitz.folder, stdout=subprocess.PIPE) as process:
        while process.poll() is None and not (kibitz.folder / "pids").exists():
            time.sleep(0.01)
        process.send_signal(signal.SIGINT)
        report = json.loads(process.communicate(timeout=30)[0])
    assert (report["deals"], report["score"], report["forfeits"]) == (0, None, [0, 0])
    assert all_have_gone(kibitz.folder / "pids")


def test_it_needs_a_command(kibitz):
    assert "needs a command" in kibitz.refused("arena", "rps", "exec: ", "random")
