"""Exact linear algebra on integer arrays."""

from collections.abc import Sequence
from contextlib import suppress
from math import gcd
from typing import cast

import numpy as np
from flint import fmpq_mat, fmpz_mat

from exactrec.exact.matrix import Floats, Integers

# Up to this many entries, Python's integers are quicker than any preparation.
_SMALL = 400
# From this size on, a product of entries might leave the range of floats.
_FAR = 2.0**300


def to_flint(array: Integers) -> fmpz_mat:
    """The same matrix, for flint."""
    if 2 * np.count_nonzero(array) > array.size:
        return fmpz_mat(array.tolist())
    # A sparse matrix is filled sooner entry by entry.
    matrix = fmpz_mat(*array.shape)
    for row, column in np.argwhere(array).tolist():
        matrix[row, column] = array.item(row, column)
    return matrix


def from_flint(matrix: fmpz_mat) -> Integers:
    """The same matrix, of Python integers."""
    entries = np.array(list(map(int, matrix.entries())), dtype=object)
    return entries.reshape(matrix.nrows(), matrix.ncols())


def solved(square: Integers, right: Integers) -> tuple[Integers, int]:
    """X with square·X = right, as integers and their positive denominator.

    A singular matrix raises `ZeroDivisionError`.
    """
    solution = cast(fmpq_mat, to_flint(square).solve(to_flint(right)))
    numerators, denominator = solution.numer_denom()
    return from_flint(numerators), int(denominator)


class Signs:
    """The exact sign of each entry of matrix·vector, however long the integers are.

    In floats, each of an entry's n terms and n additions is off by at most 2⁻⁵¹ of the
    sum of the terms' sizes. That settles every row that is further from 0 than the
    total of those errors, and only the others need the integers.
    """

    def __init__(self, matrix: Integers) -> None:
        self._matrix, self._largest = matrix, _FAR
        with suppress(OverflowError):
            floats = matrix.astype(np.float64)
            self._largest = max(floats.max(initial=0), -floats.min(initial=0))
        # The matrix, rounded, unless its entries are too large.
        self.floats: Floats | None = floats if self._largest < _FAR else None

    def of(self, vector: Sequence[int], zeros: Sequence[int] = ()) -> Integers:
        """The signs for one vector. `zeros` are rows that are known to give 0."""
        whole = np.array(vector, dtype=object)
        if self.floats is None or self.floats.size <= _SMALL:
            return np.asarray(np.sign(self._matrix @ whole), dtype=np.int64)

        # A power of two brings the vector into range, and changes no sign.
        excess = max(0, max(map(int.bit_length, vector)) - 200)
        near = (whole / 2**excess).astype(np.float64)
        rough = self.floats @ near
        found: Integers = np.sign(rough).astype(np.int64)

        # Floats add and multiply integers exactly while all stay below 2⁵².
        reach = self._largest * float(np.abs(near).sum())
        if reach >= 2**52:
            doubtful = np.abs(rough) <= reach * len(vector) * 2.0**-50
            doubtful[list(zeros)] = found[list(zeros)] = 0
            found[doubtful] = np.sign(self._matrix[doubtful] @ whole)
        return found


def signs(matrix: Integers, vector: Sequence[int]) -> Integers:
    """`Signs`, for one vector."""
    return Signs(matrix).of(vector)


def primitive(vector: Sequence[int]) -> list[int]:
    """The same direction in integers with no common factor."""
    divisor = gcd(*vector) or 1
    return [entry // divisor for entry in vector]
