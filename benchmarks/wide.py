"""Every other feature in Python and as a command, at a usual size and ten times it."""

import tempfile
from argparse import Namespace
from collections.abc import Callable, Iterator
from contextlib import chdir
from fractions import Fraction
from functools import partial
from itertools import chain
from pathlib import Path
from random import Random
from typing import Any

import exactrec
from benchmarks import problems
from benchmarks.timing import EXACTREC, command, header, row, timed

# A job's title at its usual size, its command line, and the same call in Python.
Job = tuple[str, str, Callable[[], Any]]

HOMEWORK = [[1.2], [0.2], [-0.2], [-0.5], [-1], [-1.5]], [1, 1, 1, 2, 2, 2]

# Each title with a command, its table, and its options. `train` makes 20 passes.
ON_TABLES = {
    "separate 1,000×10": ("separate", "clean", "", {}),
    "separate 1,000×5 fractions": ("separate", "unlike", "", {}),
    "margin 1,000×10": ("separate", "clean", "--margin", {"margin": True}),
    "train 1,000×10": ("train", "clean", "--max-passes 20", {"max_passes": 20}),
    "train 1,000×5 fractions": (
        "train",
        "unlike",
        "--max-passes 20",
        {"max_passes": 20},
    ),
    "factors 1,000×10": ("factors", "clean", "", {}),
    "factors 1,000×5 fractions": ("factors", "unlike", "", {}),
    "tree 200×10": ("tree", "noisy", "", {}),
    "compact tree 200×10": ("tree", "noisy", "--compact", {"compact": True}),
}


def _unlike(size: int, seed: int) -> tuple[list[list[Fraction]], list[int]]:
    """Separable points whose coordinates have unlike denominators."""
    draw = Random(seed).randint
    rows = [
        [Fraction(draw(-999, 999), draw(1, 999)) for _ in range(5)] for _ in range(size)
    ]
    return rows, [int(sum(point) > 0) for point in rows]


def _table_jobs(times: int, seed: int) -> Iterator[Job]:
    tables = {
        "clean": problems.awkward(1_000 * times, 10, seed),
        "noisy": problems.awkward(200 * times, 10, seed, flipped=0.05),
        "unlike": _unlike(1_000 * times, seed),
    }
    for name, case in tables.items():
        problems.save(f"{name}.csv", *case)
    for title, (subject, name, flags, options) in ON_TABLES.items():
        call = partial(getattr(exactrec, subject), *tables[name], **options)
        yield title, f"{subject} {name}.csv {flags}", call
    model = exactrec.tree(*tables["noisy"])
    model.save("model.json")
    call = partial(exactrec.predict, model, *tables["clean"])
    yield "predict 1,000×10", "predict model.json clean.csv", call
    exactrec.separate(*tables["clean"]).save("plane.json")
    yield "check 1,000×10", "check plane.json", partial(exactrec.check, "plane.json")


def _homework_jobs(times: int) -> Iterator[Job]:
    problems.save("small.csv", *HOMEWORK)
    rates = f"1:{4 * times}"
    call = partial(exactrec.sweep, *HOMEWORK, rates=rates)
    yield "sweep, 100 runs", f"sweep small.csv --rates {rates}", call
    key = exactrec.train(*HOMEWORK, start=(2, -7 * times))

    def saved(path: str) -> str:
        key.save(path)
        return path  # An answer of None would mean a time-out.

    for extension in ".md", ".tex", ".html", ".docx", ".pdf":
        line = f"train small.csv --start=2,{-7 * times} -o key{extension}"
        yield f"the homework as {extension}", line, partial(saved, f"key{extension}")


def _class_jobs(times: int, seed: int) -> Iterator[Job]:
    students = [f"s{number}" for number in range(120 * times)]
    Path("roster.csv").write_text("\n".join(["student", *students]))
    call = partial(exactrec.assign, "roster.csv", seed=str(seed), output="api")
    yield "assign 120, PDF", f"assign roster.csv --seed {seed} -o week", call
    # That command has now run, so its folder can be answered.
    random = Random(seed)
    variants = exactrec.load("week/assignment.json").variants
    lines = ["student;weights"]
    for student, variant in zip(students, variants, strict=True):
        wrong = 1, random.randint(1, 99)
        bias, weight = variant.weights if random.random() < 0.6 else wrong
        lines.append(f"{student};{bias}, {weight}")
    Path("answers.csv").write_text("\n".join(lines))
    call = partial(exactrec.mark, "week", "answers.csv")
    yield "mark 120, 40% wrong", "mark week answers.csv", call


def run(arguments: Namespace) -> None:
    header("job at its usual size", "API", "command", "API, 10×", "command, 10×")
    cells: dict[str, list[str]] = {}
    for times in 1, 10:
        jobs = chain(
            _table_jobs(times, arguments.seed),
            _homework_jobs(times),
            _class_jobs(times, arguments.seed),
        )
        with tempfile.TemporaryDirectory() as folder, chdir(folder):
            for title, line, call in jobs:
                both = timed(call), command(*EXACTREC, *line.split())
                cells.setdefault(title, []).extend(map(str, both))
    for title, measured in cells.items():
        row(title, *measured)
    row("verify", timed(exactrec.verify), command(*EXACTREC, "verify"), "", "")
