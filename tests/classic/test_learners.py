"""`train` on the small games: self-play, imitation, and learning from a log."""

import shutil

import pytest
from safetensors import safe_open

from conftest import ROOT
from learners import losing_lines

SAMPLES = ROOT / "tests" / "samples"


def score(kibitz, game, bot, other="random", deals=1000):
    return kibitz.json("arena", game, bot, other, "--deals", deals, "--seed", 1)["score"]


def train(kibitz, game, *flags, seed=1, out="net"):
    return kibitz.json("train", game, *flags, "--threads", 1, "--seed", seed, "--out", out)


def losses(engine, net):
    return [losing_lines(engine, net, seat) for seat in (1, 2)]


@pytest.mark.parametrize("seed", [1, 2])
def test_selfplay_leaves_no_losing_line(kibitz, engine, seed):
    train(kibitz, "tictactoe", "--games", 70000, seed=seed)
    assert losses(engine, "net") == [0, 0]


def test_an_untrained_net_has_losing_lines(kibitz, engine):
    train(kibitz, "tictactoe", "--method", "imitate", "--games", 1)
    assert min(losses(engine, "net")) > 0


@pytest.mark.parametrize("game", ["nim:heaps=2-3-4", "nim:heaps=2-3-4,misere=on"])
def test_selfplay_wins_a_won_nim_against_perfect_play(kibitz, game):
    train(kibitz, game, "--games", 20000)
    assert score(kibitz, game, "net:file=net", "minimax", deals=50) == 0.5


def test_one_nim_net_learns_both_endings(kibitz):
    train(kibitz, "nim", "--all-rules", "--games", 5000)
    for misere, best in [("off", "1-3"), ("on", "1-2")]:
        record = f"game: nim:heaps=3,misere={misere}"
        assert kibitz.json("analyse", "-e", record, "--bot", "net:file=net")["best"] == best


@pytest.mark.parametrize(("game", "least"), [("tictactoe", 0.93), ("connect4", 0.8)])
def test_imitation_beats_random(kibitz, game, least):
    reply = train(kibitz, game, "--method", "imitate", "--games", 30000, "--hidden", 50)
    assert reply["games"] == 30000
    assert score(kibitz, game, "net:file=net") >= least


def test_forks_close_the_log_learners_losing_lines(kibitz, engine):
    kibitz("selfplay", "tictactoe", "--games", 50000, "--seed", 1, "--csv", "log")
    for out, flags in [("plain", []), ("forks", ["--forks"])]:
        reply = train(kibitz, "tictactoe", "--method", "log", "--csv", "log", *flags, out=out)
        assert reply["games"] == 50000
        assert score(kibitz, "tictactoe", f"net:file={out}") >= 0.93
    assert losses(engine, "plain")[1] > 0
    assert losses(engine, "forks") == [0, 0]


def test_a_seed_repeats_a_net_that_other_programs_can_read(kibitz, tmp_path):
    for out, seed in [("a", 1), ("b", 1), ("c", 2)]:
        flags = ["--method", "imitate", "--games", 100, "--hidden", 20]
        train(kibitz, "connect4", *flags, seed=seed, out=out)
    a, b, c = ((tmp_path / name).read_bytes() for name in "abc")
    assert a == b != c
    with safe_open(tmp_path / "a", "numpy") as file:
        assert file.metadata()["architecture"] == "sigmoid:hidden=20"
        assert file.get_slice("hidden").get_shape() == [43, 32]
        assert file.get_slice("output").get_shape() == [21, 16]


def test_the_stored_samples_still_play(kibitz):
    shutil.copy(SAMPLES / "sigmoid.safetensors", kibitz.folder / "net")
    assert score(kibitz, "tictactoe", "net:file=net") >= 0.9
    flags = ["--method", "log", "--csv", SAMPLES / "log.csv", "--forks", "--minutes", 0.001]
    assert train(kibitz, "tictactoe", *flags, "--force")["games"] == 6


@pytest.mark.bad_input
@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("train tictactoe --out n --hidden 9", "--hidden does not go with --method selfplay"),
        ("train tictactoe --out n --csv log", "--csv does not go with"),
        ("train tictactoe --out n --method imitate --forks", "--forks does not go with"),
        ("train tictactoe --out n --method imitate --resume", "--resume does not go with"),
        ("train tictactoe --out n --method imitate --all-rules", "--all-rules does not go with"),
        ("train tictactoe --out n --method imitate --hidden 1025", "1 to 1024"),
        ("train tictactoe --out no/n --method imitate --minutes 60", "cannot write no/n"),
        ("train tictactoe --out n --method log", "--csv FILE"),
        ("train tictactoe --out n --method log --csv log --games 5", "--games does not go with"),
        ("train tictactoe --out n --method log --csv none", "cannot read none"),
        ("train tictactoe --out ./log --method log --csv log", "./log is an input"),
        ("train connect4 --out n --method log --csv log", "log: row 2: the board"),
        ("train nim --out n --method imitate", "nim is not played on a board"),
        ("selfplay durak --games 1 --csv n", "durak is not played on a board"),
        ("selfplay tictactoe --csv n", "--games N"),
        ("selfplay tictactoe --games 1", "--csv FILE"),
        ("selfplay connect4 --games 2000000 --csv n", "at most"),
        ("selfplay tictactoe --games 1 --csv n --bot nobody", "nobody"),
        ("selfplay tictactoe --games 9999 --csv no/n --bot uct", "cannot write no/n"),
        ("arena connect4 net:file=net random", "trained for tictactoe"),
        ("arena tictactoe net:file=short random", "cut short"),
        ("arena tictactoe uct:net=net random", "only net:file= plays"),
    ],
)
def test_wrong_input_is_refused_and_changes_nothing(kibitz, tmp_path, line, cause):
    net = (SAMPLES / "sigmoid.safetensors").read_bytes()
    files = {"net": net, "short": net[:-1], "log": (SAMPLES / "log.csv").read_bytes()}
    for name, content in files.items():
        (tmp_path / name).write_bytes(content)
    assert cause in kibitz.refused(*line.split())
    assert {path.name: path.read_bytes() for path in tmp_path.iterdir()} == files
