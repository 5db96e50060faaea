"""kibitz-mpi under mpirun, on this machine. `make test-mpi` runs this file."""

import json
import os
import shutil
import signal
import subprocess
import time
from pathlib import Path

import numpy as np
import pytest
from safetensors.numpy import load_file, save_file
from test_against import FIRST_LEGAL, SMALL
from test_train import DURAK, metadata

from conftest import TIMEOUT
from mpi import LOCAL, PROGRAM

# The ranks may share a core, and a container may not let them read each other's memory.
CROWDED = {
    "OMPI_MCA_hwloc_base_binding_policy": "none",
    "OMPI_MCA_mpi_yield_when_idle": "1",
    "OMPI_MCA_btl_vader_single_copy_mechanism": "none",
}


class Job:
    """Rank 0 works in the test's folder, and the others in an empty one, as on other machines."""

    def __init__(self, kibitz):
        self.folder = kibitz.folder
        self.elsewhere = kibitz.folder / "elsewhere"
        self.elsewhere.mkdir()
        self.env = kibitz.env | LOCAL | CROWDED | {"OMPI_MCA_orte_tmpdir_base": str(self.folder)}
        self.started = []

    def start(self, ranks, *args, others=None):
        command = ["mpirun", "-n", 1, PROGRAM, *args]
        if ranks > 1:
            command += [":", "-n", ranks - 1, "-wdir", self.elsewhere, PROGRAM, *(others or args)]
        pipes = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
        self.started.append(
            subprocess.Popen(map(str, command), cwd=self.folder, env=self.env, text=True, **pipes)
        )
        return self.started[-1]

    def __call__(self, ranks, *args):
        process = self.start(ranks, *args)
        out, errors = process.communicate(timeout=TIMEOUT)
        assert process.returncode == 0, errors
        assert list(self.elsewhere.iterdir()) == []
        return out

    def json(self, ranks, *args):
        return json.loads(self(ranks, *args, "--json"))

    def fails(self, ranks, *args, status=2, **options):
        """The one message of a job that must fail."""
        process = self.start(ranks, *args, **options)
        out, errors = process.communicate(timeout=TIMEOUT)
        assert (process.returncode, out) == (status, ""), errors
        (message,) = [line for line in errors.splitlines() if line.startswith("kibitz:")]
        return message


@pytest.fixture
def job(kibitz):
    made = Job(kibitz)
    yield made
    for process in made.started:
        process.terminate()
        process.wait(TIMEOUT)


def wait_until(condition):
    deadline = time.monotonic() + TIMEOUT
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.05)


def signal_rank(process, rank, number):
    children = Path(f"/proc/{process.pid}/task").glob("*/children")
    (pid,) = [
        int(pid)
        for path in children
        for pid in path.read_text().split()
        if f"\0OMPI_COMM_WORLD_RANK={rank}\0" in "\0" + Path(f"/proc/{pid}/environ").read_text()
    ]
    os.kill(pid, number)


def untimed(reply):
    for match in reply.get("matches", [reply]):
        del match["ms_per_move"]
    return reply


def same_tensors(a, b):
    a, b = load_file(a), load_file(b)
    return a.keys() == b.keys() and all(np.array_equal(a[name], b[name]) for name in a)


@pytest.mark.parametrize(
    ("ranks", "words"),
    [
        (2, "tictactoe random rules --deals 5000 --threads 2"),
        (3, "durak:players=3 rules lowest random --deals 20"),
        (3, "durak rules lowest --sprt --margin 0.05"),
        (3, "connect4 uct random --sweep iterations=2,20 --deals 2 --plot plot.svg"),
        (2, "durak net:file=mine rules --deals 21"),
    ],
)
def test_the_arena_gives_the_result_of_one_process(kibitz, job, ranks, words):
    shutil.copy(DURAK, kibitz.folder / "mine")
    reply = job.json(ranks, "arena", *words.split())  # with rank 0's own choice of seed
    alone = kibitz.json("arena", *words.split(), "--seed", reply["seed"], "--force")
    assert untimed(reply) == untimed(alone)


@pytest.mark.parametrize("bot", ["random", "exec:exit 3"])
def test_rank_0_saves_the_games_of_all(kibitz, job, bot):
    words = ("arena", "doudizhu", "rules", bot, "--deals", 5, "--seed", 1, "--save")
    assert untimed(job.json(2, *words, "a")) == untimed(kibitz.json(*words, "b"))
    a, b = ({p.name: p.read_text() for p in (kibitz.folder / name).iterdir()} for name in "ab")
    assert len(a) == 15
    assert a == b


def test_a_signal_to_any_rank_ends_a_round_robin_with_a_report(kibitz, job):
    words = ("durak", "rules", "lowest", "random", "--deals", 10**7, "--save", "games", "--json")
    process = job.start(2, "arena", *words)
    wait_until((kibitz.folder / "games" / "1v2-deal0002-game1.txt").exists)
    signal_rank(process, 1, signal.SIGINT)
    reply = json.loads(process.communicate(timeout=TIMEOUT)[0])
    assert (process.returncode, reply["interrupted"], len(reply["matches"])) == (0, True, 1)
    assert reply["matches"][0]["deals"] >= 2


@pytest.mark.parametrize(
    ("ranks", "words"),
    [
        (2, "doudizhu --all-rules"),
        (2, "durak --optimiser muon"),
        (3, "durak --against lowest --sparring 0.5"),
    ],
)
def test_ranks_learn_the_same_weights_as_threads(kibitz, job, ranks, words):
    words = ("train", *words.split(), *SMALL, "--games", 200, "--seed", 1)
    spread = job.json(ranks, *words, "--threads", 1, "--out", "a")
    alone = kibitz.json(*words, "--threads", ranks, "--out", "b")
    assert (spread["games"], spread["score"]) == (200, alone["score"])
    for ending in ("", ".checkpoint"):
        assert same_tensors(kibitz.folder / f"a{ending}", kibitz.folder / f"b{ending}")
    assert metadata(kibitz.folder / "a")["commands"].startswith(f"mpirun -n {ranks} kibitz-mpi")


