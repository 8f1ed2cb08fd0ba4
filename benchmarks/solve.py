"""`solve` beside z3, QSopt_ex and sympy's simplex."""

import multiprocessing
from argparse import Namespace
from collections.abc import Iterator
from functools import partial

from sympy import Matrix
from sympy.solvers.simplex import InfeasibleLPError, linprog

import exactrec
from benchmarks import peers, problems
from benchmarks.peers import Programme
from benchmarks.timing import Timed, and_read, beside, header, mean, row, shown, timed
from exactrec.files.systems import parse_system

SHAPES = ((4, 3, 3), (12, 6, 4), (60, 80, 5), (200, 300, 5))


def _cases(arguments: Namespace) -> Iterator[tuple[str, str]]:
    for size, width, terms in SHAPES:
        for solvable in (True, False):
            yield (
                f"{size}×{width}",
                problems.system(
                    size, width, arguments.seed, terms=terms, solvable=solvable
                ),
            )
    for path in sorted(arguments.systems.glob("*.txt")) if arguments.systems else ():
        yield path.stem, path.read_text()


def _programme(text: str) -> Programme:
    system = parse_system(text)
    column = {name: j for j, name in enumerate(system.variables)}
    signed = {
        column[name] for each in system.relations if each.sign for name in each.terms
    }
    rows = [
        ({column[x]: a for x, a in r.terms.items()}, r.sense, r.bound)
        for r in system.relations
        if not r.sign
    ]
    return Programme(rows, len(column), sorted(set(column.values()) - signed))


def _simplex(programme: Programme) -> Timed:
    columns = [
        *((j, 1) for j in range(programme.width)),
        *((j, -1) for j in programme.free),
    ]
    ways = {"<=": [1], ">=": [-1], "=": [1, -1]}
    table = Matrix(
        [
            [*(way * s * terms.get(j, 0) for j, s in columns), way * b]
            for terms, sense, b in programme.rows
            for way in ways[sense]
        ]
    )

    def work() -> bool:
        try:
            return bool(linprog([0] * len(columns), table[:, :-1], table[:, -1]))
        except InfeasibleLPError:
            return False

    return timed(work)


def _sympy(programme: Programme, limit: float) -> Timed:
    """In a process of its own, since it may never end."""
    with multiprocessing.Pool(1) as pool:
        try:
            return pool.apply_async(_simplex, [programme]).get(limit)
        except multiprocessing.TimeoutError:
            return Timed(limit)


def run(arguments: Namespace) -> None:
    header(
        "system",
        "feasible",
        "steps",
        "exactrec",
        "all read",
        "z3",
        "QSopt_ex",
        "sympy",
        "× z3",
        "all read",
    )
    ratios, easy = [], []
    for name, text in _cases(arguments):
        solved, read = (
            timed(partial(exactrec.solve, text)),
            and_read(partial(exactrec.solve, text)),
        )
        ours = Timed(solved.seconds, solved.answer.status == "feasible")
        theirs = [
            peer(_programme(text), arguments.limit)
            for peer in (peers.z3_solver, peers.qsopt, _sympy)
        ]
        ratios.append([theirs[0].seconds / each.seconds for each in (ours, read)])
        easy += ratios[-1:] * (theirs[0].seconds < 1)
        cells = (
            "yes" if ours.answer else "no",
            len(solved.answer.steps) or "–",
            ours,
            read,
        )
        row(
            name,
            *cells,
            *(beside(ours, each) for each in theirs),
            *map(shown, ratios[-1]),
        )
    for title, some in (("geometric mean", ratios), ("where z3 takes under 1 s", easy)):
        row(title, *[""] * 7, *map(mean, zip(*some, strict=True)))
