"""The manual's pages, split into prose and fenced examples."""

import re
from pathlib import Path
from typing import NamedTuple

from conftest import ROOT

PAGES = [ROOT / "README.md", ROOT / "CONTRIBUTING.md", *sorted((ROOT / "docs").rglob("*.md"))]
FENCE = re.compile(r"^ *(```|~~~)([^\n]*)\n(.*?)^ *\1$", re.M | re.S)


class Block(NamedTuple):
    page: str
    line: int
    kind: str
    text: str

    def __str__(self):
        return f"{self.page}:{self.line}"


def name(page: Path):
    return page.relative_to(ROOT).as_posix()


def prose(page: Path):
    return FENCE.sub("", page.read_text("utf-8"))


def blocks(page: Path):
    text = page.read_text("utf-8")
    return [
        Block(name(page), text.count("\n", 0, found.start()) + 1, found[2], found[3])
        for found in FENCE.finditer(text)
    ]


def code_spans(page: Path):
    return [" ".join(span.split()) for span in re.findall(r"`([^`]+)`", prose(page))]
