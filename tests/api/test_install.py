"""`make install`, and programs built outside the checkout with only what it installs."""

import json
import os
import re
import shlex
import shutil
import subprocess

import pytest

from conftest import ROOT

APPS = ROOT / "tests" / "api" / "install"
EXAMPLE = ROOT / "examples" / "play.c"
STRICT = ["-Wall", "-Wextra", "-pedantic", "-Werror"]


def run(*command, cwd=None, **env):
    """The standard output of a command that must succeed."""
    done = subprocess.run(
        list(map(str, command)),
        cwd=cwd,
        env={**os.environ, **{name: str(value) for name, value in env.items()}},
        capture_output=True,
        encoding="utf-8",
        check=False,
    )
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@pytest.fixture(scope="module")
def prefix(tmp_path_factory):
    """Staged under DESTDIR and then moved, as a package is."""
    folder = tmp_path_factory.mktemp("install")
    home, stage = folder / "opt", folder / "the stage"
    run("make", "install", "DEPS=true", f"PREFIX={home}", f"DESTDIR={stage}", cwd=ROOT)
    assert not home.exists()
    return (stage / home.relative_to("/")).rename(home)


def pkg_config(prefix, *flags):
    return shlex.split(
        run("pkg-config", *flags, "kibitz", PKG_CONFIG_PATH=prefix / "lib/pkgconfig")
    )


def build(prefix, folder, *command):
    """A program that is linked with the shared library."""
    flags = pkg_config(prefix, "--cflags", "--libs")
    run(*command, *STRICT, *flags, f"-Wl,-rpath,{prefix / 'lib'}", "-o", "app", cwd=folder)
    return folder / "app"


def check_plays(program):
    lines = run(program, "durak", "net").splitlines()
    assert len(lines) > 8
    assert sum(float(re.fullmatch(r"seat \d scores (.+)", line)[1]) for line in lines[-2:]) == 1


def needs(program):
    return re.findall(r"NEEDED.*\[(.+)\]", run("readelf", "--dynamic", program))


def symbols(*arguments):
    return set(run("nm", "--defined-only", "--format=just-symbols", *arguments).split())


def test_the_program_has_its_nets(prefix, tmp_path):
    command = ["analyse", "-e", "game: doudizhu; seed: 7", "--bot", "net", "--json"]
    assert json.loads(run(prefix / "bin/kibitz", *command, cwd=tmp_path))["best"]


def test_nothing_points_back_to_the_checkout(prefix):
    texts = [*prefix.glob("lib/*/*.pc"), *prefix.glob("lib/cmake/*/*")]
    assert len(texts) > 2
    assert [path.name for path in texts if str(ROOT) in path.read_text("utf-8")] == []
    assert str(ROOT) not in run("readelf", "-d", prefix / "bin/kibitz", prefix / "lib/libkibitz.so")


def test_the_shared_library_exports_just_what_is_promised(prefix):
    promised = set(re.findall(r"^PROMISE\((\w+)", (APPS / "promised.cpp").read_text(), re.M))
    declared = set(re.findall(r"(kb_\w+)\(", (prefix / "include/kibitz.h").read_text()))
    assert symbols("--dynamic", prefix / "lib/libkibitz.so") == declared == promised


def test_the_static_library_keeps_to_its_prefix(prefix):
    found = symbols("--extern-only", prefix / "lib/libkibitz.a")
    assert "kb_open" in found
    assert {name for name in found if not name.startswith("kb_")} == set()


def test_the_example_with_the_shared_library(prefix, tmp_path):
    app = build(prefix, tmp_path, "cc", "-std=c99", EXAMPLE)
    assert "libkibitz.so.0" in needs(app)
    check_plays(app)


def test_the_example_with_the_static_library(prefix, tmp_path):
    flags = pkg_config(prefix, "--static", "--cflags", "--libs")
    run("cc", "-static", EXAMPLE, *flags, "-o", tmp_path / "app")
    assert needs(tmp_path / "app") == []
    check_plays(tmp_path / "app")


def test_the_example_with_cmake(prefix, tmp_path):
    shutil.copy(EXAMPLE, tmp_path)
    shutil.copy(APPS / "CMakeLists.txt", tmp_path)
    run("cmake", "-B", "out", "-G", "Ninja", f"-DCMAKE_PREFIX_PATH={prefix}", cwd=tmp_path)
    run("cmake", "--build", "out", cwd=tmp_path)
    for name in ["with_shared", "with_static"]:
        check_plays(tmp_path / "out" / name)
        assert ("libkibitz.so.0" in needs(tmp_path / "out" / name)) == (name == "with_shared")
    check_plays(tmp_path / "out/all_static")
    assert needs(tmp_path / "out/all_static") == []


def test_the_library_plays_wild_cards_and_teams(prefix, tmp_path):
    app = build(prefix, tmp_path, "cc", EXAMPLE)
    scores = re.findall(r"scores (.+)", run(app, "durak:players=4,teams=on", "net"))
    assert scores[:2] == scores[2:]
    assert sum(map(float, scores)) == 2
    played = run(app, "doudizhu:bidding=off,wild=on", "net")
    assert re.findall(r"scores (.+)", played) in (["1", "0", "0"], ["0", "1", "1"])


def test_cpp_finds_every_promised_function(prefix, tmp_path):
    version = run(build(prefix, tmp_path, "c++", "-std=c++11", APPS / "promised.cpp"))
    assert version.split() == pkg_config(prefix, "--modversion")
    assert run(prefix / "bin/kibitz", "--version") == f"kibitz {version}"


