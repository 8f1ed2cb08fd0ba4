"""Exactly uncorrelated factors, by Gram–Schmidt under the covariance matrix C.

This is equations (1) to (4) of the paper without square roots. Standardising only
scales the columns, so the work is done on C, which is rational. A method proposes
*directions* u, one at a time. With unit vectors that is the diagonal method, or pivoted
LDLᵀ. With rounded eigenvectors it gives principal factors.
"""

from collections.abc import Iterator, Sequence
from math import ceil, log10, sqrt
from typing import Any

import numpy as np
from sympy import QQ, Rational
from sympy.polys.matrices import DomainMatrix

from exactrec import limits
from exactrec.errors import InputError
from exactrec.exact.numbers import Vector
from exactrec.subjects.factors.moments import Moments
from exactrec.subjects.factors.result import PLACES, Factor


def _matrix(rows: list[list[Any]]) -> DomainMatrix:
    return DomainMatrix(rows, (len(rows), len(rows[0])), QQ).to_dense()


def _row(values: Sequence[Rational]) -> DomainMatrix:
    return _matrix([[QQ.from_sympy(value) for value in values]])


def _entries(matrix: DomainMatrix) -> Vector:
    """The entries are in lowest terms already, and too long to reduce once more."""
    return tuple(
        Rational.from_coprime_ints(int(entry.numerator), int(entry.denominator))
        for entry in matrix.to_list_flat()
    )


def _sum_of_squares(row: DomainMatrix, coefficients: DomainMatrix) -> Any:
    """Σ coefficient·entry²."""
    return (row.mul_elementwise(coefficients) * row.transpose())[0, 0].element


