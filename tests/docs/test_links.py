"""Every link, anchor and file name in the manual leads somewhere, as does each mention of it."""

import os
import re
from urllib.parse import unquote

import pytest
from manual import PAGES, code_spans, name, prose

from conftest import ROOT

LINK = re.compile(r'\]\(([^)\s]+)[^)]*\)|(?:src|href)="([^"]+)"|^\[[^\]]+\]: +(\S+)', re.M)
TOP_FOLDERS = "bench bindings cmake docs examples fuzz include mk nets po scripts src tests web"
SOURCE_FILE = re.compile(r"[\w./-]+\.(c|h|py|js|css|cmake|po|md)")
PAGE_PATH = re.compile(r"\bdocs/[\w/-]+\.md")
# Files that the reader is told to create, and patterns.
NOT_IN_THE_TREE = re.compile(r"\brace\b|[A-Z]{3}")
FILES = [
    path
    for folder in TOP_FOLDERS.split()
    for path in (ROOT / folder).rglob("*")
    if path.is_file() and "__pycache__" not in path.parts
]


def links(page):
    """The targets of a page's links within the project. Other sites are not fetched."""
    found = ["".join(groups) for groups in LINK.findall(re.sub(r"`[^`]+`", "", prose(page)))]
    return [unquote(link) for link in found if not link.startswith(("https://", "http://"))]


def target(page, link):
    path = link.partition("#")[0]
    return (page.parent / path).resolve() if path else page


def anchors(page):
    """As GitHub makes them from the headings."""
    headings = re.findall(r"^#+ (.+)", prose(page), re.M)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def broken_links(page):
    return [
        link
        for link in links(page)
        if not target(page, link).exists()
        or ("#" in link and link.partition("#")[2] not in anchors(target(page, link)))
    ]


def is_missing(span):
    """Whether a code span names a folder of the project or a source file that is not there."""
    if NOT_IN_THE_TREE.search(span):
        return False
    if re.fullmatch(r"[\w./-]+/[\w.-]*", span) and span.split("/")[0] in TOP_FOLDERS.split():
        return not (ROOT / span).exists() and not (ROOT / "src" / span).exists()
    if SOURCE_FILE.fullmatch(span):
        return not any(path.as_posix().endswith("/" + span) for path in FILES)
    return False


@pytest.mark.parametrize("page", [*PAGES, ROOT / "CHANGELOG.md"], ids=name)
def test_links_lead_to_files_and_headings(page):
    assert broken_links(page) == []


def test_a_broken_link_or_file_name_is_seen(tmp_path):
    page = tmp_path / "page.md"
    page.write_text('# A `hat`!\n[a](#a-hat) [`b`](page.md#hat) [c\nd](lost.md) <img src="x.jpg">')
    assert broken_links(page) == ["page.md#hat", "lost.md", "x.jpg"]
    spans = ["src/cli/", "src/lost/", "cli/main.c", "cli/lost.c"]
    assert list(filter(is_missing, spans)) == ["src/lost/", "cli/lost.c"]


@pytest.mark.parametrize("page", PAGES, ids=name)
def test_the_files_that_a_page_names_exist(page):
    words = [word for span in code_spans(page) for word in span.split()]
    assert list(filter(is_missing, words)) == []


def test_the_index_lists_every_page():
    index = ROOT / "docs" / "README.md"
    listed = {target(index, link) for link in links(index)}
    assert set(PAGES) - listed == {index, ROOT / "README.md"}


def test_the_pages_that_other_files_name_exist():
    at_the_top = [path for path in ROOT.iterdir() if path.is_file()]
    stale = [
        (os.path.relpath(path, ROOT), page)
        for path in FILES + at_the_top
        for page in PAGE_PATH.findall(path.read_text("utf-8", errors="ignore"))
        if not (ROOT / page).exists()
    ]
    assert stale == []
