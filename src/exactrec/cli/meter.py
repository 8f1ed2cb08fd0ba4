"""Progress on a terminal, for work that has taken more than a second."""

import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager

from exactrec import progress

_DELAY = 1.0  # seconds


@contextmanager
def metered() -> Iterator[None]:
    """Keep a line of standard error up to date while the block runs."""
    if not sys.stderr.isatty():
        yield
        return
    from rich.console import Console
    from rich.progress import BarColumn, Progress, TimeElapsedColumn

    display = Progress(
        BarColumn(),
        TimeElapsedColumn(),
        "{task.fields[counts]}",
        console=Console(stderr=True),
        transient=True,
        redirect_stdout=False,
        redirect_stderr=False,
    )
    task = display.add_task("", total=None, counts="")

    def listener(unit: str, done: int, total: int | None) -> None:
        counts = f"{done:,} of {total:,} {unit}" if total else f"{done:,} {unit}"
        # A bar that fills would stop the clock, though more work may follow.
        share = min(0.99, done / total) if total else 0
        display.update(task, completed=share, total=1 if total else None, counts=counts)

    timer = threading.Timer(_DELAY, display.start)
    timer.start()
    try:
        with progress.listening(listener):
            yield
    finally:
        timer.cancel()
        timer.join()
        if display.live.is_started:
            display.stop()
