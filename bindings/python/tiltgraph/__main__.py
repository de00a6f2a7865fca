"""The `tiltgraph` command."""

import signal
import sys

from ._native import run_command


def main() -> int:
    # The command handles Ctrl-C itself.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    return run_command(["tiltgraph", *sys.argv[1:]])


if __name__ == "__main__":
    sys.exit(main())
