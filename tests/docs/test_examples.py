"""Runs the manual's examples. A fenced block's kind says how, and an unknown kind fails."""

import configparser
import json
import re
import shlex
import subprocess
import sys
import tomllib
from urllib.parse import urlsplit

import pytest
from manual import PAGES, blocks, code_spans, name, prose

from conftest import ROOT, TIMEOUT

BLOCKS = [block for page in PAGES for block in blocks(page)]
MAKEFILES = "".join(path.read_text("utf-8") for path in [ROOT / "Makefile", *ROOT.glob("mk/*.mk")])

KINDS_RUN_HERE = {"console", "sh", "record", "jsonl", "websocket", "python", "ini", "nginx"}
# The tests that run a page's blocks of these kinds, as they need a package or the steps before.
ELSEWHERE = {
    "docs/researchers/learn.md": ({"console", "csv"}, "tests/docs/test_course.py"),
    "docs/developers/c.md": ({"c", "sh", "cmake"}, "tests/api/test_install.py"),
    "docs/contributors/add-a-game.md": ({"c", "diff", "sh"}, "tests/api/test_install.py"),
    "docs/developers/wasm.md": ({"js"}, "tests/wasm/test_package.py"),
    "docs/developers/python.md": ({"python"}, "bindings/python/tests/test_package.py"),
    "docs/researchers/datasets.md": ({"python"}, "bindings/python/tests/test_package.py"),
    "docs/researchers/environments.md": ({"python"}, "bindings/python/tests/test_package.py"),
}

SCRIPTS = {
    "strength": "bench/strength.py",
    "bench-mpi": "bench/mpi.py",
    "douzero": "bench/versus_douzero.py",
}

# What a long command is given in place of the page's values.
SMALL = {"--deals": "2", "--games": "200", "--minutes": "0.001", "--threads": "1"}


def runs_elsewhere(block):
    return block.page in ELSEWHERE and block.kind in ELSEWHERE[block.page][0]


def of_kind(kind):
    return [block for block in BLOCKS if block.kind == kind and not runs_elsewhere(block)]


def each(kind):
    return pytest.mark.parametrize("block", of_kind(kind), ids=str)


def test_every_block_has_a_test():
    unknown = [block for block in BLOCKS if block.kind not in KINDS_RUN_HERE]
    assert [str(block) for block in unknown if not runs_elsewhere(block)] == []
    assert [name(page) for page in PAGES if "```" in prose(page)] == []
    for page, (_, test) in ELSEWHERE.items():
        assert page in (ROOT / test).read_text("utf-8"), test


@each("console")
def test_a_command_prints_what_is_shown(block, kibitz):
    before, *examples = re.split(r"^\$ kibitz ", block.text.replace("\\\n", ""), flags=re.M)
    assert not before
    for example in examples:
        command, shown = example.split("\n", 1)
        pattern = ".*".join(map(re.escape, shown.split("...\n")))
        printed = kibitz(*shlex.split(command))
        assert re.fullmatch(pattern, printed, re.S), printed


def start_server(server, args):
    """On the test's own port and folder. The last of a repeated flag counts."""
    assert "--lan" not in args and "--host" not in args
    return server.start(*args, "--port", 0, "--data", server.data)


def run_kibitz(args, server):
    if args[0] == "serve":
        start_server(server, args[1:]).stop()
        return
    args = [SMALL.get(flag, arg) for flag, arg in zip(["", *args], args, strict=False)]
    if args[0] == "arena":
        # A bot that cannot be started forfeits, and the match still succeeds.
        report = server.kibitz(*args, "--deals", 2, "--json")
        assert not re.search(r'"forfeits": ?\[[^\]]*[1-9]', report), report
    else:
        server.kibitz(*args)


def run_mpirun(args, server):
    """kibitz-mpi takes the same command line; tests/mpi/ranks.py runs it under mpirun."""
    run_kibitz(args[args.index("build/kibitz-mpi") + 1 :], server)


def check_make(args, server):
    targets = " ".join(re.findall(r"^([\w -]+):(?!=)", MAKEFILES, re.M)).split()
    variables = re.findall(r"\$\((\w+)[):]|^(\w+) \??=", MAKEFILES, re.M)
    variables = {"".join(groups) for groups in variables}
    for arg in args:
        variable, assigned, value = arg.partition("=")
        assert variable in (variables if assigned else targets), arg
        if variable == "ARGS":
            script = SCRIPTS.get(args[0])
            known = (ROOT / script).read_text("utf-8") if script else server.kibitz(args[0], "-h")
            assert [
                word
                for word in re.findall(r"[a-z-]{3,}", re.sub(r"--bot \S+", "--bot", value))
                if word not in known
            ] == []


