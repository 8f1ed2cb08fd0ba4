"""The claims about residual elimination, equations (8) to (10).

A row is a·x ≥ b, its slack is a·x − b, and a residual is a row with b > 0. One symbol
S stands for the terms that a substitution leaves alone, so each identity holds for any
number of unknowns.
"""

from collections.abc import Iterator
from itertools import combinations, product
from typing import Any

from sympy import Symbol, collect, expand, solve, symbols

import exactrec
from exactrec.claims.derivations.systems import system_of, written
from exactrec.claims.examples import cycling_system, worked_system
from exactrec.claims.formulas import listing
from exactrec.claims.steps import Steps, claim, counterexample, proof, remark
from exactrec.exact.problems import System

shortfall = Symbol("b", positive=True)  # The bound of a residual.

_UNITS = (-1, 0, 1)


@claim("substitution-preserves-solutions", equations=(8, 9))
def substitution_preserves_solutions() -> Steps:
    """Substitution (9) keeps the solutions. Without residuals, zero is one."""
    x, rest, bound = symbols("xⱼ S b", real=True)
    a = Symbol("a", positive=True)
    new = Symbol("d", nonnegative=True)
    slack = a * x + rest - bound

    # Each d ≥ 0 gives an xⱼ that satisfies the row, and each such xⱼ has one d.
    raised = (bound - rest) / a + new
    after = expand(slack.subs(x, raised))
    yield proof.sign("forward", after, "≥", label="a·xⱼ + S − b", substitution=raised)
    any_new = Symbol("d")
    (back,) = solve(x - raised.subs(new, any_new), any_new)
    yield proof.identity("back", back, slack / a, label="d")

    # A free variable with a negative coefficient is lowered instead.
    lowered = (bound - rest) / -a - new
    after = (-a * x + rest - bound).subs(x, lowered)
    yield proof.identity("free", after, a * new, label="−a·xⱼ + S − b")

    # Any other row stays linear, and keeps its slack.
    c, other_terms, e = symbols("c T e", real=True)
    other = c * x + other_terms - e
    after = collect(expand(other.subs(x, raised)), [new, rest])
    yield proof.identity(
        "others", after.subs(new, back), other, label=None, other=other, after=after
    )
    yield proof.prose("both-ways", theorem="substitution_keeps_solutions")

    # A row that is no residual holds at zero.
    at_zero = slack.subs({x: 0, rest: 0, bound: Symbol("b", nonpositive=True)})
    yield proof.sign("zero", at_zero, "≥", label="a·0 − b")
    yield proof.prose("end", theorem="zero_solves_without_residuals")

    # The substitutions that `solve` records are of this form.
    run = exactrec.solve(worked_system())
    follows = bool(run.steps) and all(map(_follows_equation_9, run.steps))
    yield remark.certificate(
        "worked",
        run.status == "feasible" and follows,
        run,
        system=written(run.problem),
        substitutions=len(run.steps),
        solution=[*run.solution.values()],
    )


def _follows_equation_9(step: Any) -> bool:
    """Whether a recorded substitution turns its residual's slack into |aⱼ|·d."""
    j = step.column - 1
    row, substitution = step.residual, step.substitution
    pivot = row.coefficients[j]
    # In the new row, the constant and every variable but the new one must cancel.
    pairs = enumerate(zip(row.coefficients, substitution.coefficients, strict=True))
    return bool(
        pivot * substitution.constant == row.bound
        and pivot * substitution.coefficients[j] > 0
        and all(a + pivot * c == 0 for i, (a, c) in pairs if i != j)
    )


@claim("elimination-terminates", equations=(8, 9), sized=True)
def elimination_terminates(full: bool) -> Steps:
    """The process ends. That holds under the least-index rule, but not under all."""
    yield from _blands_argument()
    yield proof.exhaustion("full-family" if full else "family", _family(full), _ends)

    # Taking the first residual and its first usable coefficient can go on for ever.
    looping = exactrec.solve(cycling_system(), rule="first")
    choices = [(step.row, step.column) for step in looping.steps]
    entry = (looping.cycle_start or 1) - 1
    yield counterexample.certificate(
        "cycles",
        looping.status == "cycles" and looping.solution is not None,
        looping,
        system=written(looping.problem),
        lead=listing(choices[:entry]),
        loop=listing(choices[entry:]),
    )
    safe = exactrec.solve(cycling_system(), rule="least-index")
    yield remark.certificate(
        "solved",
        safe.status == "feasible" and safe.complete,
        safe,
        substitutions=len(safe.steps),
        solution=[*safe.solution.values()],
    )


