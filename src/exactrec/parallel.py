"""Independent pieces of work shared among the cores, with the same results as one."""

import os
import signal
import sys
import threading
import time
import warnings
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from mmap import mmap
from typing import Any, TypeVar

from exactrec import progress

T = TypeVar("T")
U = TypeVar("U")

_WORTHWHILE = 0.6  # seconds of work left, from which other processes repay their start
_TRIAL = 0.1  # seconds spent alone, to learn how long a piece takes
_MOST = 16  # workers
_AHEAD = 16  # batches handed out for each worker, beyond the one that is awaited
_ENDINGS = {signal.SIGINT, signal.SIGTERM}

# In a worker: the work, its items, and a byte that is set once the parent gives up.
_inherited: tuple[Callable[[Any], Any], Sequence[Any], mmap]


def cores() -> int:
    """How many cores this process may use."""
    if sys.platform == "linux":
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def _end_with_parent() -> None:
    """A parent that is killed cannot stop its workers, so each watches for that."""
    from multiprocessing import parent_process

    parent = parent_process()
    assert parent is not None
    parent.join()
    os._exit(1)


def _start_worker(
    work: Callable[[Any], Any], items: Sequence[Any], abandoned: mmap
) -> None:
    global _inherited
    _inherited = work, items, abandoned
    # Ctrl-C reaches every process of the terminal, and is the parent's to act on.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    signal.pthread_sigmask(signal.SIG_UNBLOCK, _ENDINGS)
    threading.Thread(target=_end_with_parent, daemon=True).start()


def _batch(first: int, size: int) -> list[Any]:
    """In a worker: the results of some items, unless the parent gives up meanwhile."""
    work, items, abandoned = _inherited

    def stop_if_abandoned(*_: object) -> None:
        if abandoned[0]:
            raise InterruptedError

    results = []
    with progress.listening(stop_if_abandoned):
        for item in items[first : first + size]:
            stop_if_abandoned()
            results.append(work(item))
    return results


@contextmanager
def _forking() -> Iterator[None]:
    """Hold signals back, so that none reaches a worker before it has its handlers."""
    before = signal.pthread_sigmask(signal.SIG_BLOCK, _ENDINGS)
    try:
        # Python warns of forking beside a thread, but the meter's holds no lock.
        with warnings.catch_warnings(action="ignore", category=DeprecationWarning):
            yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


def _in_workers(
    work: Callable[[T], U], items: Sequence[T], workers: int, size: int
) -> Iterator[U]:
    """`map` in forked processes, which take `size` items at a time."""
    import multiprocessing  # not at the top, since most commands never get here
    from concurrent.futures import BrokenExecutor, Future, ProcessPoolExecutor

    if multiprocessing.current_process().daemon:  # it may have no children
        yield from map(work, items)
        return
    abandoned = mmap(-1, 1)  # one byte that the workers share
    context = multiprocessing.get_context("fork")
    pool = ProcessPoolExecutor(
        workers, context, _start_worker, (work, items, abandoned)
    )
    # Not `pool.map`: it cancels futures from this thread, and Python 3.11 then prints
    # a traceback if a worker dies.
    waiting: deque[Future[list[U]]] = deque()
    try:
        for first in range(0, len(items), size):
            with _forking():
                waiting.append(pool.submit(_batch, first, size))
            if len(waiting) > _AHEAD * workers:
                yield from waiting.popleft().result()
        while waiting:
            yield from waiting.popleft().result()
    except BrokenExecutor:
        raise ChildProcessError(
            "a worker process was killed, perhaps for lack of memory"
        ) from None
    finally:
        abandoned[0] = 1
        pool.shutdown()


def spread(
    work: Callable[[T], U], items: Sequence[T], jobs: int | None = None
) -> Iterator[U]:
    """`map`, in `jobs` processes or one for each core, once the work proves long.

    Processes are forked, and so only on Linux. Spawned ones would import a user's
    script again.
    """
    workers = min(_MOST, jobs or cores()) if sys.platform == "linux" else 1
    began = time.monotonic()
    for done, item in enumerate(items):
        # Work alone, until the pace shows that the rest is worth sharing.
        spent = time.monotonic() - began
        left = len(items) - done
        is_long = spent > _TRIAL and spent * left > _WORTHWHILE * done
        if is_long and workers > 1 and left > 1:
            batch_size = max(1, int(done * _TRIAL / spent))
            yield from _in_workers(work, items[done:], workers, batch_size)
            return
        yield work(item)
