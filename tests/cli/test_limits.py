"""Input at and past the limits of docs/developers/limits.md, with little memory and CPU time."""

import json
import subprocess

import pytest

from conftest import TIMEOUT

MIB = 1 << 20
GAME = "game: tictactoe\n"
LEARN = "train tictactoe --method log --out net --csv"


def confined(kibitz, script, mib=128):
    """Runs a shell script in which $K is the program, killed after 3 s of processor time."""
    return subprocess.run(
        ["sh", "-c", f"ulimit -v {mib * 1024}; ulimit -t 3; {script}"],
        stdin=subprocess.DEVNULL,
        capture_output=True,
        encoding="utf-8",
        cwd=kibitz.folder,
        env={**kibitz.env, "K": kibitz.path},
        timeout=TIMEOUT,
        check=False,
    )


def assert_too_long(done, limit):
    assert done.returncode == 2, done.stderr
    assert done.stderr.endswith(f"is too long: the limit is {limit} bytes\n")


@pytest.mark.parametrize("source", ["$K {} /dev/zero", "yes | $K {} -", "$K {} huge"])
@pytest.mark.parametrize(
    "command",
    [
        "moves",
        "view --seat 1",
        "analyse",
        "solve",
        "review --seat 1",
        "play --from",
        "follow --from",
    ],
)
def test_an_endless_record_is_refused(kibitz, command, source):
    done = confined(kibitz, "truncate -s 1G huge; " + source.format(command))
    assert_too_long(done, MIB)


@pytest.mark.parametrize(
    ("script", "limit", "memory"),
    [
        ("$K analyse -e 'game: nim' --bot net:file=/dev/zero", 64, 128),
        ("$K analyse -e 'game: nim' --bot net:file=huge", 64, 64),
        ("mv huge net.checkpoint; $K train nim --games 1 --resume --out net", 256, 64),
        (f"$K {LEARN} huge", 256, 64),
        (f"$K {LEARN} /dev/zero", 256, 320),
    ],
)
def test_an_endless_net_or_log_is_refused(kibitz, script, limit, memory):
    assert_too_long(confined(kibitz, "truncate -s 1G huge; " + script, memory), limit * MIB)


@pytest.mark.parametrize("source", ["$K {} --save game </dev/zero", "yes '' | $K {} --save game"])
@pytest.mark.parametrize("command", ["play tictactoe --bot rules", "follow tictactoe --bot rules"])
def test_an_endless_answer_ends_the_game_and_keeps_it(kibitz, command, source):
    assert_too_long(confined(kibitz, source.format(command)), MIB)
    assert kibitz.json("moves", "game")["moves"]


def test_a_record_may_fill_its_limit(kibitz):
    assert kibitz.json("moves", "-", stdin=GAME.ljust(MIB, "#"))["turn"] == 1
    assert "too long" in kibitz.refused("moves", "-", stdin=GAME.ljust(MIB + 1, "#"))


def test_a_request_may_fill_its_limits(engine):
    def request(nesting=1):
        line = json.dumps({"do": "moves", "record": GAME, "id": "@"})
        return line.replace('"@"', "[" * nesting + "]" * nesting).encode()

    assert engine.send(request().ljust(2 * MIB))["turn"] == 1
    assert "too long" in engine.send(request().ljust(2 * MIB + 1))["error"]
    assert "2048" in engine.send(request(2048))["error"]
    assert "at most 1048576 bytes" in engine.ask("moves", record=GAME.ljust(MIB + 1))["error"]
    engine.process.stdin.write(request(2047) + b"\n")
    engine.process.stdin.flush()
    assert b'"turn":1' in engine.process.stdout.readline()  # too deep for Python's parser


def test_a_long_request_is_refused_before_it_ends(engine):
    assert "too long" in engine.send(bytes(2 * MIB + 1), end=b"")["error"]


def test_the_engine_goes_on_after_a_request_larger_than_its_memory(kibitz):
    request = json.dumps({"do": "moves", "record": GAME.strip()})
    done = confined(kibitz, f"(head -c 64M /dev/zero; echo; echo '{request}') | $K engine", 64)
    refusal, reply = map(json.loads, done.stdout.splitlines())
    assert "too long" in refusal["error"]
    assert reply["turn"] == 1


@pytest.mark.parametrize(
    ("text", "outcome"),
    [
        pytest.param(
            "seed x\n" * 70_000 + "moves:\n" * 70_000 + GAME + "seed: 1", "0", id="titles"
        ),
        pytest.param(GAME + "#a" + "\u0301" * 100_000 + "\u0323" * 100_000, "accents", id="marks"),
        pytest.param(GAME + "#a" + "\u0f73\u200b" * 100_000, "accents", id="hidden marks"),
    ],
)
def test_no_record_takes_long_to_read(kibitz, text, outcome):
    (kibitz.folder / "game").write_text(text, "utf-8")
    done = confined(kibitz, "$K moves game")
    assert outcome in done.stdout + done.stderr