def _blands_argument() -> Steps:
    """No basis returns. In a cycle, let m be the last row that both enters and leaves.

    Take the residual k of the substitution in which sₘ stops being a variable. At the
    point where row m is the residual, row k turns out to be violated, although k < m.
    """
    chosen = Symbol("aₘ", positive=True)
    violated = Symbol("sₘ", negative=True)
    passed_over = Symbol("aᵢ", nonpositive=True)
    satisfied = Symbol("sᵢ", nonnegative=True)
    earlier = Symbol("T", nonpositive=True)  # A sum of the terms with i < m.
    yield proof.prose("cycle", theorem="least_index_never_cycles")
    yield proof.sign("chosen", chosen * violated, "<")
    yield proof.sign("earlier", earlier + passed_over * satisfied, "≤")
    yield proof.sign("total", -shortfall + chosen * violated + earlier, "<", label="sₖ")
    yield proof.prose("finite", theorem="least_index_terminates")


def _family(full: bool) -> Iterator[System]:
    """Systems of three rows in two unknowns, with the entries −1, 0 and 1."""
    rows = list(product(_UNITS, repeat=3))
    if full:
        # Every sequence of rows, with no unknown free, with one, and with both.
        choices = product(product(rows, repeat=3), range(3))
        return (system_of(three, free=free) for three, free in choices)
    # Every set of rows with a ≠ 0 and b ≥ 0, with the first unknown free.
    rows = [row for row in rows if any(row[:2]) and row[2] >= 0]
    return (system_of(three, free=1) for three in combinations(rows, 3))


def _ends(system: System) -> bool:
    """Whether the least-index run ends. The checker tests every substitution of it."""
    run = exactrec.solve(system, rule="least-index")
    return bool(run.status in ("feasible", "infeasible") and run.complete)


@claim("inconsistency-test", equations=(8,))
def inconsistency_test() -> Steps:
    """A residual whose coefficients are all negative shows the system inconsistent.

    That holds only if no variable is free, and it misses zero coefficients.
    """
    # Term by term, the left side stays at most 0, and so falls short of b.
    coefficient, earlier = symbols("aᵢ T", nonpositive=True)
    left = earlier + coefficient * Symbol("dᵢ", nonnegative=True)
    yield proof.sign("terms", left, "≤")
    yield proof.sign("stuck", left - shortfall, "<")
    yield proof.prose("multipliers", theorem="multipliers_exclude_solutions")
    yield proof.prose("complete", theorem="least_index_terminates")
    yield proof.prose("alternative", theorem="solution_or_certificate")
    yield proof.exhaustion(
        "rows", product(product(_UNITS, repeat=3), range(4)), _corrected_test_agrees
    )

    # As published, the test condemns −x ≥ 1 for a free x, and lets 0·x ≥ 1 pass.
    negative = exactrec.solve(system_of([(-1, 1)], free=1))
    yield counterexample.certificate(
        "free", negative.status == "feasible", negative, value=negative.solution["x1"]
    )
    empty = exactrec.solve(system_of([(0, 1)], free=0))
    yield counterexample.certificate("zero", empty.status == "infeasible", empty)

    yield from _exclusion()


def _corrected_test_agrees(case: tuple[tuple[int, ...], int]) -> bool:
    """Whether the corrected test and a checked run agree on a single residual."""
    coefficients, free = case
    stuck = not any(coefficients[:free]) and max(coefficients) <= 0
    run = exactrec.solve(system_of([(*coefficients, 1)], free=free))
    return bool(stuck == (run.status == "infeasible"))


def _exclusion() -> Steps:
    """Excluding each contradiction ends, but may drop more rows than it must."""
    yield remark.prose("exclusion", theorem="exclusion_terminates")
    rows = [(1, 1), (-1, 1), (-2, 1)]
    greedy = exactrec.solve(system_of(rows, free=1), exclude=True)
    without_first = exactrec.solve(system_of(rows[1:], free=1))
    yield remark.certificate(
        "greedy",
        len(greedy.excluded) > 1 and without_first.status == "feasible",
        greedy,
        without_first,
        system=written(greedy.problem),
        dropped=listing(greedy.excluded),
    )
