"""Strict linear separability, decided by residual elimination."""

from collections.abc import Iterator
from itertools import chain, compress, takewhile

import numpy as np
from sympy import Rational

from exactrec.exact.integers import primitive, signs
from exactrec.exact.matrix import Integers, Matrix, integers, product
from exactrec.exact.numbers import Vector, divided
from exactrec.exact.problems import Dataset
from exactrec.subjects.elimination.engine import eliminate
from exactrec.subjects.elimination.tableau import FREE, Inequalities, Tableau
from exactrec.subjects.linear.certificates import Weighted
from exactrec.subjects.separation.margin import margin_with_free_bias
from exactrec.subjects.separation.result import Separation


def _bounded(
    parts: list[Integers], denominators: Integers, sides: Integers | None = None
) -> Inequalities:
    """The rows that the parts make side by side, each times its side, and at least 1."""
    rows = np.concatenate(
        [*parts, denominators[:, None], np.zeros((len(denominators), 1), np.int64)],
        axis=1,
    )
    if sides is not None:
        if rows.dtype == object:
            np.negative(rows, out=rows, where=sides[:, None] < 0)
        else:
            rows *= sides[:, None]
        rows[:, -2] = denominators
    return Inequalities.free(Matrix(rows, denominators))


def at_least_one(rows: Matrix) -> Inequalities:
    """row·c ≥ 1 for each row. On finitely many rows this is solvable exactly when row·c > 0 is."""
    return _bounded([rows.numerators], rows.denominators)


def separating_rows(points: Matrix, labels: Integers) -> Inequalities:
    """y·(1, x)·c ≥ 1 for each point x with its label y = ±1."""
    return _bounded(
        [points.denominators[:, None], points.numerators], points.denominators, labels
    )


def _scales(scale: int) -> Iterator[int]:
    while True:
        yield scale
        scale = scale + 1 if scale < 4 else scale << 1 + scale.bit_length() // 4


_COARSE = list(takewhile(lambda scale: scale < 2**50, _scales(1)))


def short_weights(tableau: Tableau) -> Vector:
    """Small integers c with row·c > 0 on every kept row of a solved `at_least_one` system.

    The exact solution is rounded at ever finer scales. Each row has room 1 to spare, so a fine enough scale works.
    """
    exact, given = tableau.point()[0][:, 0].tolist(), tableau.system.rows
    largest = max(map(abs, exact)) or 1
    tight = given.take([row for row in tableau.basis if row != FREE])
    with np.errstate(
        all="ignore"
    ):  # floats only choose which of the coarse scales to try
        trials = np.rint(np.outer(_COARSE, [value / largest for value in exact]))
        hopeful = (trials @ tight.floats()[:, :-2].T > 0).all(axis=1)
    for scale in chain(compress(_COARSE, np.ravel(hopeful)), _scales(_COARSE[-1])):
        rounded = [(2 * value * scale + largest) // (2 * largest) for value in exact]
        plane = [*rounded, 0, 0]
        if (signs(tight.numerators, plane) > 0).all() and (
            tableau.system.signs.of(plane) > 0
        ).all(where=tableau.kept):
            break
    return tuple(map(Rational, primitive(rounded)))


def separate(data: Dataset, *, margin: bool = False) -> Separation:
    """Find a plane strictly between the classes, or a point in both convex hulls."""
    outcome = eliminate(separating_rows(data.points, data.signs), "fast")
    if not outcome.contradictions:
        best = margin_with_free_bias(data.points, data.signs) if margin else None
        return Separation(
            status="separable",
            weights=short_weights(outcome.tableau),
            margin=best,
            margin_asked=margin,
            problem=data,
        )
    # The bias column cancels, so each class holds half of the multipliers' sum.
    multipliers = sorted(outcome.contradictions[0].multipliers.items())
    half = sum(weight for _, weight in multipliers) // 2
    positive, negative = (
        {row: m for row, m in multipliers if data.signs.item(row) == side}
        for side in (1, -1)
    )
    numerators, scale = data.points.take(list(positive)).common()
    point = divided(
        product(integers(list(positive.values())), numerators).tolist(), scale * half
    )
    return Separation(
        status="inseparable",
        point=point,
        positive_weights=_convex(positive, half),
        negative_weights=_convex(negative, half),
        margin_asked=margin,
        problem=data,
    )


def _convex(multipliers: dict[int, int], total: int) -> tuple[Weighted, ...]:
    return tuple(
        Weighted(row + 1, Rational(weight, total))
        for row, weight in multipliers.items()
    )
