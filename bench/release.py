"""The last release, built from the history, as an opponent for the arena."""

import json
import shlex
import subprocess
from pathlib import Path

from engine import ROOT

VERSION = "0.1.0"
COMMIT = "e36a495"
FOLDER = ROOT / "build" / f"release-{VERSION}"


def program() -> Path:
    """Builds it the first time."""
    built = FOLDER / "build" / "kibitz"
    if not built.exists():
        FOLDER.mkdir(parents=True, exist_ok=True)
        archive = subprocess.check_output(["git", "archive", COMMIT], cwd=ROOT)
        subprocess.run(["tar", "-x"], input=archive, cwd=FOLDER, check=True)
        subprocess.run(["make"], cwd=FOLDER, stdout=subprocess.DEVNULL, check=True)
    return built


def bot(spec: str) -> str:
    """An `exec:` bot that puts the arena's requests to the release's own `spec`."""
    add_spec = shlex.quote(f's/^{{/{{"bot":{json.dumps(spec)},/')
    return f"exec:stdbuf -oL sed {add_spec} | {shlex.quote(str(program()))} engine"
