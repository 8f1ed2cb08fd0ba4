"""Strict linear separability, decided by residual elimination."""

from fractions import Fraction

import numpy as np

from exactrec.matrix import Integers, Matrix, integers, product
from exactrec.methods.engine import eliminate
from exactrec.methods.integers import primitive, signs
from exactrec.methods.margin import margin_with_free_bias
from exactrec.methods.tableau import FREE, Inequalities, Tableau
from exactrec.problems import Dataset
from exactrec.rational import Vector, over_common_denominator
from exactrec.results.separation import Separation, Weighted


def at_least_one(rows: Matrix) -> Inequalities:
    """row·c ≥ 1 for each row. On finitely many rows this is solvable exactly when row·c > 0 is."""
    bounds = rows.denominators
    return Inequalities.free(Matrix(np.column_stack([rows.numerators, bounds, np.zeros_like(bounds)]), bounds))


def separating_rows(points: Matrix, labels: Integers) -> Inequalities:
    """y·(1, x)·c ≥ 1 for each point x with its label y = ±1."""
    augmented = points.with_ones()
    augmented *= labels[:, None]
    return at_least_one(Matrix(augmented, points.denominators))


def short_weights(tableau: Tableau) -> Vector:
    """Small integers c with row·c > 0 on every kept row of a solved `at_least_one` system.

    The exact solution is rounded at ever finer scales. Each row has room 1 to spare, so a fine enough scale works.
    """
    exact = tableau.point()[0][:, 0].tolist()
    rows = tableau.system.rows.numerators[:, :-2]
    rows = rows if tableau.kept.all() else rows[tableau.kept]
    tight = tableau.system.rows.numerators[[row for row in tableau.basis if row != FREE], :-2]
    largest, scale = max(map(abs, exact)) or 1, 1
    while True:
        rounded = [(2 * value * scale + largest) // (2 * largest) for value in exact]
        if (signs(tight, rounded) > 0).all() and (signs(rows, rounded) > 0).all():
            return tuple(map(Fraction, primitive(rounded)))
        scale = scale + 1 if scale < 4 else scale << 1 + scale.bit_length() // 4


def separate(data: Dataset, *, margin: bool = False) -> Separation:
    """Find a plane strictly between the classes, or a point in both convex hulls."""
    outcome = eliminate(separating_rows(data.points, data.signs), "fast")
    if not outcome.contradictions:
        best = margin_with_free_bias(data.points, data.signs) if margin else None
        return Separation(status="separable", weights=short_weights(outcome.tableau), margin=best, problem=data)
    # The bias column cancels, so each class holds half of the multipliers' sum.
    multipliers = sorted(outcome.contradictions[0].multipliers.items())
    half = sum(weight for _, weight in multipliers) // 2
    positive, negative = (
        tuple(Weighted(row + 1, Fraction(weight, half)) for row, weight in multipliers if data.signs[row] == side)
        for side in (1, -1)
    )
    return Separation(
        status="inseparable",
        point=_mixture(data.points, positive),
        positive_weights=positive,
        negative_weights=negative,
        problem=data,
    )


def _mixture(points: Matrix, parts: tuple[Weighted, ...]) -> Vector:
    numerators, scale = points.take([part.pattern - 1 for part in parts]).common()
    weights, denominator = over_common_denominator(part.weight for part in parts)
    return tuple(Fraction(total, scale * denominator) for total in product(integers(weights), numerators).tolist())
