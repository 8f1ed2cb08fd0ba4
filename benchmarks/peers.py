"""Other solvers, each asked whether a linear programme is feasible. One that is not installed gives None."""

import re
import shutil
import tempfile
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import partial
from pathlib import Path

import highspy
import numpy as np
import z3
from scipy.sparse import csc_array

from benchmarks.timing import Timed, command, timed


@dataclass(frozen=True)
class Programme:
    """Rows (terms by column, sense, bound). The columns in `free` have no sign, and the rest are non-negative."""

    rows: Sequence[tuple[dict[int, Fraction], str, Fraction]]
    width: int
    free: Sequence[int]

    def lp(self) -> str:
        lines = ["Minimize", " obj: 0 x0", "Subject To"]
        for number, (terms, sense, bound) in enumerate(self.rows):
            parts = [
                f"{'-' if a < 0 else '+'} {abs(a)} x{j}" for j, a in terms.items()
            ] or ["0 x0"]
            wrapped = "\n ".join(
                " ".join(parts[first : first + 8]) for first in range(0, len(parts), 8)
            )
            lines.append(f" r{number}: {wrapped} {sense} {bound}")
        used = {j for terms, _, _ in self.rows for j in terms}
        return "\n".join(
            [
                *lines,
                "Bounds",
                *(f" x{j} free" for j in self.free if j in used),
                "End",
                "",
            ]
        )

    def smtlib(self) -> str:
        def number(value: Fraction) -> str:
            size = f"(/ {abs(value.numerator)} {value.denominator})"
            return f"(- {size})" if value < 0 else size

        lines = [f"(declare-const x{j} Real)" for j in range(self.width)]
        lines += [
            f"(assert (>= x{j} 0))"
            for j in sorted(set(range(self.width)) - set(self.free))
        ]
        for terms, sense, bound in self.rows:
            left = " ".join(f"(* {number(a)} x{j})" for j, a in terms.items())
            lines.append(f"(assert ({sense} (+ 0 {left}) {number(bound)}))")
        return "\n".join(lines)


def _from_file(
    words: Sequence[str], solved: str, refuted: str, programme: Programme, limit: float
) -> Timed | None:
    if not shutil.which(words[0]):
        return None
    with tempfile.TemporaryDirectory() as folder:
        (path := Path(folder, "problem.lp")).write_text(programme.lp())
        ran = command(*words, path, limit=limit)
    if ran.answer is None:
        return ran
    said = (ran.answer.stdout + ran.answer.stderr).decode()
    if not re.search(f"{solved}|{refuted}", said):
        raise RuntimeError(f"{words[0]} gave no verdict: {said[-300:]}")
    return Timed(ran.seconds, not re.search(refuted, said))


def qsopt(programme: Programme, limit: float) -> Timed | None:
    """QSopt_ex's `esolver`, with the time to start and to read its file."""
    return _from_file(
        ["esolver", "-L"],
        "Problem Solved Exactly",
        "Problem Is Infeasible",
        programme,
        limit,
    )


def soplex(programme: Programme, limit: float) -> Timed | None:
    """SoPlex in rational mode with no tolerance, with the time to start and to read its file."""
    words = [
        "soplex",
        "--readmode=1",
        "--solvemode=2",
        "--int:syncmode=1",
        "--int:checkmode=2",
        "-f0",
        "-o0",
    ]
    return _from_file(words, r"\[optimal\]", r"\[infeasible\]", programme, limit)


_Z3_WAYS = (
    (partial(z3.SolverFor, "QF_LRA"), {}),
    (partial(z3.SolverFor, "QF_LRA"), {"arith.solver": 2}),
    (z3.SimpleSolver, {"arith.solver": 2}),
    (z3.SimpleSolver, {"arith.solver": 6}),
    (z3.Solver, {}),
)


def z3_solver(programme: Programme, limit: float, ways: int | None = None) -> Timed:
    """z3 in this process, from SMT-LIB text, in the best of its first few set-ups.

    Each has a context of its own, since one that has held a large problem stays several times slower.
    """
    text, best = programme.smtlib(), Timed(limit)

    def work(
        context: z3.Context, make: Callable[..., z3.Solver], options: dict[str, int]
    ) -> bool | None:
        solver = make(ctx=context)
        solver.set(timeout=int(1000 * min(limit, best.seconds + 0.05)), **options)
        solver.from_string(text)
        verdict = solver.check()
        return None if verdict == z3.unknown else verdict == z3.sat

    for way in _Z3_WAYS[:ways]:
        if (
            ran := timed(partial(work, z3.Context(), *way))
        ).answer is not None and ran.seconds < best.seconds:
            best = ran
    return best


def highs(programme: Programme, limit: float) -> Timed:
    """HiGHS in this process with its default options, from arrays that are ready."""
    entries = [
        (float(a), i, j)
        for i, (terms, _, _) in enumerate(programme.rows)
        for j, a in terms.items()
    ]
    values, rows, columns = zip(*entries, strict=True)
    matrix, model = (
        csc_array((values, (rows, columns)), (len(programme.rows), programme.width)),
        highspy.HighsLp(),
    )
    model.num_row_, model.num_col_ = matrix.shape
    model.col_cost_, model.col_upper_ = (
        np.zeros(programme.width),
        np.full(programme.width, np.inf),
    )
    model.col_lower_ = np.where(
        np.isin(np.arange(programme.width), programme.free), -np.inf, 0
    )
    model.row_lower_ = [
        -np.inf if sense == "<=" else float(bound) for _, sense, bound in programme.rows
    ]
    model.row_upper_ = [
        np.inf if sense == ">=" else float(bound) for _, sense, bound in programme.rows
    ]
    model.a_matrix_.start_, model.a_matrix_.index_, model.a_matrix_.value_ = (
        matrix.indptr,
        matrix.indices,
        matrix.data,
    )

    def work() -> bool | None:
        solver = highspy.Highs()
        solver.setOptionValue("output_flag", False)
        solver.setOptionValue("time_limit", limit)
        solver.passModel(model)
        solver.run()
        return {"Optimal": True, "Infeasible": False}.get(
            solver.modelStatusToString(solver.getModelStatus())
        )

    ran = timed(work)
    return Timed(limit) if ran.answer is None else ran
