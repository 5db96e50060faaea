"""The module in a program with a decimal comma, or with little stack."""

import subprocess
import sys

from test_package import run

CALLS = """
import kibitz, kibitz.dataset, kibitz.pettingzoo
from kibitz.env import Batch

def calls(game, bot):
    start = kibitz.Game(game, seed=1)
    batch = Batch(game, 2, seed=1, opponents=bot, teacher=bot, threads=2)
    env = kibitz.pettingzoo.env(game, opponents={start.turn: bot})
    env.reset(seed=1)
    match = kibitz.arena(game, bot, "rules", deals=2, seed=1, threads=2)
    return (
        kibitz.analyse(start, bot, seed=1).moves,
        (match.score, match.bots),
        batch.observe().values.tobytes(),
        len(kibitz.review(env.unwrapped.game, start.turn, ms=20_000, seed=1).moves),
        next(kibitz.dataset.read(env.unwrapped.game)).choices.tolist(),
    )
"""


def test_results_do_not_depend_on_the_locale(tmp_path, monkeypatch):
    source = b'LC_NUMERIC\ndecimal_point ","\nthousands_sep ""\ngrouping -1\nEND LC_NUMERIC\n'
    (tmp_path / "charmap").write_text("CHARMAP\n<U0000>..<U007F> \\x00\nEND CHARMAP\n")
    # localedef exits with 1 to warn of the categories that are left out.
    command = ["localedef", "--force", "--charmap", "./charmap", "./comma"]
    subprocess.run(command, input=source, cwd=tmp_path, capture_output=True, check=False)
    monkeypatch.setenv("LOCPATH", str(tmp_path))
    script = f"""{CALLS}
import locale
plain = calls("durak:open=on", "uct:c=1.5,iterations=50,memory=8")
locale.setlocale(locale.LC_NUMERIC, "comma")
assert calls("durak:open=on", "uct:c=1.5,iterations=50,memory=8") == plain
print(locale.str(1.5), plain[1][1][0])"""
    done = run(sys.executable, "-c", script)
    assert done.stdout.startswith("1,5 uct:") and "c=1.5" in done.stdout, done.stderr


def test_expert_runs_on_a_small_stack():
    script = f"""{CALLS}
import threading
threading.stack_size(128 << 10)
for game in "durak", "doudizhu:bidding=off":
    thread = threading.Thread(target=lambda: print(len(calls(game, "expert:iterations=8"))))
    thread.start()
    thread.join()"""
    done = run(sys.executable, "-c", script)
    assert (done.returncode, done.stdout) == (0, "5\n5\n"), done.stderr
