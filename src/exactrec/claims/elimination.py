"""The claims about residual elimination, equations (8) to (10).

A row is a·x ≥ b, its slack is a·x − b, and a residual is a row with b > 0. One symbol S stands for the terms that a
step leaves alone, so each identity holds for any number of unknowns.
"""

from collections.abc import Iterator
from itertools import combinations, product

from sympy import Symbol, collect, expand, solve, symbols

from exactrec.claims.examples import cycling_system, worked_system
from exactrec.claims.form import Steps, claim, counterexample, proof, remark
from exactrec.claims.formulas import listing
from exactrec.claims.systems import system_of, written
from exactrec.exact.numbers import exact
from exactrec.exact.problems import System
from exactrec.subjects.elimination import method as elimination
from exactrec.subjects.elimination.result import Elimination

x, rest, bound = symbols("xⱼ S b", real=True)
new = Symbol("d", nonnegative=True)
size = Symbol("a", positive=True)
shortfall = Symbol("b", positive=True)

_UNITS = (-1, 0, 1)


def _follows_equation_9(run: Elimination) -> bool:
    """Whether each substitution that the engine recorded makes its residual's slack |aⱼ|·d."""
    for step in run.steps:
        if step.column is None or step.substitution is None:
            return False
        row, made, j = step.residual, step.substitution, step.column - 1
        slack = [
            row.coefficients[j] * c + (a if i != j else 0)
            for i, (a, c) in enumerate(
                zip(row.coefficients, made.coefficients, strict=True)
            )
        ]
        if (
            row.coefficients[j] * made.constant != row.bound
            or sum(map(abs, slack)) != slack[j]
            or not slack[j]
        ):
            return False
    return bool(run.steps)


@claim("substitution-preserves-solutions", equations=(8, 9))
def substitution_preserves_solutions() -> Steps:
    raised = (bound - rest) / size + new
    slack = size * x + rest - bound
    yield proof.sign(
        "forward",
        expand(slack.subs(x, raised)),
        "≥",
        label="a·xⱼ + S − b",
        substitution=raised,
    )
    (back,) = solve(x - raised.subs(new, any_new := Symbol("d")), any_new)
    yield proof.identity("back", back, slack / size, label="d")
    lowered = (bound - rest) / -size - new
    yield proof.identity(
        "free",
        (-size * x + rest - bound).subs(x, lowered),
        size * new,
        label="−a·xⱼ + S − b",
    )
    c, others, e = symbols("c T e", real=True)
    other = c * x + others - e
    after = collect(expand(other.subs(x, raised)), [new, rest])
    yield proof.identity(
        "others", after.subs(new, back), other, label=None, other=other, after=after
    )
    yield proof.prose("both-ways", theorem="substitution_keeps_solutions")
    met = Symbol("b", nonpositive=True)
    yield proof.sign(
        "zero", (size * x + rest - met).subs({x: 0, rest: 0}), "≥", label="a·0 − b"
    )
    yield proof.prose("end", theorem="zero_solves_without_residuals")
    run = elimination.solve(worked_system())
    yield remark.certificate(
        "worked",
        run.status == "feasible" and _follows_equation_9(run),
        run,
        system=listing(written(run.problem)),
        substitutions=len(run.steps),
        solution=[*(run.solution or {}).values()],
    )


def _family(full: bool) -> Iterator[System]:
    """Three rows in two unknowns with entries −1, 0, 1.

    In full: every ordered choice, with no, one and both unknowns free. Otherwise: every set of three with a ≠ 0 and
    b ≥ 0, with the first unknown free.
    """
    rows = list(product(_UNITS, repeat=3))
    if full:
        return (
            system_of(three, free=free)
            for three in product(rows, repeat=3)
            for free in range(3)
        )
    return (
        system_of(three, free=1)
        for three in combinations([r for r in rows if any(r[:2]) and r[2] >= 0], 3)
    )


