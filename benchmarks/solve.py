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
from benchmarks.timing import Timed, beside, header, mean, row, shown, timed
from exactrec.files.systems import parse_system

SHAPES = ((4, 3, 3), (12, 6, 4), (60, 80, 5), (200, 300, 5))


def _cases(arguments: Namespace) -> Iterator[tuple[str, str]]:
    for size, width, terms in SHAPES:
        for solvable in (True, False):
            text = problems.system(
                size, width, arguments.seed, terms=terms, solvable=solvable
            )
            yield f"{size}×{width}", text
    if arguments.systems:
        for path in sorted(arguments.systems.glob("*.txt")):
            yield path.stem, path.read_text()


def _programme(text: str) -> Programme:
    system = parse_system(text)
    column = {name: j for j, name in enumerate(system.variables)}
    rows, free = [], set(column.values())
    for relation in system.relations:
        terms = {column[name]: a for name, a in relation.terms.items()}
        if relation.sign:
            free -= terms.keys()
        else:
            rows.append((terms, relation.sense, relation.bound))
    return Programme(rows, len(column), sorted(free))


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
    header("system", "feasible", "steps", "exactrec", "z3", "QSopt_ex", "sympy", "× z3")
    ratios, easy = [], []
    for name, text in _cases(arguments):
        solved = timed(partial(exactrec.solve, text))
        ours = Timed(solved.seconds, solved.answer.status == "feasible")
        theirs = [
            peer(_programme(text), arguments.limit)
            for peer in (peers.z3_solver, peers.qsopt, _sympy)
        ]
        ratio = theirs[0].seconds / ours.seconds
        ratios.append(ratio)
        if theirs[0].seconds < 1:
            easy.append(ratio)
        feasible, steps = "yes" if ours.answer else "no", len(solved.answer.steps)
        times = [beside(ours, peer) for peer in theirs]
        row(name, feasible, steps or "–", ours, *times, shown(ratio))
    for title, some in (("geometric mean", ratios), ("where z3 takes under 1 s", easy)):
        row(title, *[""] * 6, mean(some))
