"""No command replaces a file that is not its own."""

import shutil
import signal
import subprocess
import time
from pathlib import Path

import pytest
from test_play import moves_in, play
from test_train import DURAK, metadata

from conftest import TIMEOUT

TRAIN = "train tictactoe --threads 1 --out"
SWEEP = "arena nim uct random --sweep iterations=1,2 --threads 1 --plot"
ARENA = "arena nim rules random --threads 1 --save out --deals"
WRITERS = [
    (f"{TRAIN} f --games 64", "f"),
    (f"{TRAIN} f --games 64", "f.checkpoint"),
    (f"{TRAIN} f --games 64", "f.csv"),
    (f"{TRAIN} f --games 64", "f.svg"),
    (f"{TRAIN} f --games 9 --method imitate", "f"),
    ("selfplay tictactoe --games 2 --csv f", "f"),
    (f"{SWEEP} f --deals 1", "f"),
    ("play nim --bot rules --save f", "f"),
    ("analyse -e game:nim --bot uct:iterations=9 --tree f.dot", "f.dot"),
]
VIEW = "game: durak; trump: H; hand1: 7S 9D AH; hand2: ?3; turn: 1"


def contents(kibitz):
    files = (path for path in kibitz.folder.rglob("*") if path.is_file())
    return {str(path.relative_to(kibitz.folder)): path.read_bytes() for path in files}


def wait_until(condition):
    deadline = time.monotonic() + TIMEOUT
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.01)


@pytest.fixture
def start(kibitz):
    started = []

    def run(words):
        pipes = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE)
        command = [kibitz.path, *words.split()]
        started.append(
            subprocess.Popen(command, cwd=kibitz.folder, env=kibitz.env, text=True, **pipes)
        )
        return started[-1]

    yield run
    for process in started:
        process.kill()
        process.wait()


def stop(process):
    """Presses Ctrl-C once the program catches it, and returns its standard error."""

    def catches():
        status = Path(f"/proc/{process.pid}/status").read_text()
        return int(status.split("SigCgt:")[1].split()[0], 16) >> (signal.SIGINT - 1) & 1

    wait_until(catches)
    process.send_signal(signal.SIGINT)
    errors = process.communicate(timeout=TIMEOUT)[1]
    assert process.returncode == 0, errors
    return errors


@pytest.mark.parametrize(("words", "name"), WRITERS)
def test_a_file_is_replaced_only_with_force(kibitz, words, name):
    (kibitz.folder / name).write_text("mine")
    message = kibitz.refused(*words.split())
    assert name in message and "--force" in message
    assert contents(kibitz) == {name: b"mine"}
    kibitz(*words.split(), "--force")
    after = contents(kibitz)
    assert after[name] not in (b"mine", b"")
    assert after.keys() <= {name, "f", "f.checkpoint", "f.csv", "f.svg"}


@pytest.mark.parametrize(("words", "name"), WRITERS)
def test_an_empty_file_needs_no_force(kibitz, words, name):
    (kibitz.folder / name).touch()
    kibitz(*words.split())
    assert contents(kibitz)[name]


@pytest.mark.parametrize(
    "words",
    [
        "train durak --games 64 --against net:file=net --out ./net",
        "train durak --games 64 --against net:file=net --out link --resume",
        "arena durak uct net:file=net --sweep iterations=1 --plot link",
        "play durak --bot net:file=link --save net",
        "follow durak --bot net:file=net --save net",
        "play --from view --save ./view",
        "follow --from view --save view",
        "train tictactoe --method log --csv log --out log",
    ],
)
def test_an_input_is_not_replaced_even_with_force(kibitz, words):
    shutil.copy(DURAK, kibitz.folder / "net")
    (kibitz.folder / "link").symlink_to("net")
    (kibitz.folder / "view").write_text(VIEW)
    kibitz("selfplay", "tictactoe", "--games", 2, "--csv", "log")
    before = contents(kibitz)
    assert "not even --force" in kibitz.refused(*words.split(), "--force")
    assert contents(kibitz) == before


@pytest.mark.parametrize(
    "words",
    [
        "selfplay connect4 --games 9999 --bot uct:iterations=10000 --csv f",
        f"{TRAIN} f --minutes 9 --method imitate",
        f"{TRAIN} f --minutes 9",
        f"{SWEEP} f --deals 10000000",
    ],
)
def test_a_stopped_run_leaves_the_whole_file(kibitz, start, words):
    (kibitz.folder / "f").write_text("whole")
    assert "f-2" in stop(start(f"{words} --force"))
    after = contents(kibitz)
    assert after["f"] == b"whole" and after["f-2"]


def test_a_stopped_search_leaves_the_whole_tree(kibitz, start):
    (kibitz.folder / "f.dot").write_text("whole")
    stop(start("analyse -e game:connect4 --bot uct:ms=100000,threads=1 --tree f.dot --force"))
    assert contents(kibitz)["f.dot"] == b"whole"


