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

# An array of int64 or, where a value does not fit, of Python's integers.
Integers: TypeAlias = NDArray[Any]
Floats: TypeAlias = NDArray[np.float64]

# Smaller values are held as int64, where a negation or one addition cannot overflow.
SAFE = 2**62

_CHUNK = 2_000  # How many rows are spelled at a time.


def magnitude(array: Integers) -> int:
    """The largest absolute value."""
    return max(int(array.max(initial=0)), -int(array.min(initial=0)))


def integers(values: Any) -> Integers:
    """Nested lists or an array of integers, as int64 if they fit."""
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
    """Row i is `numerators[i] / denominators[i]`, not always in lowest terms.

    Denominators are positive. There is one for each row, since one for each column
    would grow with the number of rows.
    """

    numerators: Integers
    denominators: Integers

    @classmethod
    def of(cls, rows: Iterable[Iterable[Rational]]) -> "Matrix":
        """Hold rows of exact numbers, all of one length."""
        scaled = [over_common_denominator(row) for row in rows]
        if not scaled:
            return cls(np.zeros((0, 0), np.int64), np.zeros(0, np.int64))
        numerators, denominators = zip(*scaled, strict=True)
        return cls(integers(numerators), integers(denominators))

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
        if not isinstance(other, Matrix) or len(self) != len(other):
            return False
        # The fractions are compared by cross-multiplying.
        return np.array_equal(
            times(self.numerators, other.denominators[:, None]),
            times(other.numerators, self.denominators[:, None]),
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
        """The numerators over one denominator for all rows, and that denominator."""
        distinct = set(self.denominators.tolist())
        # A digit takes about 10/3 bits.
        most_bits = 10 * limits.COMMON_DIGITS // (3 * (self.numerators.size or 1))
        common = 1
        for denominator in distinct:
            common = lcm(common, denominator)
            if common.bit_length() > most_bits:
                raise InputError(
                    "over one common denominator the table has more than "
                    f"{limits.COMMON_DIGITS:,} digits; write its fractions as "
                    "decimals, or use separate or tree, which do not need one"
                )
        if len(distinct) <= 1:
            return self.numerators, common
        factors = integers(common // self.denominators.astype(object))
        return times(self.numerators, factors[:, None]), common

    def floats(self) -> Floats:
        """An approximation within ±10³⁰⁰, to guide a search or to draw a figure."""
        numerators, denominators = self.numerators, self.denominators[:, None]
        if object in (numerators.dtype, denominators.dtype):
            denominators = denominators.astype(object)
            most = denominators * 10**300
            numerators = np.clip(numerators.astype(object), -most, most)
        return np.asarray(numerators / denominators, dtype=np.float64)

    def scaled_row(self, row: int) -> Scaled:
        """One row as Python's integers, with their denominator."""
        return self.numerators[row].tolist(), self.denominators.item(row)

    def scaled_rows(self) -> Iterator[Scaled]:
        """Each row in that form."""
        return map(self.scaled_row, range(len(self)))

    def spelled_rows(self) -> Iterator[list[str]]:
        """Each row as results store it, in lowest terms."""
        for start in range(0, len(self), _CHUNK):
            part = self.take(slice(start, start + _CHUNK))
            divisors = np.gcd(part.numerators, part.denominators[:, None])
            tops = part.numerators // divisors
            bottoms = part.denominators[:, None] // divisors
            spell = digits if divisors.dtype == object else str
            for row in zip(tops.tolist(), bottoms.tolist(), strict=True):
                yield [
                    spell(top) if bottom == 1 else f"{spell(top)}/{spell(bottom)}"
                    for top, bottom in zip(*row, strict=True)
                ]
