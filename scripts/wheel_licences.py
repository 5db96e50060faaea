"""Usage: wheel_licences.py WHEEL FOLDER

Writes the wheel into the folder, with the licences of the libraries that auditwheel has put in it.
They are Debian's. auditwheel's own bill of materials misses the packages that install into /lib.
"""

import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

DOCS, COMMON = Path("/usr/share/doc"), Path("/usr/share/common-licenses")
NOTICE = """\
kibitz.libs holds shared libraries from these Debian packages. Only their names and search paths
were changed, and each may be replaced by another build of it. Their licences are in this folder,
and in common-licenses are those that they refer to. The source of each version is at
https://snapshot.debian.org/binary/PACKAGE/.

"""


def query(*args: str) -> str:
    return subprocess.check_output(["dpkg-query", *args], text=True)


def package_of(library: Path) -> tuple[str, str]:
    """Its name and version. auditwheel has put a hash in the library's name."""
    name = re.sub(r"-[0-9a-f]{8}(?=\.)", "", library.name)
    package = query("--search", f"*/{name}").split(": ")[0]
    return package.partition(":")[0], query("--show", "--showformat=${Version}", package)


def add_licences(info: Path) -> None:
    packages = dict(map(package_of, (info.parent / "kibitz.libs").iterdir()))
    folder = info / "licenses/bundled"
    (folder / COMMON.name).mkdir(parents=True)
    for package in packages:
        text = Path(shutil.copy(DOCS / package / "copyright", folder / package)).read_text("utf-8")
        for name in re.findall(rf"{COMMON}/([\w.-]*\w)", text):
            shutil.copy(COMMON / name, folder / COMMON.name)
    listed = "".join(f"{name} {version}\n" for name, version in sorted(packages.items()))
    (folder / "README").write_text(NOTICE + listed)


def main(wheel: str, destination: str) -> None:
    tool = [sys.executable, "-m", "wheel"]
    with tempfile.TemporaryDirectory() as scratch:
        subprocess.run([*tool, "unpack", "--dest", scratch, wheel], check=True)
        (info,) = Path(scratch).glob("*/*.dist-info")
        add_licences(info)
        subprocess.run([*tool, "pack", "--dest-dir", destination, info.parent], check=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
