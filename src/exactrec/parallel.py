"""Independent pieces of work shared among the machine's cores, with the same results as on one."""

import os
import signal
import sys
import time
import warnings
from collections.abc import Callable, Iterator, Sequence
from typing import Any, TypeVar

from exactrec import progress

T = TypeVar("T")
U = TypeVar("U")

_WORTHWHILE = 0.6  # seconds of work left, from which other processes repay their start
_TRIAL = 0.1  # seconds spent alone, to learn how long a piece takes
_MOST = 16

_inherited: tuple[Callable[[Any], Any], Sequence[Any]]


def cores() -> int:
    """How many cores this process may use."""
    return (
        len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1
    )


def _inherit(work: Callable[[Any], Any], items: Sequence[Any]) -> None:
    global _inherited
    _inherited = work, items
    signal.signal(
        signal.SIGINT, signal.SIG_DFL
    )  # end at once and in silence; the parent reports the interrupt


def _piece(index: int) -> Any:
    work, items = _inherited
    with progress.listening(lambda *_: None):
        return work(items[index])


def spread(
    work: Callable[[T], U], items: Sequence[T], jobs: int | None = None
) -> Iterator[U]:
    """`map`, in `jobs` processes or one for each core, once the work has shown itself long.

    Processes are forked, and so only on Linux. Spawned ones would import a user's script again.
    """
    workers = min(_MOST, jobs or cores()) if sys.platform == "linux" else 1
    began = time.monotonic()
    for done, item in enumerate(items):
        spent = time.monotonic() - began
        if (
            workers > 1
            and spent > _TRIAL
            and len(items) - done > 1
            and spent * (len(items) - done) > _WORTHWHILE * done
        ):
            break
        yield work(item)
    else:
        return
    import multiprocessing  # not at the top, since most commands never get here
    from concurrent.futures import ProcessPoolExecutor

    if multiprocessing.current_process().daemon:  # it may have no children
        yield from map(work, items[done:])
        return
    pool = ProcessPoolExecutor(
        workers, multiprocessing.get_context("fork"), _inherit, (work, items)
    )
    try:
        with warnings.catch_warnings(
            action="ignore", category=DeprecationWarning
        ):  # the meter's thread holds no lock
            results = pool.map(
                _piece,
                range(done, len(items)),
                chunksize=max(1, int(done * _TRIAL / spent)),
            )
        yield from results
    finally:
        pool.shutdown(cancel_futures=True)