def check_pip(args, _):
    """`make test-python` installs the package; here only the extras' names are checked."""
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    packages = [".", *(f".[{extra}]" for extra in project["optional-dependencies"])]
    assert args in [["install", package] for package in packages]


PROGRAMS = {"kibitz": run_kibitz, "mpirun": run_mpirun, "make": check_make, "pip": check_pip}


def calls_of(script, folder):
    """The commands that a shell makes of a script. It finds only stand-ins, which log them."""
    stand_ins = folder / "build"
    stand_ins.mkdir()
    for program in PROGRAMS:
        (stand_ins / program).write_text('#!/bin/sh\nprintf "%s\\0" "${0##*/}" "$@"; echo\n')
        (stand_ins / program).chmod(0o755)
    env = {"PATH": str(stand_ins), "SLURM_CPUS_PER_TASK": "16"}
    log = subprocess.check_output(
        ["/bin/sh", "-ec", script], cwd=folder, env=env, encoding="utf-8", timeout=TIMEOUT
    )
    return [line.split("\0")[:-1] for line in log.splitlines()]


@each("sh")
def test_a_script_runs_when_scaled_down(block, unstarted, tmp_path):
    for folder in ["examples", "nets"]:
        (tmp_path / folder).symlink_to(ROOT / folder)
    calls = calls_of(block.text, tmp_path)
    assert calls
    for program, *args in calls:
        PROGRAMS[program](args, unstarted)


def test_the_make_commands_in_the_prose_exist(unstarted):
    spans = {span.removeprefix("sudo ") for page in PAGES for span in code_spans(page)}
    for span in sorted(spans):
        if span.startswith("make "):
            check_make(shlex.split(span)[1:], unstarted)


@each("record")
def test_a_record_is_read(block, engine):
    assert engine("state", record=block.text, seat=1)["turn"]


def fits(shown, real):
    """In an example, the string "…" is any string, and a last member … is any more fields."""
    if not isinstance(shown, dict):
        return isinstance(real, str) if shown == "…" else shown == real
    keys = shown.keys() - {"…"}
    complete = keys <= real.keys() if "…" in shown else keys == real.keys()
    return complete and all(fits(shown[key], real[key]) for key in keys)


def assert_fits(line, real):
    assert fits(json.loads(line.replace(",…}", ',"…":0}')), real), real


def test_a_wrong_reply_does_not_fit():
    real = {"a": {"b": 1}, "c": "text"}
    assert fits({"a": {"b": 1}, "c": "…"}, real)
    assert not fits({"a": {"b": 1}}, real)
    assert not fits({"a": {"b": 2}, "…": 0}, real)


@each("jsonl")
def test_a_request_gets_the_reply_that_is_shown(block, engine):
    lines = block.text.splitlines()
    for request, reply in zip(lines[::2], lines[1::2], strict=True):
        assert_fits(reply, engine.send(request.encode()))


@each("websocket")
def test_the_server_answers_as_shown(block, server):
    client = server.connect()
    for line in block.text.splitlines():
        arrow, message = line.split(" ", 1)
        if arrow == "→":
            client.socket.send(message)
        else:
            assert_fits(message, client.read())


@each("python")
def test_a_python_example_runs(block):
    assert subprocess.check_output([sys.executable, "-c", block.text], cwd=ROOT, timeout=TIMEOUT)


def test_the_service_and_its_proxy_fit_the_server(unstarted):
    """Neither systemd nor nginx is run: the server is started, and reached as they would do it."""
    (service,), (proxy,) = of_kind("ini"), of_kind("nginx")
    unit = configparser.ConfigParser()
    unit.read_string(service.text)
    _, command, *args = shlex.split(unit["Service"]["ExecStart"])
    flags = dict(zip(args[::2], args[1::2], strict=True))
    assert command == "serve"
    upstreams = set(re.findall(r"proxy_pass (\S+);", proxy.text))
    assert upstreams == {f"http://127.0.0.1:{flags['--port']}"}
    assert f"server_name {urlsplit(flags['--origin']).hostname};" in proxy.text
    client = start_server(unstarted, args).connect(origin=flags["--origin"])
    assert f"location = {client.socket.request.path} {{" in proxy.text
    client("ping")
