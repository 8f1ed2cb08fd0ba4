"""Exact linear algebra on integer arrays."""

from collections.abc import Sequence
from contextlib import suppress
from math import gcd
from typing import cast

import numpy as np
from flint import fmpq_mat, fmpz_mat

from exactrec.exact.matrix import Floats, Integers

_SMALL = 400  # entries below which one product of Python integers beats any preparation
_FAR = (
    2.0**300
)  # from this size on, a square or a product of entries might leave the range of floats


def to_flint(array: Integers) -> fmpz_mat:
    """The same matrix, for flint."""
    if array.size < _SMALL or 2 * np.count_nonzero(array) > array.size:
        return fmpz_mat(array.tolist()) if array.size else fmpz_mat(*array.shape)
    matrix, (rows, columns) = fmpz_mat(*array.shape), array.nonzero()
    for row, column, entry in zip(
        rows.tolist(), columns.tolist(), array[rows, columns].tolist(), strict=True
    ):
        matrix[row, column] = entry
    return matrix


def from_flint(matrix: fmpz_mat) -> Integers:
    """The same matrix, of Python integers."""
    return np.array(list(map(int, matrix.entries())), dtype=object).reshape(
        matrix.nrows(), matrix.ncols()
    )


def solved(square: Integers, right: Integers) -> tuple[Integers, int]:
    """X with square·X = right, as integers and a positive denominator. Raises `ZeroDivisionError` if singular."""
    if not len(square):
        return right.astype(object), 1
    numerators, denominator = cast(
        fmpq_mat, to_flint(square).solve(to_flint(right))
    ).numer_denom()
    return from_flint(numerators), int(denominator)


class Signs:
    """The exact sign of each entry of matrix·vector, for any vectors, however long their integers are.

    In floats, each of an entry's n terms and n additions is off by at most 2⁻⁵¹ of the sum of the terms' sizes. That
    settles every row that is further from 0 than the total, and only the others need the integers.
    """

    def __init__(self, matrix: Integers) -> None:
        self._matrix, self._largest = matrix, _FAR
        with suppress(OverflowError):
            floats = matrix.astype(np.float64)
            self._largest = max(floats.max(initial=0), -floats.min(initial=0))
        self.floats: Floats | None = floats if self._largest < _FAR else None
        """The matrix, rounded, unless its entries are too large."""

    def of(self, vector: Sequence[int], zeros: Sequence[int] = ()) -> Integers:
        """`zeros` are rows that are known to give 0."""
        whole = np.array(vector, dtype=object)
        if self.floats is None or self.floats.size <= _SMALL:
            return np.asarray(np.sign(self._matrix @ whole), dtype=np.int64)
        near = (whole / (1 << max(0, max(map(int.bit_length, vector)) - 200))).astype(
            np.float64
        )
        rough, reach = self.floats @ near, self._largest * float(np.abs(near).sum())
        found: Integers = np.sign(rough).astype(np.int64)
        if reach >= 2**52:
            close = np.abs(rough) <= reach * len(vector) * 2.0**-50
            close[list(zeros)] = found[list(zeros)] = 0
            if len(doubtful := close.nonzero()[0]):
                found[doubtful] = np.sign(self._matrix[doubtful] @ whole)
        return found


def signs(matrix: Integers, vector: Sequence[int]) -> Integers:
    """`Signs`, for one vector."""
    return Signs(matrix).of(vector)


def primitive(vector: Sequence[int]) -> list[int]:
    """The same direction in integers with no common factor."""
    divisor = gcd(*vector) or 1
    return [entry // divisor for entry in vector]
