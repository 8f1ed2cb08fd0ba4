"""Every other feature through the API and the command, at a usual size and at ten times that."""

import os
import subprocess
import sys
import tempfile
from argparse import Namespace
from collections.abc import Callable, Iterator
from contextlib import chdir
from fractions import Fraction
from pathlib import Path
from random import Random
from typing import Any

import numpy as np

import exactrec
from benchmarks import problems
from benchmarks.timing import EXACTREC, command, header, row, timed

Job = tuple[str, str, Callable[[], Any]]
"""What is done, at its usual size; its command line; and its call."""


def _saved(name: str, points: Any, labels: Any) -> tuple[Any, Any]:
    rows = points.tolist() if isinstance(points, np.ndarray) else points
    with open(name, "w") as file:
        file.writelines(
            f"{','.join(map(str, point))},{label}\n"
            for point, label in zip(rows, labels, strict=True)
        )
    return points, labels


def _jobs(times: int, seed: int) -> Iterator[Job]:
    random = Random(seed)
    clean = _saved("clean.csv", *problems.awkward(1_000 * times, 10, seed))
    noisy = _saved("noisy.csv", *problems.awkward(200 * times, 10, seed, 0.05))
    rows = [
        [Fraction(random.randint(-999, 999), random.randint(1, 999)) for _ in range(5)]
        for _ in range(1_000 * times)
    ]
    unlike = _saved("unlike.csv", rows, [int(sum(row) > 0) for row in rows])
    small = _saved(
        "small.csv", [[1.2], [0.2], [-0.2], [-0.5], [-1], [-1.5]], [1, 1, 1, 2, 2, 2]
    )
    yield "separate 1,000×10", "separate clean.csv", lambda: exactrec.separate(*clean)
    yield (
        "separate 1,000×5 fractions",
        "separate unlike.csv",
        lambda: exactrec.separate(*unlike),
    )
    yield (
        "margin 1,000×10",
        "separate clean.csv --margin",
        lambda: exactrec.separate(*clean, margin=True),
    )
    yield (
        "train 1,000×10, 20 passes",
        "train clean.csv --max-passes 20",
        lambda: exactrec.train(*clean, max_passes=20),
    )
    yield (
        "train 1,000×5 fractions, 20 passes",
        "train unlike.csv --max-passes 20",
        lambda: exactrec.train(*unlike, max_passes=20),
    )
    rates = f"1:{4 * times}"
    yield (
        "sweep, 100 runs",
        f"sweep small.csv --rates {rates}",
        lambda: exactrec.sweep(*small, rates=rates),
    )
    yield "factors 1,000×10", "factors clean.csv", lambda: exactrec.factors(*clean)
    yield (
        "factors 1,000×5 fractions",
        "factors unlike.csv",
        lambda: exactrec.factors(*unlike),
    )
    yield "tree 200×10", "tree noisy.csv", lambda: exactrec.tree(*noisy)
    yield (
        "compact tree 200×10",
        "tree noisy.csv --compact",
        lambda: exactrec.tree(*noisy, compact=True),
    )
    (model := exactrec.tree(*noisy)).save("model.json")
    yield (
        "predict 1,000×10",
        "predict model.json clean.csv",
        lambda: exactrec.predict(model, *clean),
    )
    exactrec.separate(*clean).save("plane.json")
    yield "check 1,000×10", "check plane.json", lambda: exactrec.check("plane.json")
    key = exactrec.train(*small, start=(2, -7 * times))
    for each in ("md", "tex", "html", "docx", "pdf"):
        yield (
            f"the homework as .{each}",
            f"train small.csv --start=2,{-7 * times} -o key.{each}",
            lambda e=each: key.save(f"key.{e}") or e,
        )
    Path("roster.csv").write_text(
        "student\n" + "".join(f"s{number}\n" for number in range(120 * times))
    )
    words = ["assign", "roster.csv", "--seed", str(seed), "-o"]
    yield (
        "assign 120, PDF",
        " ".join([*words, "week"]),
        lambda: exactrec.assign("roster.csv", seed=str(seed), output="api"),
    )
    answers = (
        v.weights if random.random() < 0.6 else (1, random.randint(1, 99))
        for v in exactrec.load("week/assignment.json").variants
    )
    Path("answers.csv").write_text(
        "student;weights\n"
        + "".join(f"s{n};{a}, {b}\n" for n, (a, b) in enumerate(answers))
    )
    yield (
        "mark 120, 40% wrong",
        "mark week answers.csv",
        lambda: exactrec.mark("week", "answers.csv"),
    )


def _peak(*words: str) -> tuple[str, str]:
    """A process's time and its greatest memory in MB, as Linux counts it."""
    report = "print(*[line.split()[1] for line in open('/proc/self/status') if 'VmHWM' in line], file=sys.stderr)"
    script = f"import atexit, sys; atexit.register(lambda: {report}); from exactrec.cli import main; main()"
    ran = timed(
        lambda: subprocess.run(
            [sys.executable, "-c", script, *words], capture_output=True, check=True
        )
    )
    return str(ran), f"{int(ran.answer.stderr.split()[-1]) / 1024:,.0f}"


def run(arguments: Namespace) -> None:
    header("job at its usual size", "API", "command", "API, 10×", "command, 10×")
    results: dict[str, list[Any]] = {}
    for times in (1, 10):
        with tempfile.TemporaryDirectory() as folder, chdir(folder):
            for name, line, call in _jobs(times, arguments.seed):
                results.setdefault(name, []).extend(
                    [str(timed(call)), str(command(*EXACTREC, *line.split()))]
                )
    for name, cells in results.items():
        row(name, *cells)
    row("verify", timed(exactrec.verify), command(*EXACTREC, "verify"), "", "")
    if not os.path.exists("/proc/self/status"):
        return
    print()
    header("command", "ms", "peak MB")
    with tempfile.TemporaryDirectory() as folder, chdir(folder):
        for name, case in (
            ("3 places", problems.planted),
            ("17 digits, badly scaled", problems.awkward),
        ):
            _saved("million.csv", *case(1_000_000, 10, arguments.seed))
            row(f"separate 1,000,000×10, {name}", *_peak("separate", "million.csv"))
        _saved("noisy.csv", *problems.planted(200, 5, arguments.seed, flipped=0.1))
        for passes in (10**3, 10**5):
            row(
                f"train 200×5, {passes:,} passes",
                *_peak("train", "noisy.csv", "--max-passes", str(passes)),
            )