def test_a_stopped_run_with_force_goes_on_beside_the_earlier_one(kibitz, start):
    kibitz(*f"{TRAIN} f --games 64".split())
    before = contents(kibitz)
    assert "--resume --out f-2" in stop(start(f"{TRAIN} f --minutes 9 --force"))
    games = int(metadata(kibitz.folder / "f-2.checkpoint")["games"]) + 64
    assert kibitz.json(*f"{TRAIN} f-2 --resume --games {games}".split())["games"] == games
    assert before.items() < contents(kibitz).items()


def test_resume_replaces_its_own_curve_but_not_another_table(kibitz):
    words = f"{TRAIN} f --resume --games 128".split()
    kibitz(*f"{TRAIN} f --games 64".split())
    (kibitz.folder / "f.checkpoint").unlink()
    kibitz(*words)
    (kibitz.folder / "f.checkpoint").unlink()
    (kibitz.folder / "f.csv").write_text("mine")
    before = contents(kibitz)
    assert "f.csv exists" in kibitz.refused(*words)
    assert contents(kibitz) == before


def test_a_run_gives_way_to_a_net_that_is_put_in_its_place(kibitz, start):
    process = start(f"{TRAIN} f --minutes 9")
    wait_until((kibitz.folder / "f.svg").exists)
    (kibitz.folder / "f").write_text("mine")
    assert "--resume --out f-2" in stop(process)
    assert contents(kibitz)["f"] == b"mine"
    assert metadata(kibitz.folder / "f-2.checkpoint")["kibitz"] == "checkpoint"


def test_the_arena_never_mixes_two_runs(kibitz, start):
    (kibitz.folder / "out").mkdir()
    (kibitz.folder / "out" / "notes.txt").write_text("mine")
    kibitz(*ARENA.split(), 3)
    before = contents(kibitz)
    assert "--force" in kibitz.refused(*ARENA.split(), 1)
    process = start(f"{ARENA} 10000000 --force")
    wait_until((kibitz.folder / "out" / "run-2").exists)
    assert "out/run-2" in stop(process)
    shutil.rmtree(kibitz.folder / "out" / "run-2")
    assert contents(kibitz) == before
    kibitz(*ARENA.split(), 1, "--force")
    names = {path.name for path in (kibitz.folder / "out").iterdir()}
    assert names == {"notes.txt", "1v2-deal0001-game1.txt", "1v2-deal0001-game2.txt"}


@pytest.mark.parametrize("flags", ["durak", "--from durak.txt"])
def test_two_follows_at_once_keep_both_games(kibitz, start, flags):
    opening = "6s 7s 9d jc kh ah\nqh\n1\n"
    if "--from" in flags:
        kibitz("follow", "durak", "--bot", "rules", stdin=opening)
        opening = ""
    both = [start(f"follow {flags} --bot rules") for _ in range(2)]
    for process in both:
        assert any("kept in durak.txt" in line for line in process.stdout)
    for process, move in zip(both, ["6S", "7S"], strict=True):
        out = process.communicate(f"{opening}{move}\n", timeout=TIMEOUT)[0]
        name = out.split("Saved in ")[1].removesuffix(".\n")
        assert moves_in(kibitz.folder / name) == [move]
    games = [moves_in(path) for path in kibitz.folder.iterdir()]
    assert ["6S"] in games and ["7S"] in games


def test_follow_replaces_a_named_file_with_force(kibitz):
    (kibitz.folder / "f").write_text("mine")
    kibitz("follow", "-e", VIEW, "--bot", "rules", "--save", "f", "--force")
    assert b"hand2: ?3" in contents(kibitz)["f"]


def test_save_does_not_put_invented_cards_in_a_view(kibitz):
    (kibitz.folder / "view").write_text(VIEW)
    out = play(kibitz, ["save view", "yes", "save"], "--from", "view")
    assert "invented cards" in out and "Saved in durak.txt" in out
    assert (kibitz.folder / "view").read_text() == VIEW


def test_a_game_goes_on_in_its_own_file_under_any_name(kibitz):
    play(kibitz, ["4"], "connect4", "--save", "g")
    play(kibitz, ["4", "save g", "1"], "--from", "g", "--save", "./g")
    assert "Replace" not in play(kibitz, ["2", "save ./g"], "--from", "g")
    assert contents(kibitz).keys() == {"g"}
    assert len(moves_in(kibitz.folder / "g")) == 8


def test_save_replaces_another_file_after_a_yes(kibitz):
    (kibitz.folder / "f").write_text("mine")
    assert play(kibitz, ["save f", "yes", "4", "save"], "connect4").count("Replace it?") == 1
    assert len(moves_in(kibitz.folder / "f")) == 2


@pytest.mark.parametrize(("lang", "word"), [("en", "exists"), ("ru", "уже есть"), ("zh", "已存在")])
def test_play_refuses_in_its_language_before_it_asks_for_a_game(kibitz, lang, word):
    (kibitz.folder / "f").write_text("mine")
    assert word in kibitz.refused("play", "--save", "f", "--lang", lang)
