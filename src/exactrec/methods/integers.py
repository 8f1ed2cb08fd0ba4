"""Exact linear algebra on integer arrays."""

from collections.abc import Sequence
from math import gcd
from typing import cast

import numpy as np
from flint import fmpq_mat, fmpz_mat

from exactrec.matrix import Integers, magnitude

_SMALL = 400  # entries below which one product of Python integers beats any preparation


def to_flint(array: Integers) -> fmpz_mat:
    """The same matrix, for flint."""
    return fmpz_mat(array.shape[0], array.shape[1], array.ravel().tolist())


def from_flint(matrix: fmpz_mat) -> Integers:
    """The same matrix, of Python integers."""
    array = np.empty(matrix.nrows() * matrix.ncols(), dtype=object)
    array[:] = list(map(int, matrix.entries()))
    return array.reshape(matrix.nrows(), matrix.ncols())


def solved(square: Integers, right: Integers) -> tuple[Integers, int]:
    """X with square·X = right, as integers and a positive denominator. Raises `ZeroDivisionError` if singular."""
    if not len(square):
        return right.astype(object), 1
    numerators, denominator = cast(fmpq_mat, to_flint(square).solve(to_flint(right))).numer_denom()
    return from_flint(numerators), int(denominator)


def signs(matrix: Integers, vector: Sequence[int]) -> Integers:
    """The exact sign of each entry of matrix·vector, however long the vector's integers are.

    Dropping the vector's low bits moves an entry by less than the sum of its row's magnitudes, so a product in
    int64 settles every row that is further from 0 than that. Only the others need the whole vector.
    """
    whole = np.array(vector, dtype=object)
    error = magnitude(matrix) * len(vector) if matrix.size > _SMALL and matrix.dtype != object else 1 << 62
    room = 62 - error.bit_length()
    if room < 4:
        return np.asarray(np.sign(matrix @ whole), dtype=np.int64)
    shift = max(0, max(entry.bit_length() for entry in vector) - room)
    rough = matrix @ (whole >> shift).astype(np.int64)
    found: Integers = np.sign(rough)
    if shift:
        doubtful = np.flatnonzero(np.abs(rough) <= error)
        found[doubtful] = np.sign(matrix[doubtful] @ whole)
    return found


def primitive(vector: Sequence[int]) -> list[int]:
    """The same direction in integers with no common factor."""
    divisor = gcd(*vector) or 1
    return [entry // divisor for entry in vector]
