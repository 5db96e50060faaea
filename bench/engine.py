"""How the benchmarks talk to Kibitz: build/kibitz, or the program that $KIBITZ names."""

import json
import os
import subprocess
from pathlib import Path
from typing import Any, Self

ROOT = Path(__file__).resolve().parent.parent
KIBITZ = Path(os.environ.get("KIBITZ", ROOT / "build" / "kibitz"))

Reply = dict[str, Any]


class KibitzError(Exception):
    """Kibitz refused a command or a request, or died."""


def run(*args: str | int) -> Reply:
    """The object that `kibitz ARGS --json` prints. Progress and errors reach standard error."""
    command = [str(KIBITZ), *map(str, args), "--json"]
    done = subprocess.run(command, stdout=subprocess.PIPE, check=False)
    if done.returncode != 0:
        raise KibitzError(f"{command} ended with status {done.returncode}")
    reply: Reply = json.loads(done.stdout)
    return reply


class Engine:
    """A running `kibitz engine`, for use in a `with` statement."""

    def __init__(self) -> None:
        self.process = subprocess.Popen(
            [KIBITZ, "engine"], stdin=subprocess.PIPE, stdout=subprocess.PIPE, encoding="utf-8"
        )

    def ask(self, do: str, **fields: object) -> Reply:
        """The reply to one request, such as ask("analyse", record=text, bot="rules")."""
        assert self.process.stdin
        assert self.process.stdout
        print(json.dumps({"do": do, **fields}), file=self.process.stdin, flush=True)
        line = self.process.stdout.readline()
        if not line:
            raise KibitzError(f"the engine ended with status {self.process.wait()}")
        reply: Reply = json.loads(line)
        if "error" in reply:
            raise KibitzError(f"{reply['error']} (in {do} {fields})")
        return reply

    def close(self) -> None:
        self.process.communicate()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()
