"""A table of rationals, held as integers so that bulk work needs no `Rational`."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from math import lcm
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray
from sympy import Rational

from exactrec import limits
from exactrec.errors import InputError
from exactrec.exact.numbers import (
    Scaled,
    Vector,
    digits,
    divided,
    over_common_denominator,
)

Integers: TypeAlias = NDArray[Any]
"""An array of int64 or, where a value does not fit, of Python integers."""

Floats: TypeAlias = NDArray[np.float64]

SAFE = 2**62
"""Magnitudes below this are held as int64, so that a sign change or one addition cannot overflow."""

_FEW = 40  # entries that Python goes through sooner than numpy starts
_CHUNK = 2_000  # rows turned into Python objects at a time


def magnitude(array: Integers) -> int:
    """The largest absolute value."""
    if array.size <= _FEW:
        return int(max(map(abs, array.ravel().tolist()), default=0))
    return max(int(array.max()), -int(array.min()))


def integers(values: Any) -> Integers:
    """Hold nested lists or an array of integers as int64 if they fit, else as Python integers."""
    try:
        array = np.asarray(values, dtype=np.int64)
    except OverflowError:
        return np.asarray(values, dtype=object)
    return array if magnitude(array) < SAFE else array.astype(object)


def times(left: Integers, right: Integers | int) -> Integers:
    """The exact elementwise product."""
    if isinstance(right, int) and right == 1:
        return left
    factor = integers(right)
    if magnitude(left) * magnitude(factor) < SAFE:
        return np.asarray(left * factor)
    return np.asarray(left.astype(object) * factor.astype(object))


def product(left: Integers, right: Integers) -> Integers:
    """The exact matrix product."""
    if magnitude(left) * magnitude(right) * left.shape[-1] < SAFE:
        return np.asarray(left @ right)
    return np.asarray(left.astype(object) @ right.astype(object))


@dataclass(frozen=True, eq=False)
class Matrix:
    """Row i is `numerators[i] / denominators[i]`, with a positive denominator, not always in lowest terms.

    A denominator for each row stays small where one for each column would grow with the number of rows.
    """

    numerators: Integers
    denominators: Integers

    @classmethod
    def of(cls, rows: Iterable[Iterable[Rational]]) -> "Matrix":
        """Hold rows of exact numbers, all of one length."""
        scaled = [over_common_denominator(row) for row in rows]
        numerators = (
            integers([row for row, _ in scaled])
            if scaled
            else np.zeros((0, 0), np.int64)
        )
        return cls(numerators, integers([denominator for _, denominator in scaled]))

    @property
    def width(self) -> int:
        return int(self.numerators.shape[1])

    def __len__(self) -> int:
        return len(self.numerators)

    def __getitem__(self, row: int) -> Vector:
        return divided(*self.scaled_row(row))

    def __iter__(self) -> Iterator[Vector]:
        return (self[row] for row in range(len(self)))

    def __eq__(self, other: object) -> bool:
        return (
            isinstance(other, Matrix)
            and self.numerators.shape == other.numerators.shape
            and np.array_equal(
                times(self.numerators, other.denominators[:, None]),
                times(other.numerators, self.denominators[:, None]),
            )
        )

    def __hash__(self) -> int:
        return hash(self.numerators.shape)

    def __repr__(self) -> str:
        return f"<Matrix {len(self)}×{self.width}>"

    def take(self, rows: Sequence[int] | Integers | slice) -> "Matrix":
        """The chosen rows, counted from 0."""
        chosen = rows if isinstance(rows, slice) else np.asarray(rows, dtype=np.intp)
        return Matrix(self.numerators[chosen], self.denominators[chosen])

    def with_ones(self) -> Integers:
        """The numerators of (1, x) for each row x."""
        return np.column_stack([self.denominators, self.numerators])

    def common(self) -> tuple[Integers, int]:
        """The numerators over one denominator for the whole table, and that denominator."""
        distinct = set(self.denominators.tolist())
        denominator, most = (
            1,
            10 * limits.COMMON_DIGITS // (3 * (self.numerators.size or 1)),
        )
        for each in distinct:
            if (denominator := lcm(denominator, each)).bit_length() > most:
                raise InputError(
                    f"over one common denominator the table has more than {limits.COMMON_DIGITS:,} digits; "
                    "write its fractions as decimals, or use separate or tree, which do not need one"
                )
        if len(distinct) <= 1:
            return self.numerators, denominator
        return times(
            self.numerators,
            integers(denominator // self.denominators.astype(object))[:, None],
        ), denominator

    def floats(self) -> Floats:
        """An approximation, to guide a search or draw a figure. Values beyond the range of floats are clipped."""
        if self.numerators.dtype != object and self.denominators.dtype != object:
            return np.asarray(self.numerators / self.denominators[:, None])
        denominators = self.denominators.astype(object)[:, None]
        most = denominators * 10**300
        return np.asarray(
            np.clip(self.numerators.astype(object), -most, most) / denominators,
            dtype=np.float64,
        )

    def scaled_row(self, row: int) -> Scaled:
        """One row as Python integers with their denominator."""
        return self.numerators[row].tolist(), self.denominators.item(row)

    def scaled_rows(self) -> Iterator[Scaled]:
        """Each row in that form."""
        for start in range(0, len(self), _CHUNK):
            rows = slice(start, start + _CHUNK)
            yield from zip(
                self.numerators[rows].tolist(),
                self.denominators[rows].tolist(),
                strict=True,
            )

    def spelled_rows(self) -> Iterator[list[str]]:
        """Each row as results store it."""
        for start in range(0, len(self), _CHUNK):
            part = self.take(slice(start, start + _CHUNK))
            divisors = np.gcd(part.numerators, part.denominators[:, None])
            tops, bottoms = (
                part.numerators // divisors,
                part.denominators[:, None] // divisors,
            )
            spell = digits if divisors.dtype == object else str
            for row in zip(tops.tolist(), bottoms.tolist(), strict=True):
                yield [
                    spell(p) if q == 1 else f"{spell(p)}/{spell(q)}"
                    for p, q in zip(*row, strict=True)
                ]
