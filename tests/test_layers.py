"""Each folder of src/ includes only those above it, and only the games know the games."""

import re

import pytest

from conftest import ROOT

SRC = ROOT / "src"
LAYERS = [
    "base", "game", "games", "record", "nn", "search", "bots", "table", "requests",
    "host", "arena", "train", "api", "server", "mpi", "cli",
]  # fmt: skip
FOLDERS = sorted(path.name for path in SRC.iterdir() if path.is_dir())


def includes(folder):
    """Each (file, header) for the project's own headers."""
    return [
        (path.relative_to(SRC).as_posix(), header)
        for path in (SRC / folder).rglob("*.[ch]")
        for header in re.findall(r'^\s*#\s*include "(.+?)"', path.read_text("utf-8"), re.MULTILINE)
    ]


@pytest.mark.parametrize("folder", FOLDERS)
def test_a_folder_includes_only_those_above_it(folder):
    allowed = LAYERS[: LAYERS.index(folder) + 1]
    assert [pair for pair in includes(folder) if pair[1].split("/")[0] not in allowed] == []


@pytest.mark.parametrize("folder", FOLDERS)
def test_only_a_game_includes_its_own_headers(folder):
    strangers = [
        (file, header)
        for file, header in includes(folder)
        if (game := re.match(r"games/\w+/", header)) and not file.startswith(game[0])
    ]
    assert strangers == []