def test_a_locale_with_a_decimal_comma_changes_nothing(prefix, tmp_path):
    source = 'LC_NUMERIC\ndecimal_point ","\nthousands_sep ""\ngrouping -1\nEND LC_NUMERIC\n'
    (tmp_path / "charmap").write_text("CHARMAP\n<U0000>..<U007F> \\x00\nEND CHARMAP\n")
    # localedef exits with 1 to warn of the categories that are left out.
    command = ["localedef", "--force", "--charmap", "./charmap", "./comma"]
    subprocess.run(command, input=source.encode(), cwd=tmp_path, capture_output=True, check=False)
    app = build(prefix, tmp_path, "cc", "-pthread", APPS / "localised.c")
    request = {"do": "analyse", "record": "game: nim", "bot": "uct:c=0.5,iterations=99"}
    output = run(app, json.dumps(request), 1, LOCPATH=tmp_path, LC_ALL="comma")
    reply, half = output.splitlines()
    assert 0 < json.loads(reply)["seconds"] < 600
    assert half == "0,5"
    # Each of these fractions is a chance for the other thread to change jansson's decimal point.
    request = {"do": "moves", "record": "game: nim", "id": [0.25] * 1000}
    output = run(app, json.dumps(request), 200, LOCPATH=tmp_path, LC_ALL="comma")
    assert json.loads(output.splitlines()[0])["id"] == request["id"]


def test_the_man_page_says_all_that_the_help_does(prefix):
    def squeezed(text):
        return re.sub(r"[\s`]", "", text.removeprefix("Usage:"))

    page = prefix / "share/man/man1/kibitz.1"
    assert run("sh", "-c", 'groff -man -ww -z "$0" 2>&1', page) == ""
    shown = squeezed(run("groff", "-man", "-Tutf8", "-P-cbou", page))
    overview = run(prefix / "bin/kibitz", "--help")
    commands = re.search(r"^Commands:\n(.+?)\n\n", overview, re.M | re.S)[1]
    assert squeezed(commands) in shown
    for line in commands.splitlines():
        assert squeezed(run(prefix / "bin/kibitz", line.split()[0], "--help")) in shown


def blocks(page, kind):
    return re.findall(rf"```{kind}\n(.*?)```", (ROOT / page).read_text("utf-8"), re.S)


def test_the_manual_shows_the_example_as_it_is():
    assert blocks("docs/developers/c.md", "c") == [EXAMPLE.read_text()]
    assert len(EXAMPLE.read_text().splitlines()) <= 30


def test_the_example_builds_as_the_manual_says(prefix, tmp_path):
    (script,), (lists,) = (blocks("docs/developers/c.md", kind) for kind in ["sh", "cmake"])
    (tmp_path / ".local").symlink_to(prefix)
    shutil.copy(EXAMPLE, tmp_path)
    assert "scores" in run("sh", "-ec", script + "./play nim", cwd=tmp_path, HOME=tmp_path)
    start = "cmake_minimum_required(VERSION 3.16)\nproject(app C)\nadd_executable(play play.c)\n"
    (tmp_path / "CMakeLists.txt").write_text(start + lists)
    run("cmake", "-B", "out", "-G", "Ninja", f"-DCMAKE_PREFIX_PATH={prefix}", cwd=tmp_path)
    run("cmake", "--build", "out", cwd=tmp_path)
    assert "scores" in run(tmp_path / "out/play", "nim")


def patched(path, diff):
    context, *added = (line[1:] for line in diff.splitlines(keepends=True))
    text = (ROOT / path).read_text("utf-8")
    assert text.count(context) == 1
    return text.replace(context, context + "".join(added))


def link_program(path, *objects):
    """The program as the build links it, with these objects in front of its libraries."""
    link = run("ninja", "-t", "commands", "kibitz", cwd=ROOT / "build").splitlines()[-1]
    path.parent.mkdir()
    output = shlex.join(["-o", str(path), *map(str, objects)])
    run("sh", "-ec", link.replace("-o kibitz", output), cwd=ROOT / "build")


def test_a_game_can_be_added_as_the_guide_says(prefix, tmp_path):
    """The guide's game and registry go in front of the library, so nothing else is recompiled."""
    guide = "docs/contributors/add-a-game.md"
    (game,), (registry, variants) = blocks(guide, "c"), blocks(guide, "diff")
    (tmp_path / "game.c").write_text(game)
    (tmp_path / "registry.c").write_text(patched("src/games/registry.c", registry))
    (tmp_path / "variants.c").write_text(patched("tests/support/variants.c", variants))
    folders = [f"-I{ROOT / name}" for name in ["src", "include", "tests"]]
    run("cc", *folders, "-Wall", "-Wextra", "-Werror", "-c", "game.c", "registry.c", cwd=tmp_path)
    engine = ["game.o", "registry.o", prefix / "lib/libkibitz.a", "-ljansson", "-lutf8proc", "-lm"]

    run("cc", *folders, EXAMPLE, *engine, "-o", "play", cwd=tmp_path)
    assert run(tmp_path / "play", "race", "minimax").endswith("1 scores 1\nseat 2 scores 0\n")
    link_program(tmp_path / "build/kibitz", tmp_path / "game.o", tmp_path / "registry.o")
    (script,) = blocks(guide, "sh")
    tried = run(
        "sh", "-ec", f"exec </dev/null\n{script.removeprefix('make')}", cwd=tmp_path, LC_ALL="C"
    )
    assert "To the goal: 21" in tried and "Value for seat 2: win" in tried
    suite = [
        ROOT / "tests/games/test_conformance.c",
        ROOT / "tests/support/records.c",
        "variants.c",
    ]
    run("cc", *folders, *suite, *engine, "-lcmocka", "-o", "conformance", cwd=tmp_path)
    run(tmp_path / "conformance")
