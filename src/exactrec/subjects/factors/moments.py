"""A table's exact means and covariances, and the columns that add nothing to the others."""

from math import lcm, log10

import numpy as np
from sympy import Rational

from exactrec import limits
from exactrec.errors import InputError
from exactrec.exact.integers import from_flint, to_flint
from exactrec.exact.matrix import SAFE, Floats, Integers, Matrix, magnitude
from exactrec.subjects.factors.result import Dependence

_WHOLE_FLOATS = 2**53  # sums of integers below this are exact in floats, in any order


def exact_product(left: Integers, right: Integers) -> Integers:
    """The product of two large matrices, by the fastest means that cannot round or overflow."""
    bound = magnitude(left) * magnitude(right) * left.shape[1]
    if 0 < bound < _WHOLE_FLOATS:
        return (left.astype(np.float64) @ right.astype(np.float64)).astype(np.int64)
    if bound < SAFE:
        return np.asarray(left @ right)
    return from_flint(to_flint(left) * to_flint(right))


def _check_size(points: Matrix) -> None:
    if points.width > limits.FACTOR_COLUMNS:
        raise InputError(
            f"factors are found for at most {limits.FACTOR_COLUMNS:,} features, not {points.width:,}"
        )
    common = 1
    for denominator in set(points.denominators.tolist()):
        if log10(common := lcm(common, denominator)) > limits.FACTOR_DENOMINATOR:
            raise InputError(
                f"the table's common denominator has more than {limits.FACTOR_DENOMINATOR:,} digits, "
                "which is too long for exact covariances"
            )


class Moments:
    """The covariance matrix is `scatter / denominator`, with the number of rows as divisor."""

    def __init__(self, points: Matrix) -> None:
        _check_size(points)
        self._numerators, scale = points.common()
        size = len(points)
        sums = exact_product(np.ones((1, size), np.int64), self._numerators)[0].astype(
            object
        )
        products = exact_product(self._numerators.T, self._numerators).astype(object)
        self.scatter: Integers = size * products - np.outer(sums, sums)
        self.denominator = (size * scale) ** 2
        self.means = tuple(Rational(total, size * scale) for total in sums)
        self.variances = tuple(
            Rational(value, self.denominator) for value in self.scatter.diagonal()
        )
        self.varying = [j for j, variance in enumerate(self.variances) if variance]

    def correlations(self) -> Floats:
        """R of the varying columns, in floats."""
        scatter = self.scatter[np.ix_(self.varying, self.varying)]
        sizes = np.array(
            [1 << value.bit_length() // 2 for value in scatter.diagonal()], dtype=object
        )
        scaled = (scatter / np.outer(sizes, sizes)).astype(np.float64)
        deviations = np.sqrt(scaled.diagonal())
        return np.asarray(scaled / np.outer(deviations, deviations))

    def dependences(self) -> tuple[list[int], list[Dependence]]:
        """The columns that no earlier ones determine, counted from 0, and how those give the other varying ones."""
        size, width = self._numerators.shape
        spanning = (
            self.scatter if size > width else self._numerators - self._numerators[0]
        )
        echelon, scale, rank = to_flint(spanning).rref()
        independent: list[int] = []
        dependent = []
        for column in self.varying:
            found = len(independent)
            if found < rank and echelon[found, column]:
                independent.append(column)
            elif found == size - 1:
                dependent.append(Dependence(column + 1, None))
            else:
                terms = (
                    Rational(int(echelon[row, column]), int(scale))
                    for row in range(found)
                )
                dependent.append(Dependence(column + 1, tuple(terms)))
        return independent, dependent
