"""The `primepath` command."""

import signal
import sys

from . import _native


def main() -> int:
    # Python's own handler would wait until the command had ended.
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, signal.SIG_DFL)
    return _native.run_command(len(sys.orig_argv) - len(sys.argv[1:]))


if __name__ == "__main__":
    sys.exit(main())
