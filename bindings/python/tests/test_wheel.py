"""The wheel needs nothing of the machine but what manylinux promises."""

import re
import subprocess
import sys
from importlib import metadata
from pathlib import Path
from urllib.request import urlopen

import kibitz
from test_package import COMMAND, run

SITE = Path(kibitz.__file__).resolve().parents[1]
PROMISED = re.compile(r"ld-linux.*|lib(c|m|dl|rt|pthread|z)\.so[.\d]*")

MAIN_JOB = """
from pathlib import Path
print(Path("/proc/self/maps").read_text(), "=====")
import kibitz
assert kibitz.analyse("game: дурак; seed: 1", "expert:iterations=20").best
assert kibitz.arena("doudizhu", "net", "rules", deals=2, threads=2).games == 6
print(Path("/proc/self/maps").read_text())
"""


def libraries(maps):
    return set(map(Path, re.findall(r" (/.*\.so[.\d]*)$", maps, re.MULTILINE)))


def own_and_foreign(loaded):
    """The names of those in the wheel, and those that a machine may lack."""
    own = {path for path in loaded if path.is_relative_to(SITE)}
    foreign = {path for path in loaded - own if not PROMISED.fullmatch(path.name)}
    return {re.split(r"[-.]", path.name)[0] for path in own}, foreign


def test_it_is_tagged_manylinux():
    tags = re.findall(r"Tag: (.*)", metadata.distribution("kibitz").read_text("WHEEL"))
    assert tags and all(tag.startswith("cp311-abi3-manylinux_") for tag in tags)


def test_the_module_loads_no_library_from_the_system():
    done = run(sys.executable, "-c", MAIN_JOB)
    assert done.returncode == 0, done.stderr
    before, after = map(libraries, done.stdout.split("====="))
    pythons = {path for path in after if path.parent.name == "lib-dynload"}
    own, foreign = own_and_foreign(after - before - pythons)
    assert foreign == set()
    assert {"libjansson", "libutf8proc", "libkibitz_nets"} <= own


def test_the_command_serves_the_page_with_no_library_from_the_system(tmp_path):
    command = [COMMAND, "serve", "--port", "0", "--data", tmp_path]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            found = next(filter(None, map(re.compile(r"http://\S+:\d+").search, server.stdout)))
            with urlopen(found[0], timeout=60) as page:
                assert b"Kibitz" in page.read()
            maps = Path(f"/proc/{server.pid}/maps").read_text()
        finally:
            server.terminate()
    own, foreign = own_and_foreign(libraries(maps))
    assert foreign == set()
    assert {"libjansson", "libedit", "libsqlite3", "libwebsockets", "libcrypto"} <= own


def test_each_bundled_library_has_its_licence():
    (folder,) = SITE.glob("kibitz-*.dist-info/licenses/bundled")
    packages = re.findall(r"^(lib\S+) \d\S*$", (folder / "README").read_text(), re.MULTILINE)
    licensed = run("dpkg-query", "--listfiles", *packages).stdout
    bundled = list((SITE / "kibitz.libs").iterdir())
    assert len(bundled) >= 8
    for library in bundled:
        assert "/" + re.sub(r"-[0-9a-f]{8}", "", library.name) in licensed
    for package in packages:
        assert "copyright" in (folder / package).read_text("utf-8").lower()
    assert "LESSER GENERAL" in (folder / "common-licenses/LGPL-2.1").read_text()
