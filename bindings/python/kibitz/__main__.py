"""The `kibitz` command: hands the process over to the program that comes with the package."""

import os
import signal
import sys

from . import _native


def main() -> None:
    # Python ignores these two, and the program would inherit that.
    for number in (signal.SIGPIPE, signal.SIGXFSZ):
        signal.signal(number, signal.SIG_DFL)
    program = os.path.join(os.path.dirname(_native.__file__), "bin", "kibitz")
    os.execv(program, [program, *sys.argv[1:]])


if __name__ == "__main__":
    main()
