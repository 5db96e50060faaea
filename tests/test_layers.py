"""Each folder of src/ uses only those above it in the map, and no files form a circle."""

import graphlib
import re

import pytest

from conftest import ROOT

SRC = ROOT / "src"
MAP = next((ROOT / "docs").rglob("architecture.md")).read_text("utf-8")
# The rows of the map that name a folder, such as `search/` and `search/mcts/`.
MAPPED = re.findall(r"^\| `([\w/*]+)/` \|", MAP, re.MULTILINE)
LAYERS = [folder for folder in MAPPED if "/" not in folder]
FOLDERS = sorted(path.name for path in SRC.iterdir() if path.is_dir())
SOURCES = {
    path.relative_to(SRC).as_posix(): path.read_text("utf-8") for path in SRC.rglob("*.[ch]")
}

INCLUDE = re.compile(r'^\s*#\s*include "(.+?)"', re.MULTILINE)
COMMENT_OR_STRING = re.compile(r"""//.*|'(?:\\.|[^'\\])'|"(?:\\.|[^"\\])*\"""")
FUNCTION = re.compile(r"^(?!static|KB_INLINE)\w[\w *]*?(\w+)\([^;{]*\) \{", re.MULTILINE)


def includes(folder):
    """Each (file, header) for the project's own headers."""
    return [
        (file, header)
        for file, text in SOURCES.items()
        if file.startswith(folder + "/")
        for header in INCLUDE.findall(text)
    ]


def uses(sources):
    """For each unit, a .c file with its header, those that it includes or calls.

    Listing another file's constant table, as a registry does, is not a use of its code.
    """
    code = {file: COMMENT_OR_STRING.sub("", text) for file, text in sources.items()}
    owners = {
        name: file[:-2]
        for file, text in code.items()
        if file.endswith(".c")
        for name in FUNCTION.findall(text)
        if name != "main"
    }
    graph = {file[:-2]: set() for file in sources}
    for file, text in sources.items():
        used = {header[:-2] for header in INCLUDE.findall(text)}
        if file.endswith(".c"):
            own = set(re.findall(r"^static [^=({]*?(\w+)[(\[ ]*[=(]", code[file], re.MULTILINE))
            names = set(re.findall(r"(?<![.>\w])\w+", code[file])) - own
            used |= {owners[name] for name in names & owners.keys()}
        graph[file[:-2]] |= used - {file[:-2]}
    return graph


def circle(sources):
    try:
        graphlib.TopologicalSorter(uses(sources)).prepare()
    except graphlib.CycleError as error:
        return error.args[1]
    return None


def test_the_map_names_every_folder_and_no_other():
    folders = {path.relative_to(SRC).as_posix() for path in SRC.rglob("*") if path.is_dir()}
    in_any_game = {re.sub(r"^games/\w+", "games/*", folder) for folder in folders}
    assert sorted(MAPPED) == sorted(in_any_game)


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


@pytest.mark.parametrize("folder", FOLDERS)
def test_no_files_use_each_other_in_a_circle(folder):
    assert (
        circle({file: text for file, text in SOURCES.items() if file.split("/")[0] == folder})
        is None
    )


def test_a_circle_through_a_shared_header_is_seen():
    sources = {
        "a/all.h": "int kb_one(void);\nint kb_two(void);\n",
        "a/one.c": '#include "a/all.h"\nint kb_one(void) {\n    return kb_two();\n}\n',
        "a/two.c": '#include "a/all.h"\nint kb_two(void) {\n    return 2; // not kb_one()\n}\n',
    }
    assert circle(sources) is None
    sources["a/two.c"] = sources["a/two.c"].replace("return 2", "return kb_one()")
    assert set(circle(sources)) == {"a/one", "a/two"}
