"""Fixtures that run the program: build/kibitz, or the one that $KIBITZ names."""

import json
import os
import select
import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parent.parent
TIMEOUT = 60

pytest_plugins = ["browsing", "serving"]


class Kibitz:
    """Runs commands in a test's own folder, in English whatever the user's locale."""

    def __init__(self, folder):
        self.path = str(Path(os.environ.get("KIBITZ", ROOT / "build" / "kibitz")).resolve())
        self.folder = folder
        self.env = {**os.environ, "LC_ALL": "C.UTF-8", "XDG_DATA_HOME": str(folder / ".data")}

    def run(self, *args, stdin="", env=None):
        """The finished process, whatever its exit status."""
        return subprocess.run(
            [self.path, *map(str, args)],
            input=stdin,
            capture_output=True,
            encoding="utf-8",
            cwd=self.folder,
            env={**self.env, **(env or {})},
            timeout=TIMEOUT,
            check=False,
        )

    def __call__(self, *args, **options):
        """The standard output of a command that must succeed."""
        done = self.run(*args, **options)
        assert done.returncode == 0, done.stderr
        return done.stdout

    def json(self, *args, **options):
        """The one object that the command prints with --json."""
        return json.loads(self(*args, "--json", **options))

    def refused(self, *args, **options):
        """The one line with which the command must refuse wrong input."""
        done = self.run(*args, **options)
        assert done.returncode == 2, done.stdout + done.stderr
        assert done.stdout == ""
        assert len(done.stderr.splitlines()) == 1, done.stderr
        return done.stderr


class Engine:
    """Talks to a running `kibitz engine`."""

    def __init__(self, process):
        self.process = process

    def send(self, line, end=b"\n"):
        """The reply to a line of bytes."""
        self.process.stdin.write(line + end)
        self.process.stdin.flush()
        assert select.select([self.process.stdout], [], [], TIMEOUT)[0], "no reply"
        return json.loads(self.process.stdout.readline())

    def ask(self, do, **fields):
        """The reply to a request, which may be an error."""
        return self.send(json.dumps({"do": do, **fields}).encode())

    def __call__(self, do, **fields):
        """The reply to a request that must succeed."""
        reply = self.ask(do, **fields)
        assert "error" not in reply, reply
        return reply


@pytest.fixture
def kibitz(tmp_path):
    return Kibitz(tmp_path)


@pytest.fixture
def engine(kibitz):
    with subprocess.Popen(
        [kibitz.path, "engine"],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        cwd=kibitz.folder,
        env=kibitz.env,
    ) as process:
        try:
            yield Engine(process)
            process.stdin.close()
            assert process.wait(TIMEOUT) == 0
        finally:
            process.kill()
