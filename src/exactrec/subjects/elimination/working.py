"""The numbers that a key works out from a result. The checker tests them too."""

from collections.abc import Sequence
from dataclasses import dataclass

from sympy import Rational

from exactrec.checker.working import check_working
from exactrec.core import gate
from exactrec.exact.numbers import Vector, dot
from exactrec.exact.problems import Relation, Sense, System
from exactrec.subjects.elimination.result import (
    Elimination,
    EliminationStep,
    Inequality,
)

_VISITED = 30  # The substitutions whose points are worked out.
_FIRST_CELLS = 40_000  # The most coefficients of a first system that is written out.
_ZERO = Rational(0)
_TURNED: dict[Sense, Sense] = {"<=": ">=", "<": ">"}


@dataclass(frozen=True)
class LineSum:
    """The relations that have a multiplier, each times it, and their sum."""

    factors: Vector  # The multipliers, negated for a relation with `<=` or `<`.
    products: tuple[Relation, ...]
    right_side: Rational


@dataclass(frozen=True)
class Working:
    """All that the key of a run prints, and the run itself does not hold."""

    run: Elimination
    first_system: tuple[Inequality, ...]  # Empty if the key does not show it.
    # The variables before each step and after the last, where all are put to 0.
    values: tuple[Vector, ...]
    # The unknowns at the start and after each of the first substitutions.
    visited: tuple[Vector, ...]
    sums: tuple[LineSum, ...]  # One for each exclusion, or else the conflict's.
    left_sides: Vector  # Of each relation at the solution, if there is one.


def _first_system(run: Elimination) -> tuple[Inequality, ...]:
    rows, unknowns = [], run.problem.variables
    for origin in run.rows:
        relation = run.problem.relations[origin.relation - 1]
        sign = -1 if origin.negated else 1
        coefficients = tuple(sign * relation.terms.get(x, _ZERO) for x in unknowns)
        epsilon = Rational(relation.sense in ("<", ">"))
        rows.append(Inequality(coefficients, sign * relation.bound, epsilon))
    return tuple(rows)


def _back_substituted(
    run: Elimination, steps: Sequence[EliminationStep]
) -> tuple[Vector, ...]:
    """Put the last variables to 0, and undo the substitutions from the last."""
    now = [_ZERO] * len(run.problem.variables)
    values = [tuple(now)]
    for step in reversed(steps):
        if step.substitution and step.column:
            substitution = step.substitution
            constant = substitution.constant + substitution.epsilon * (run.epsilon or 0)
            now[step.column - 1] = constant + dot(substitution.coefficients, now)
        values.append(tuple(now))
    return tuple(reversed(values))


def _sum(system: System, multipliers: Vector) -> LineSum:
    factors, products = [], []
    for relation, multiplier in zip(system.relations, multipliers, strict=True):
        if multiplier:
            factor = -multiplier if "<" in relation.sense else multiplier
            terms = {x: factor * a for x, a in relation.terms.items()}
            sense = _TURNED.get(relation.sense, relation.sense)
            bound = factor * relation.bound
            products.append(Relation(relation.line, terms, sense, bound))
            factors.append(factor)
    right_side = sum((product.bound for product in products), _ZERO)
    return LineSum(tuple(factors), tuple(products), right_side)


def working(run: Elimination) -> Working:
    """Work the numbers out, and raise `CheckError` unless the checker accepts them."""
    made = [step for step in run.steps if step.column][:_VISITED]
    visited = (_back_substituted(run, made[:n])[0] for n in range(len(made) + 1))
    proofs = [dropped.multipliers for dropped in run.exclusions]
    proofs = proofs or [run.multipliers or ()]
    solution = run.solution
    # A run without steps needs its first system only for the figure of two unknowns.
    width = len(run.problem.variables)
    shown = len(run.rows) * width <= _FIRST_CELLS and (run.rule != "fast" or width == 2)
    left_sides = (
        sum((a * solution[x] for x, a in relation.terms.items()), _ZERO)
        for relation in run.problem.relations
        if solution is not None
    )
    found = Working(
        run=run,
        first_system=_first_system(run) if shown else (),
        values=_back_substituted(run, run.steps),
        visited=tuple(visited),
        sums=tuple(_sum(run.problem, proof) for proof in proofs if proof),
        left_sides=tuple(left_sides),
    )
    gate.confirm(check_working, found)
    return found
