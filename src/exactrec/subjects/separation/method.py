"""Strict linear separability, decided by residual elimination.

A plane c separates the classes if y·c·(1, x) > 0 for each pattern. Any such c can be
scaled up until each of these leads is at least 1, so elimination solves that system.
It ends at a solution, or at a contradiction that gives a point of both convex hulls.
"""

from dataclasses import dataclass

import numpy as np
from sympy import Rational

from exactrec.core.options import option
from exactrec.exact.integers import Signs, primitive
from exactrec.exact.matrix import Integers, Matrix, integers, product
from exactrec.exact.numbers import Vector, divided
from exactrec.exact.problems import Dataset
from exactrec.subjects.elimination.engine import eliminate
from exactrec.subjects.elimination.tableau import FREE, Inequalities, Tableau
from exactrec.subjects.linear.certificates import Weighted
from exactrec.subjects.separation.margin import margin_with_free_bias
from exactrec.subjects.separation.result import Separation


@dataclass(frozen=True, kw_only=True)
class SeparateOptions:
    """The options of `separate`."""

    margin: bool = option(False, "Also find the maximum geometric margin.")


_USUAL = SeparateOptions()


def at_least_one(rows: Matrix) -> Inequalities:
    """The inequalities row·c ≥ 1. They have a solution if and only if row·c > 0 has."""
    not_strict = np.zeros(len(rows), dtype=np.int64)
    whole = np.column_stack([rows.numerators, rows.denominators, not_strict])
    return Inequalities(Matrix(whole, rows.denominators), (FREE,) * rows.width)


def separating_rows(points: Matrix, labels: Integers) -> Inequalities:
    """The inequalities y·(1, x)·c ≥ 1 for the points x with their labels y = ±1."""
    signed = points.with_ones()
    np.negative(signed, out=signed, where=labels[:, None] < 0)
    return at_least_one(Matrix(signed, points.denominators))


def short_weights(tableau: Tableau) -> Vector:
    """Small integers c with row·c > 0 on each kept row of a solved `at_least_one`.

    The exact solution is rounded at ever finer scales. Each row has room 1 to spare,
    so a fine enough scale succeeds.
    """
    solution = tableau.point()[0][:, 0].tolist()
    largest = max(map(abs, solution)) or 1
    # The few rows with the least room rule out most scales, so they are tried first.
    basis = [row for row in tableau.basis if row != FREE]
    tight = Signs(tableau.system.rows.numerators[basis])
    scale = 1
    while True:
        rounded = [(2 * c * scale + largest) // (2 * largest) for c in solution]
        plane = [*rounded, 0, 0]  # The last two columns hold the right side.
        hopeful = (tight.of(plane) > 0).all()
        if hopeful and (tableau.system.signs.of(plane) > 0).all(where=tableau.kept):
            return tuple(map(Rational, primitive(rounded)))
        # The scales are 1, 2, 3, 4, 8, 32, 128, 1024, …, by ever longer strides.
        if scale < 4:
            scale += 1
        else:
            scale *= 2 ** (1 + scale.bit_length() // 4)


def _common_point(
    data: Dataset, multipliers: dict[int, int], options: SeparateOptions
) -> Separation:
    """The point of both hulls, from multipliers that cancel the rows y·(1, x)."""
    rows = sorted(multipliers)
    positive = [row for row in rows if data.signs[row] > 0]
    negative = [row for row in rows if data.signs[row] < 0]
    # The column of ones cancels, so either class has half of the multipliers' sum.
    half = sum(multipliers.values()) // 2
    shares = {row: Weighted(row + 1, Rational(multipliers[row], half)) for row in rows}
    # The other columns cancel too, so either class makes the same point.
    numerators, denominator = data.points.take(positive).common()
    total = product(integers([multipliers[row] for row in positive]), numerators)
    return Separation(
        status="inseparable",
        point=divided(total.tolist(), denominator * half),
        positive_weights=tuple(shares[row] for row in positive),
        negative_weights=tuple(shares[row] for row in negative),
        margin_asked=options.margin,
        problem=data,
    )


def separate(data: Dataset, options: SeparateOptions = _USUAL) -> Separation:
    """Find a plane strictly between the classes, or a point in both convex hulls."""
    outcome = eliminate(separating_rows(data.points, data.signs), "fast")
    if outcome.contradictions:
        return _common_point(data, outcome.contradictions[0].multipliers, options)
    margin = margin_with_free_bias(data.points, data.signs) if options.margin else None
    return Separation(
        status="separable",
        weights=short_weights(outcome.tableau),
        margin=margin,
        margin_asked=options.margin,
        problem=data,
    )
