"""What the package's tests share."""

import signal

import pytest


@pytest.fixture(autouse=True)
def ctrl_c():
    """A background job ignores Ctrl-C, which some tests press."""
    usual = signal.signal(signal.SIGINT, signal.default_int_handler)
    yield
    signal.signal(signal.SIGINT, usual)
