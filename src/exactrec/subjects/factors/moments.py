"""A table's exact means and covariances, and the columns that add nothing new."""

from itertools import accumulate
from math import lcm, log10

import numpy as np

from exactrec import limits
from exactrec.errors import InputError
from exactrec.exact.integers import from_flint, to_flint
from exactrec.exact.matrix import SAFE, Floats, Integers, Matrix, magnitude
from exactrec.exact.numbers import divided
from exactrec.subjects.factors.result import Dependence

_WHOLE_FLOATS = 2**53  # Sums of integers below this are exact in floats, in any order.


def exact_product(left: Integers, right: Integers) -> Integers:
    """A large matrix product, by the fastest means that cannot round or overflow."""
    bound = magnitude(left) * magnitude(right) * left.shape[1]
    if 0 < bound < _WHOLE_FLOATS:
        return (left.astype(np.float64) @ right.astype(np.float64)).astype(np.int64)
    if bound < SAFE:
        return np.asarray(left @ right)
    return from_flint(to_flint(left) * to_flint(right))


def _check_size(points: Matrix) -> None:
    if points.width > limits.FACTOR_COLUMNS:
        raise InputError(
            f"factors are found for at most {limits.FACTOR_COLUMNS:,} features, "
            f"not {points.width:,}"
        )
    multiples = accumulate(set(points.denominators.tolist()), lcm)
    if any(log10(multiple) > limits.FACTOR_DENOMINATOR for multiple in multiples):
        raise InputError(
            "the table's common denominator has more than "
            f"{limits.FACTOR_DENOMINATOR:,} digits, "
            "which is too long for exact covariances"
        )


class Moments:
    """The covariance matrix C is `scatter / denominator`. Columns count from 0."""

    def __init__(self, points: Matrix) -> None:
        _check_size(points)
        self._table, scale = points.common()
        size = len(points)
        # In whole numbers, n²·cov(x, y) = n·Σxy − Σx·Σy.
        sums = self._table.sum(axis=0, dtype=object)
        products = exact_product(self._table.T, self._table).astype(object)
        self.scatter: Integers = size * products - np.outer(sums, sums)
        self.denominator = (size * scale) ** 2
        self.means = divided(sums, size * scale)
        self.variances = divided(self.scatter.diagonal(), self.denominator)
        self.varying = [j for j, variance in enumerate(self.variances) if variance]

    def correlations(self) -> Floats:
        """The correlation matrix R of the varying columns, in floats."""
        scatter = self.scatter[np.ix_(self.varying, self.varying)]
        # Powers of two near the deviations bring every entry into the range of floats.
        powers = [2 ** (entry.bit_length() // 2) for entry in scatter.diagonal()]
        sizes = np.array(powers, dtype=object)
        scaled = (scatter / np.outer(sizes, sizes)).astype(np.float64)
        deviations = np.sqrt(scaled.diagonal())
        return np.asarray(scaled / np.outer(deviations, deviations))

    def dependences(self) -> tuple[Dependence, ...]:
        """Each varying column that the earlier columns determine, and how."""
        # C has the same relations between its columns as the rows' differences have.
        # The reduced echelon form of the smaller of the two shows them.
        size, width = self._table.shape
        spanning = self.scatter if size > width else self._table - self._table[0]
        echelon, scale, rank = to_flint(spanning).rref()
        pivots = 0
        dependent = []
        for column in self.varying:
            if pivots < rank and echelon[pivots, column]:
                pivots += 1
            elif pivots == size - 1:
                dependent.append(Dependence(column + 1, None))
            else:
                terms = [int(echelon[row, column]) for row in range(pivots)]
                dependent.append(Dependence(column + 1, divided(terms, int(scale))))
        return tuple(dependent)