class Extraction:
    """The factors of a table, taken one at a time. Every vector is a row."""

    def __init__(self, moments: Moments) -> None:
        self.moments = moments
        self.factors: list[Factor] = []
        # C is this matrix over the moments' denominator.
        self._scatter = _matrix(moments.scatter.tolist())
        # 1/σ² for each feature. A constant feature counts for nothing.
        self._standardiser = _row([1 / v if v else v for v in moments.variances])
        self._directions: list[list[Any]] = []  # U, a row for each factor.
        self._images: list[list[Any]] = []  # U·C
        self._gram: list[list[Any]] = []  # U·C·Uᵀ
        self._weights: list[DomainMatrix] = []

    def _mixing(self, inner: list[Any]) -> list[Any]:
        """The multiples of the earlier directions that cancel every covariance.

        They solve (U·C·Uᵀ)·m = −U·C·uᵀ, where U·C·uᵀ is `inner`.
        """
        if not self.factors:
            return []
        right = -_matrix([inner]).transpose()
        return list(_matrix(self._gram).lu_solve(right).to_list_flat())

    def _add(self, direction: Sequence[Rational]) -> Factor | None:
        """The next factor, or None if the earlier scores determine this direction's."""
        u = _row(direction)
        image = u * self._scatter * QQ(1, self.moments.denominator)
        directions = [*self._directions, u.to_list_flat()]
        images = [*self._images, image.to_list_flat()]
        stacked = _matrix(images)
        *inner, own = (stacked * u.transpose()).to_list_flat()

        # The score has the weights w = u + m·U, covariances w·C and variance w·C·wᵀ.
        mixing = _matrix([[*self._mixing(inner), QQ.one]])
        weights = mixing * _matrix(directions)
        covariances = mixing * stacked
        variance = covariances * u.transpose()  # The earlier directions add 0 to it.
        if variance.is_zero_matrix:
            return None

        # Its share is the mean of its squared loadings, covariance²/(variance·σ²).
        squares = _sum_of_squares(covariances, self._standardiser)
        share = variance.inv() * (squares / len(self.moments.varying))
        factor = Factor(
            direction=tuple(direction),
            mixing=_entries(mixing)[:-1],
            weights=_entries(weights),
            variance=_entries(variance)[0],
            covariances=_entries(covariances),
            share=_entries(share)[0],
        )
        _check_length(factor)
        self.factors.append(factor)
        self._directions, self._images = directions, images
        # U·C·Uᵀ gains a row and a column.
        bordered = zip(self._gram, inner, strict=True)
        self._gram = [*([*row, entry] for row, entry in bordered), [*inner, own]]
        self._weights.append(weights)
        return factor

    def diagonal(self) -> Iterator[Factor]:
        """Take the feature that is least explained so far, or the first of equals."""
        # The part of each feature's variance that the factors leave unexplained.
        left = self._standardiser.mul_elementwise(_row(self.moments.variances))
        counted = 0
        while True:
            for factor in self.factors[counted:]:
                covariances = _row(factor.covariances)
                squares = covariances.mul_elementwise(covariances)
                explained = squares.mul_elementwise(self._standardiser)
                left -= explained * QQ.from_sympy(1 / factor.variance)
            counted = len(self.factors)
            if left.is_zero_matrix:
                return
            pivot = np.argmax(left.to_list_flat())
            unit = [Rational(int(j == pivot)) for j in range(left.shape[1])]
            self._add(unit)  # Part of this feature is left, so it does give a factor.
            yield self.factors[-1]

    def principal(self) -> Iterator[Factor]:
        """Take the correlation matrix's eigenvectors, the largest eigenvalue first."""
        yield from filter(None, map(self._add, _eigenvectors(self.moments)))
        # Where floats cannot tell the last eigenvalues from 0, pivots do the rest.
        yield from self.diagonal()

    def precision(self) -> int:
        """The greatest p with ‖R·v − λ·v‖ ≤ 10^−p for every factor's unit vector v."""
        variances = _row(self.moments.variances)
        worst = QQ.zero
        for factor, weights in zip(self.factors, self._weights, strict=True):
            # With the Rayleigh quotient as λ, that norm squared is λ·(Σ loading² − λ).
            length = _sum_of_squares(weights, variances)
            quotient = QQ.from_sympy(factor.variance) / length
            squares = QQ.from_sympy(factor.share) * len(self.moments.varying)
            worst = max(worst, quotient * (squares - quotient))
        return next((p for p in range(PLACES, 0, -1) if worst * 100**p <= 1), 0)


def _eigenvectors(moments: Moments) -> Iterator[list[Rational]]:
    """R's eigenvectors in the features' own units, rounded to decimals."""
    # An entry is divided by its feature's deviation. So each feature has a decimal
    # grid of its own, fine enough to keep `PLACES` decimals of the standardised entry.
    variances = [moments.variances[j] for j in moments.varying]
    places = [PLACES + ceil((log10(v.p) - log10(v.q)) / 2) for v in variances]
    grids = [Rational(10) ** own for own in places]
    scales = [sqrt(grid**2 / v) for grid, v in zip(grids, variances, strict=True)]
    values, vectors = np.linalg.eigh(moments.correlations())
    for vector in vectors.T[np.argsort(-values, kind="stable")]:
        # Floats leave the sign open, so make the largest entry positive.
        sign = np.sign(vector[np.abs(vector).round(PLACES).argmax()])
        direction = [Rational(0)] * len(moments.variances)
        for i, column in enumerate(moments.varying):
            direction[column] = round(sign * vector[i] * scales[i]) / grids[i]
        yield direction


def _check_length(factor: Factor) -> None:
    """Refuse to go on once the exact numbers have grown too long."""
    number = len(factor.mixing) + 1
    digits = log10(max((multiple.q for multiple in factor.mixing), default=1))
    if digits * len(factor.weights) * number > limits.FACTOR_DIGITS:
        raise InputError(
            f"from factor {number} on, the exact weights pass "
            f"{limits.FACTOR_DIGITS:,} digits in all: "
            "ask for fewer with --factors or --variance"
        )
