"""Finds the records in files and folders, in constant memory. Only the engine reads them."""

import heapq
import os
import re
from collections.abc import Iterable, Iterator
from functools import partial
from pathlib import Path
from typing import TextIO

from . import _native
from ._engine import InputError
from ._game import Game

Source = str | os.PathLike[str] | Game
Found = tuple[str, str | InputError]  # a place, and the text there or why there is none

NAMES_AT_ONCE = 65536
# A record has each of these keys once, so a second one belongs to the next record.
ONCE = re.compile(r"[\s\ufeff]*(kibitz|game) *[:：=\t]", re.IGNORECASE)


def texts_in(sources: Iterable[Source]) -> Iterator[Found]:
    for index, source in enumerate(sources):
        if isinstance(source, Game):
            yield f"game {index}", source.record
        else:
            for path in _files(Path(source)):
                yield from _texts_of(path)


def _files(path: Path) -> Iterator[Path]:
    """In the order of their names, but for hidden ones. A long listing is gone through in turns."""
    if not path.is_dir():
        yield path
        return
    last = ""
    while True:
        with os.scandir(path) as listing:
            later = (entry.name for entry in listing if entry.name > last)
            names = heapq.nsmallest(NAMES_AT_ONCE, later)
        if not names:
            return
        last = names[-1]
        for name in names:
            if not name.startswith("."):
                yield from _files(path / name)


def _texts_of(path: Path) -> Iterator[Found]:
    with path.open(encoding="utf-8-sig") as file:
        try:
            for line, text in _split(file):
                yield (f"{path}, in the record from line {line}" if line > 1 else str(path)), text
        except UnicodeError:
            yield str(path), InputError("this is UTF-16 or not text: save it as UTF-8")
        except InputError as error:
            yield str(path), error


def _split(file: TextIO) -> Iterator[tuple[int, str]]:
    """Each record with its first line's number. A line of whole JSON is a log of its own."""
    first, text, keys = 1, "", set[str]()
    limit = _native.MAX_RECORD_BYTES
    for number, line in enumerate(iter(partial(file.readline, limit + 1), ""), 1):
        if "\0" in line:
            raise UnicodeError
        key = found[1].lower() if (found := ONCE.match(line)) else None
        if key in keys or (line[0] == text[:1] == "{" and text.rstrip().endswith("}")):
            yield first, text
            first, text, keys = number, "", set()
        if key:
            keys.add(key)
        text += line
        if len(text) > limit:
            raise InputError(f"the record from line {first} is longer than {limit} bytes")
    if text.strip():
        yield first, text
