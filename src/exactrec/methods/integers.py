"""Exact linear algebra on integer arrays."""

from collections.abc import Sequence
from math import gcd
from typing import cast

import numpy as np
from flint import fmpq_mat, fmpz_mat

from exactrec.matrix import Integers, magnitude

_SMALL = 400  # entries below which one product of Python integers beats any preparation
_FAR = 2**700  # an entry this large might take a product beyond the range of floats


def to_flint(array: Integers) -> fmpz_mat:
    """The same matrix, for flint."""
    if array.size < _SMALL or 2 * np.count_nonzero(array) > array.size:
        return fmpz_mat(array.tolist()) if array.size else fmpz_mat(*array.shape)
    matrix, (rows, columns) = fmpz_mat(*array.shape), array.nonzero()
    for row, column, entry in zip(rows.tolist(), columns.tolist(), array[rows, columns].tolist(), strict=True):
        matrix[row, column] = entry
    return matrix


def from_flint(matrix: fmpz_mat) -> Integers:
    """The same matrix, of Python integers."""
    return np.array(list(map(int, matrix.entries())), dtype=object).reshape(matrix.nrows(), matrix.ncols())


def solved(square: Integers, right: Integers) -> tuple[Integers, int]:
    """X with square·X = right, as integers and a positive denominator. Raises `ZeroDivisionError` if singular."""
    if not len(square):
        return right.astype(object), 1
    numerators, denominator = cast(fmpq_mat, to_flint(square).solve(to_flint(right))).numer_denom()
    return from_flint(numerators), int(denominator)


def signs(matrix: Integers, vector: Sequence[int], zeros: Sequence[int] = ()) -> Integers:
    """The exact sign of each entry of matrix·vector, however long the vector's integers are.

    In floats, each of an entry's n terms and n additions is off by at most 2⁻⁵¹ of the sum of the terms' sizes. That
    settles every row that is further from 0 than the total, and only the others need the integers. `zeros` are rows
    known to give 0.
    """
    whole, largest = np.array(vector, dtype=object), magnitude(matrix) if matrix.size > _SMALL else _FAR
    if largest >= _FAR:
        return np.asarray(np.sign(matrix @ whole), dtype=np.int64)
    near = (whole / (1 << max(0, max(map(int.bit_length, vector)) - 200))).astype(np.float64)
    rough, reach = matrix.astype(np.float64) @ near, largest * float(np.abs(near).sum())
    found: Integers = np.sign(rough).astype(np.int64)
    if reach >= 2**52:
        close = np.abs(rough) <= reach * len(vector) * 2.0**-50
        close[list(zeros)] = found[list(zeros)] = 0
        if len(doubtful := close.nonzero()[0]):
            found[doubtful] = np.sign(matrix[doubtful] @ whole)
    return found


def primitive(vector: Sequence[int]) -> list[int]:
    """The same direction in integers with no common factor."""
    divisor = gcd(*vector) or 1
    return [entry // divisor for entry in vector]
