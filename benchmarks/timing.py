"""Clocks, and tables in Markdown."""

import subprocess
import sys
import time
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import partial
from statistics import geometric_mean
from typing import Any

EXACTREC = (sys.executable, "-m", "exactrec")


@dataclass(frozen=True, order=True)
class Timed:
    """`answer` is None after a time-out, whose limit then counts as the time."""

    seconds: float
    answer: Any = None

    def __str__(self) -> str:
        milliseconds = shown(self.seconds * 1000)
        return f"≥ {milliseconds}" if self.answer is None else milliseconds


def shown(value: float) -> str:
    """A number with at least two figures, and no needless places."""
    return f"{value:.2g}" if value < 9.95 else f"{value:,.0f}"


def timed(work: Callable[[], Any]) -> Timed:
    """The best of up to five runs, as many as begin within a second."""
    times: list[float] = []
    while len(times) < 5 and sum(times) < 1:
        began = time.perf_counter()
        answer = work()
        times.append(time.perf_counter() - began)
    return Timed(min(times), answer)


def command(*words: Any, limit: float | None = None) -> Timed:
    """A whole process, whose answer is its output."""
    line = list(map(str, words))
    run = partial(subprocess.run, line, capture_output=True, timeout=limit, check=True)
    try:
        return timed(run)
    except subprocess.TimeoutExpired as stopped:
        return Timed(stopped.timeout)


def row(*cells: Any) -> None:
    print("| " + " | ".join(map(str, cells)) + " |", flush=True)


def header(*titles: str) -> None:
    row(*titles)
    print("|---|" + "--:|" * (len(titles) - 1))


def mean(ratios: Iterable[float]) -> str:
    """The geometric mean, for a table's last row."""
    listed = list(ratios)
    return f"**{shown(geometric_mean(listed))}**" if listed else "–"


def beside(ours: Timed, theirs: Timed | None) -> str:
    """A peer's time, marked if its verdict is not the certified one."""
    if theirs is None:
        return "–"
    return str(theirs) if theirs.answer in (None, ours.answer) else f"{theirs} (wrong)"