def _ends(system: System) -> bool:
    """Whether the least-index run ends, with every step and its certificate accepted by the checker."""
    run = elimination.solve(
        system, elimination.SolveOptions(rule="least-index")
    ).certified()
    return run.status in ("feasible", "infeasible") and run.complete


def _sign_argument() -> Steps:
    """Bland's argument: the residual of the step at which row m stops being a variable, at the point where m starts."""
    chosen = Symbol("aₘ", positive=True)
    violated = Symbol("sₘ", negative=True)
    passed_over = Symbol("aᵢ", nonpositive=True)
    satisfied = Symbol("sᵢ", nonnegative=True)
    earlier = Symbol("T", nonpositive=True)
    yield proof.prose("cycle", theorem="least_index_never_cycles")
    yield proof.sign("chosen", chosen * violated, "<")
    yield proof.sign("earlier", earlier + passed_over * satisfied, "≤")
    yield proof.sign("total", -shortfall + chosen * violated + earlier, "<", label="sₖ")
    yield proof.prose("finite", theorem="least_index_terminates")


@claim("elimination-terminates", equations=(8, 9), sized=True)
def elimination_terminates(full: bool) -> Steps:
    yield from _sign_argument()
    yield proof.exhaustion("full-family" if full else "family", _family(full), _ends)
    system = cycling_system()
    looping = elimination.solve(system, elimination.SolveOptions(rule="first"))
    choices = [(step.row, step.column) for step in looping.steps]
    entry = (looping.cycle_start or 1) - 1
    yield counterexample.certificate(
        "cycles",
        looping.status == "cycles" and looping.solution is not None,
        looping,
        system=listing(written(system)),
        lead=listing(choices[:entry]),
        loop=listing(choices[entry:]),
    )
    safe = elimination.solve(system, elimination.SolveOptions(rule="least-index"))
    yield remark.certificate(
        "solved",
        safe.status == "feasible" and safe.complete,
        safe,
        substitutions=len(safe.steps),
        solution=[*(safe.solution or {}).values()],
    )


def _test_is_exact(case: tuple[tuple[int, ...], int]) -> bool:
    """On one residual, the corrected test agrees with the engine and its checked certificate."""
    coefficients, free = case
    stuck = not any(coefficients[:free]) and max(coefficients) <= 0
    return stuck == (
        elimination.solve(system_of([(*coefficients, 1)], free=free)).certified().status
        == "infeasible"
    )


@claim("inconsistency-test", equations=(8,))
def inconsistency_test() -> Steps:
    coefficient, earlier = symbols("aᵢ T", nonpositive=True)
    variable = Symbol("dᵢ", nonnegative=True)
    left = earlier + coefficient * variable
    yield proof.sign("terms", left, "≤")
    yield proof.sign("stuck", left - shortfall, "<")
    yield proof.prose("multipliers", theorem="multipliers_exclude_solutions")
    yield proof.prose("complete", theorem="least_index_terminates")
    yield proof.prose("alternative", theorem="solution_or_certificate")
    yield proof.exhaustion(
        "rows", product(product(_UNITS, repeat=3), range(4)), _test_is_exact
    )

    negative = elimination.solve(system_of([(-1, 1)], free=1))
    yield counterexample.certificate(
        "free",
        negative.status == "feasible",
        negative,
        value=exact((negative.solution or {})["x1"]),
    )
    empty = elimination.solve(system_of([(0, 1)], free=0))
    yield counterexample.certificate("zero", empty.status == "infeasible", empty)

    yield remark.prose("exclusion", theorem="exclusion_terminates")
    rows = [(1, 1), (-1, 1), (-2, 1)]
    greedy = elimination.solve(
        system_of(rows, free=1), elimination.SolveOptions(exclude=True)
    )
    better = elimination.solve(system_of(rows[1:], free=1))
    dropped = greedy.excluded or ()
    yield remark.certificate(
        "greedy",
        len(dropped) > 1 and better.status == "feasible",
        greedy,
        better,
        system=listing(written(greedy.problem)),
        dropped=listing(dropped),
    )
