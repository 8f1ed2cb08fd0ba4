"""Other solvers, each asked whether a linear programme is feasible.

Each takes a programme and a limit in seconds. One that is not installed gives None.
"""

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
    """A system of linear relations, in the forms that the peers read."""

    # Each row is its coefficients by column, its sense and its bound.
    rows: Sequence[tuple[dict[int, Fraction], str, Fraction]]
    width: int
    free: Sequence[int]  # These columns have no sign. The rest are non-negative.

    def lp(self) -> str:
        """As an LP file with exact fractions."""
        lines = ["Minimize", " obj: 0 x0", "Subject To"]
        for number, (terms, sense, bound) in enumerate(self.rows):
            parts = [f"+{a} x{j}".replace("+-", "-") for j, a in terms.items()]
            # The readers refuse long lines.
            eights = [" ".join(parts[i : i + 8]) for i in range(0, len(parts), 8)]
            left = "\n ".join(eights) or "0 x0"
            lines.append(f" r{number}: {left} {sense} {bound}")
        used = {j for terms, _, _ in self.rows for j in terms}
        free = [f" x{j} free" for j in self.free if j in used]
        return "\n".join([*lines, "Bounds", *free, "End", ""])

    def smtlib(self) -> str:
        """In SMT-LIB 2."""

        def number(value: Fraction) -> str:
            size = f"(/ {abs(value.numerator)} {value.denominator})"
            return f"(- {size})" if value < 0 else size

        signed = sorted(set(range(self.width)) - set(self.free))
        lines = [f"(declare-const x{j} Real)" for j in range(self.width)]
        lines += [f"(assert (>= x{j} 0))" for j in signed]
        for terms, sense, bound in self.rows:
            left = " ".join(f"(* {number(a)} x{j})" for j, a in terms.items())
            lines.append(f"(assert ({sense} (+ 0 {left}) {number(bound)}))")
        return "\n".join(lines)


def _from_file(
    line: str, solved: str, refuted: str, programme: Programme, limit: float
) -> Timed | None:
    """Run a command line on an LP file. The two patterns find its verdict."""
    words = line.split()
    if not shutil.which(words[0]):
        return None
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "problem.lp")
        path.write_text(programme.lp())
        ran = command(*words, path, limit=limit)
    if ran.answer is None:
        return ran
    said = (ran.answer.stdout + ran.answer.stderr).decode()
    if not re.search(f"{solved}|{refuted}", said):
        raise RuntimeError(f"{words[0]} gave no verdict: {said[-300:]}")
    return Timed(ran.seconds, not re.search(refuted, said))


def qsopt(programme: Programme, limit: float) -> Timed | None:
    """QSopt_ex's `esolver`, with the time to start and to read its file."""
    verdicts = "Problem Solved Exactly", "Problem Is Infeasible"
    return _from_file("esolver -L", *verdicts, programme, limit)


def soplex(programme: Programme, limit: float) -> Timed | None:
    """SoPlex in rational mode with no tolerance, timed in the same way."""
    line = "soplex --readmode=1 --solvemode=2 --int:syncmode=1 --int:checkmode=2"
    verdicts = r"\[optimal\]", r"\[infeasible\]"
    return _from_file(line + " -f0 -o0", *verdicts, programme, limit)


_Z3_WAYS = (
    (partial(z3.SolverFor, "QF_LRA"), {}),
    (partial(z3.SolverFor, "QF_LRA"), {"arith.solver": 2}),
    (z3.SimpleSolver, {"arith.solver": 2}),
    (z3.SimpleSolver, {"arith.solver": 6}),
    (z3.Solver, {}),
)


def z3_solver(programme: Programme, limit: float, ways: int | None = None) -> Timed:
    """z3 in this process, from SMT-LIB text, in the best of its first few set-ups."""
    text = programme.smtlib()
    best = Timed(limit)

    def work(
        context: z3.Context, make: Callable[..., z3.Solver], options: dict[str, int]
    ) -> bool | None:
        solver = make(ctx=context)
        solver.set(timeout=int(1000 * min(limit, best.seconds + 0.05)), **options)
        solver.from_string(text)
        verdict = solver.check()
        return None if verdict == z3.unknown else verdict == z3.sat

    for way in _Z3_WAYS[:ways]:
        # A context that has held a large problem stays slow, so each way has its own.
        ran = timed(partial(work, z3.Context(), *way))
        if ran.answer is not None and ran.seconds < best.seconds:
            best = ran
    return best


def _in_floats(programme: Programme) -> highspy.HighsLp:
    """The programme as HiGHS holds it."""
    entries = [
        (float(a), i, j)
        for i, (terms, _, _) in enumerate(programme.rows)
        for j, a in terms.items()
    ]
    values, rows, columns = zip(*entries, strict=True)
    shape = len(programme.rows), programme.width
    matrix = csc_array((values, (rows, columns)), shape)
    senses = np.array([sense for _, sense, _ in programme.rows])
    bounds = np.array([float(bound) for _, _, bound in programme.rows])
    free = np.isin(np.arange(programme.width), programme.free)
    model = highspy.HighsLp()
    model.num_row_, model.num_col_ = shape
    model.col_cost_ = np.zeros(programme.width)
    model.col_lower_ = np.where(free, -np.inf, 0)
    model.col_upper_ = np.full(programme.width, np.inf)
    model.row_lower_ = np.where(senses == "<=", -np.inf, bounds)
    model.row_upper_ = np.where(senses == ">=", np.inf, bounds)
    model.a_matrix_.start_ = matrix.indptr
    model.a_matrix_.index_ = matrix.indices
    model.a_matrix_.value_ = matrix.data
    return model


def highs(programme: Programme, limit: float) -> Timed:
    """HiGHS in this process with its default options, from arrays that are ready."""
    model = _in_floats(programme)

    def work() -> bool | None:
        solver = highspy.Highs()
        solver.setOptionValue("output_flag", False)
        solver.setOptionValue("time_limit", limit)
        solver.passModel(model)
        solver.run()
        status = solver.modelStatusToString(solver.getModelStatus())
        return {"Optimal": True, "Infeasible": False}.get(status)

    ran = timed(work)
    return Timed(limit) if ran.answer is None else ran


# The names that `--peers` takes, each with its title and its function.
PEERS = {
    "qsopt": ("QSopt_ex", qsopt),
    "soplex": ("SoPlex", soplex),
    "z3": ("z3", partial(z3_solver, ways=1)),
    "highs": ("HiGHS", highs),
}
