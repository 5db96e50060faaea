"""Calls into the engine: errors, arguments, requests, and searches that Ctrl-C can end."""

import json
import operator
import os
import re
import threading
from collections.abc import Callable
from contextlib import suppress
from dataclasses import fields
from functools import lru_cache
from queue import Empty, SimpleQueue
from typing import Any, TypeVar, cast

from . import _native

POLL_SECONDS = 0.05  # the longest that a signal or a stop flag goes unnoticed
BOTS_KEPT = 8

T = TypeVar("T")
Reply = dict[str, Any]


class Error(Exception):
    """Kibitz could not do what it was asked."""

    __module__ = "kibitz"


class InputError(Error, ValueError):
    """A record, move, spec or other argument is wrong. The message says where and why."""

    __module__ = "kibitz"


def whole(name: str, value: int, least: int, most: int) -> int:
    number = operator.index(value)
    if not least <= number <= most:
        raise InputError(f"{name} must be a whole number from {least} to {most}")
    return number


def seed_or_fresh(seed: int | None) -> int:
    if seed is None:
        return int.from_bytes(os.urandom(6))
    return whole("seed", seed, 0, 2**64 - 1)


def build(kind: type[T], reply: Reply, **instead: object) -> T:
    """A dataclass from a reply, which may have more fields."""
    values = reply | instead
    return kind(*(values.get(field.name) for field in fields(cast(Any, kind))))


class Search:
    """Runs the engine on a thread of its own, as only a thread that waits can hear Ctrl-C."""

    def __init__(self) -> None:
        self.stop = bytearray(1)
        self._errands: SimpleQueue[Callable[[], None]] = SimpleQueue()

    def run(self, job: Callable[[], T]) -> T:
        """The job's result. Whatever is raised meanwhile stops the job before it is passed on."""
        results: list[T] = []

        def work() -> None:
            try:
                result = job()
                self._errands.put(lambda: results.append(result))
            except BaseException as error:
                self._errands.put(_raiser(error))

        worker = threading.Thread(target=work, name="kibitz")
        try:
            worker.start()
            while not results:
                try:
                    errand = self._errands.get(timeout=POLL_SECONDS)
                except Empty:
                    continue
                errand()
        finally:
            self.stop[0] = 1
            if worker.is_alive():
                worker.join()
        return results[0]

    def on_caller(self, function: Callable[[], T]) -> T | None:
        """For the job: has the thread that is in `run` call a function. None once stopped."""
        answers: SimpleQueue[T] = SimpleQueue()
        self._errands.put(lambda: answers.put(function()))
        while not self.stop[0]:
            with suppress(Empty):
                return answers.get(timeout=POLL_SECONDS)
        return None


def _raiser(error: BaseException) -> Callable[[], None]:
    def raise_it() -> None:
        raise error

    return raise_it


def _net_stamp(bot: str) -> int | None:
    """When the net that a spec names was last written: training may replace it at any time."""
    if named := re.search(r"[:,]\s*(?:file|net)\s*=([^,]*)", bot, re.IGNORECASE):
        with suppress(OSError, ValueError):
            return os.stat(named[1].strip()).st_ctime_ns
    return None


@lru_cache(BOTS_KEPT)
def _idle_responders(_bot: str, _stamp: int | None) -> list[object]:
    """Those that no thread is using. Each keeps its bot open, as nets take time to load."""
    return []


def _respond(request: Reply, stop: bytearray) -> Reply:
    line = json.dumps(request, default=operator.index)  # for NumPy's integers
    bot = str(request.get("bot", ""))
    idle = _idle_responders(bot, _net_stamp(bot))
    try:
        responder = idle.pop()
    except IndexError:
        responder = _native.responder()
    reply: Reply = json.loads(_native.respond(responder, line, stop))
    idle.append(responder)
    return reply


def ask(do: str, **request: object) -> Reply:
    """The reply to a request that takes no time."""
    return _respond({"do": do, **request}, bytearray(1))


def search(do: str, **request: object) -> Reply:
    """The reply to a request that may take long."""
    running = Search()
    return running.run(lambda: _respond({"do": do, **request}, running.stop))
