"""A table against bots, on the server."""

import functools

import pytest

from solo_table import SoloTable


class TestOnTheServer(SoloTable):
    @pytest.fixture
    def front(self, server, visit):
        return functools.partial(visit, server.url)
