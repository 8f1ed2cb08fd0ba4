"""The `exactrec` command. Only the subcommand that is asked for is loaded."""

import atexit
import gc
import sys
from collections.abc import Sequence
from pkgutil import resolve_name

from exactrec.cli import ending


def main(arguments: Sequence[str] | None = None) -> None:
    """Run a command line, and exit."""
    if arguments is None:
        arguments = sys.argv[1:]
        # Imports and tables make many objects and few cycles, so look for those
        # seldom, and not at all on the way out.
        gc.set_threshold(100_000)
        atexit.register(gc.freeze)
        ending.prepare_process()
    words = list(arguments)

    def run() -> None:
        # The libraries load here, so that Ctrl-C is quiet while they do.
        resolve_name("exactrec.cli.parser:run")(words)

    sys.exit(ending.status_of(run))