def test_ranks_with_threads_of_their_own_add_up_the_same_gradient(kibitz, job):
    words = ("train", "tictactoe", "--games", 64, "--seed", 1)
    job(2, *words, "--threads", 2, "--out", "a")
    kibitz(*words, "--threads", 4, "--out", "b")
    a, b = (load_file(kibitz.folder / f"{name}.checkpoint")["critic.mean"] for name in "ab")
    assert np.abs(a - b).max() < 1e-4 * np.abs(b).max()


def test_every_rank_revives_the_same_units(kibitz, job):
    kibitz("train", "tictactoe", "--games", 64, "--seed", 1, "--out", "net")
    path = kibitz.folder / "net.checkpoint"
    tensors, first = load_file(path), load_file(kibitz.folder / "net")["policy.first"]
    last_bias = (0, first.size - 1)
    tensors["policy.weights"][last_bias] = -20
    tensors["policy.square"][:] = tensors["policy.mean"][:] = 0
    for name in "ab":  # dead units are looked for every 1,500 steps
        save_file(tensors, path.with_stem(name), metadata(path) | {"steps": "1499"})
    words = ("train", "tictactoe", "--resume", "--games", 256)
    job(2, *words, "--threads", 1, "--out", "a")
    kibitz(*words, "--threads", 2, "--out", "b")
    assert load_file(path.with_stem("a"))["policy.weights"][last_bias] > -1
    assert same_tensors(path.with_stem("a"), path.with_stem("b"))


@pytest.mark.parametrize(("how", "then"), [(signal.SIGTERM, 1), (signal.SIGKILL, 3)])
def test_a_killed_job_resumes_with_other_ranks(kibitz, job, how, then):
    words = ("train", "tictactoe", "--out", "net")
    checkpoint = kibitz.folder / "net.checkpoint"
    kibitz(*words, "--games", 128)
    process = job.start(2, *words, "--resume", "--minutes", 10)
    wait_until(lambda: "mpirun" in metadata(checkpoint)["commands"])
    signal_rank(process, 1, how)
    errors = process.communicate(timeout=TIMEOUT)[1]
    assert errors.count("stopped early") == (process.returncode == 0) == (how == signal.SIGTERM)
    games = int(metadata(checkpoint)["games"])
    assert games >= 128
    assert job.json(then, *words, "--resume", "--games", games + 64)["games"] == games + 64
    assert len(metadata(checkpoint)["commands"].splitlines()) == 3


def test_the_ranks_share_a_time_limit(job):
    assert job.json(3, "train", "tictactoe", "--out", "net", "--minutes", 0.003)["seconds"] >= 0.18


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("arena durak net:file=missing rules", "missing"),
        ("arena durak rules random --save /dev/null", "/dev/null"),
        ("train tictactoe --out nowhere/net", "nowhere/net"),
    ],
)
def test_an_error_on_rank_0_ends_all(job, words, cause):
    assert cause in job.fails(2, *words.split())


def test_an_error_on_another_rank_is_reported_by_rank_0(kibitz, job):
    (kibitz.folder / "here").touch()
    bot = f"exec:test -f here && {FIRST_LEGAL}"
    message = job.fails(2, "train", "tictactoe", "--out", "net", "--against", bot, status=1)
    assert message.startswith("kibitz: rank 1: the opponent: ")


def test_ranks_with_different_commands_do_not_hang(job):
    words = ("arena", "durak", "rules", "random")
    assert "same command" in job.fails(2, *words, others=["--version"], status=1)


def test_other_commands_run_once(kibitz, job):
    words = ("moves", "-e", "game: durak; seed: 1")
    assert job(2, *words) == kibitz(*words)
    words = ("train", "tictactoe", "--method", "imitate", "--games", 10, "--out", "net")
    assert job.json(2, *words)["games"] == 10


@pytest.mark.parametrize(
    "words",
    [
        "--out net",
        "--out net --force --against net:file=net",
        "--out net --resume --against net:file=net",
    ],
)
def test_a_job_does_not_replace_a_net(kibitz, job, words):
    net = Path(shutil.copy(DURAK, kibitz.folder / "net"))
    assert "--force" in job.fails(2, "train", "durak", "--games", 64, *words.split())
    assert net.read_bytes() == Path(DURAK).read_bytes()


def test_a_job_listens_only_on_the_loopback(kibitz, job):
    process = job.start(2, "arena", "durak", "rules", "lowest", "--deals", 10**7, "--save", "out")
    wait_until((kibitz.folder / "out" / "1v2-deal0001-game1.txt").exists)
    children = Path(f"/proc/{process.pid}/task").glob("*/children")
    pids = [process.pid, *(pid for path in children for pid in path.read_text().split())]
    own = {path.resolve().name for pid in pids for path in Path(f"/proc/{pid}/fd").iterdir()}
    rows = [
        row.split()
        for path in Path("/proc/net").glob("tcp*")
        for row in path.read_text().splitlines()
    ]
    listening = {
        row[1].split(":")[0] for row in rows if row[3] == "0A" and f"socket:[{row[9]}]" in own
    }
    assert listening - {"0" * 24 + "01000000"} == {"0100007F"}  # ::1 and 127.0.0.1


def test_the_plain_program_does_not_need_mpi(kibitz):
    plain, spread = (subprocess.check_output(["ldd", path]) for path in (kibitz.path, PROGRAM))
    assert (b"libmpi" in plain, b"libmpi" in spread) == (False, True)
