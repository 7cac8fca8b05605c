"""The `nqueens` command."""

import signal
import sys

from ._native import run_command


def main() -> int:
    # The command handles Ctrl-C itself, and Python's handler would add a traceback. If it is ignored, it stays so.
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, signal.SIG_DFL)
    return run_command(["nqueens", *sys.argv[1:]])


if __name__ == "__main__":
    sys.exit(main())
