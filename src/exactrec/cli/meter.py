"""Progress on a terminal, for work that has taken more than a second."""

import sys
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager

from exactrec import progress

_DELAY, _REFRESH = 1.0, 0.2


@contextmanager
def metered() -> Iterator[None]:
    """Keep one line of standard error up to date while the block runs, and clear it afterwards."""
    if not sys.stderr.isatty():
        yield
        return
    latest: list[tuple[str, int, int | None]] = []
    finished, began = threading.Event(), time.monotonic()

    def note(unit: str, done: int, total: int | None) -> None:
        latest[:] = [(unit, done, total)]

    def draw() -> None:
        width = 0
        while not finished.wait(_REFRESH if width else _DELAY):
            counts = "".join(
                f", {done:,}{f' of {total:,}' if total else ''} {unit}"
                for unit, done, total in latest[:]
            )
            line = f"Working: {time.monotonic() - began:.0f} s{counts}"
            width = max(width, len(line))
            print("\r" + line.ljust(width), end="", file=sys.stderr, flush=True)
        if width:
            print("\r" + " " * width, end="\r", file=sys.stderr, flush=True)

    thread = threading.Thread(target=draw, daemon=True)
    thread.start()
    try:
        with progress.listening(note):
            yield
    finally:
        finished.set()
        thread.join()
