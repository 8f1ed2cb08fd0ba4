"""What the factors give: their loadings, and their values at any rows.

These hold square roots, so they are rounded. The work is in *guarded* numbers, which
are whole multiples of 10⁻³⁰, and only the last step rounds to `PLACES` decimals.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from math import isqrt
from typing import Any

import numpy as np
from sympy import Rational

from exactrec.exact.matrix import Integers, Matrix, integers
from exactrec.exact.numbers import Vector, dot, over_common_denominator, to_places
from exactrec.subjects.factors.moments import exact_product
from exactrec.subjects.factors.result import PLACES, Factor, Reduction

GUARD = 10**30


def _root(square: Rational) -> Rational:
    """A square root, to more than 30 significant digits at any scale."""
    half_bits = (square.p.bit_length() - square.q.bit_length()) // 2
    scale = Rational(2) ** (120 - half_bits)
    return isqrt(int(square * scale**2)) / scale


def _guarded(tops: Any, bottoms: Any, divisor: Rational) -> Any:
    """A fraction over a divisor, as a guarded number. It takes arrays too."""
    return tops * (GUARD * divisor.q) // (bottoms * divisor.p)


def guarded_loadings(factors: Sequence[Factor], variances: Vector) -> Integers:
    """The loadings before rotation, a row for each feature."""
    # A constant feature has only covariances of 0, so any divisor will do for it.
    deviations = [_root(variance or Rational(1)) for variance in variances]
    columns = []
    for factor in factors:
        own = _root(factor.variance)
        pairs = zip(factor.covariances, deviations, strict=True)
        columns.append([_guarded(c.p, c.q, own * other) for c, other in pairs])
    return np.array(columns, dtype=object).T


def rotated(guarded: Integers, rotation: Sequence[Vector] | None) -> Matrix:
    """Rotate rows with a guarded number for each factor, and round them."""
    step = GUARD // 10**PLACES
    if rotation is not None:
        turn = [[t.p * GUARD // t.q for t in row] for row in rotation]
        guarded = exact_product(guarded, integers(turn).T).astype(object)
        step *= GUARD
    nearest = (2 * guarded + step) // (2 * step)
    return Matrix(integers(nearest), np.full(len(guarded), 10**PLACES))


def products(points: Matrix, vectors: Sequence[Vector]) -> Matrix:
    """Each point's scalar product with each of the vectors."""
    whole, scale = Matrix.of(vectors).common()
    numerators = integers(exact_product(points.numerators, whole.T))
    return Matrix(numerators, integers(points.denominators.astype(object) * scale))


def rounded_scores(reduction: Reduction, points: Matrix) -> Matrix:
    """Table (6): the factors f of any rows, of variance 1 and rotated if asked."""
    # The scores g = weights·(x − μ), in whole numbers.
    weights = Matrix.of(factor.weights for factor in reduction.factors)
    means, divisor = over_common_denominator(reduction.means)
    bottoms = points.denominators.astype(object)
    centred = points.numerators.astype(object) * divisor
    centred -= np.outer(bottoms, np.array(means, dtype=object))
    scores = exact_product(weights.numerators, integers(centred).T).astype(object)

    # Each is then divided by its deviation.
    scales = weights.denominators.tolist()
    columns = [
        _guarded(tops, bottoms, _root(factor.variance) * (scale * divisor))
        for factor, tops, scale in zip(reduction.factors, scores, scales, strict=True)
    ]
    return rotated(np.array(columns, dtype=object).T, reduction.rotation)


@dataclass(frozen=True)
class FactorPlane:
    """A plane in the coordinates of the factors. The constant comes first."""

    on_scores: Vector  # Exactly, on the scores g.
    on_factors: Vector  # On the factors f, divided by `scale`, to four decimals.
    scale: Rational


def in_factors(reduction: Reduction, plane: Vector) -> FactorPlane:
    """Rewrite a plane in the features that is a function of the factors."""
    # The scores are uncorrelated, so each has the coefficient covariance/variance.
    constant = plane[0] + dot(plane[1:], reduction.means)
    covariances = Matrix.of(factor.covariances for factor in reduction.factors)
    with_plane = products(covariances, [plane[1:]])
    exact, unrotated = [], []
    for (covariance,), factor in zip(with_plane, reduction.factors, strict=True):
        exact.append(covariance / factor.variance)
        unrotated.append(covariance / _root(factor.variance))

    # Scale before rounding, so that the largest coefficient becomes ±1.
    size = max(map(abs, unrotated))
    guarded = [[_guarded(b.p, b.q, size) for b in unrotated]]
    turned = rotated(np.array(guarded, dtype=object), reduction.rotation)[0]
    largest = max(map(abs, turned))
    near = tuple(to_places(b / largest, 4) for b in (constant / size, *turned))
    return FactorPlane((constant, *exact), near, size * largest)
