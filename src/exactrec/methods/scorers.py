"""Ways to find the next pattern that is not plainly right, for two classes. Each is exact; they differ only in cost.

The run has been reduced to integers. Z holds the signed patterns in the order of presentation, V is the sum of the
rows corrected so far, and row p is *low* when Z[p]·V < levels[p] and *level* when the two are equal.
"""

from collections.abc import Hashable
from math import isqrt
from operator import mul
from typing import Protocol

import numpy as np

from exactrec.matrix import Floats, Integers, integers, magnitude, product

PERIOD = 128
"""Corrections between two proofs that the numbers still fit their type."""


class Scorer(Protocol):
    """What the perceptron's loop needs."""

    costs: tuple[int, int]
    """Nominal nanoseconds for a pass and for a correction, from which the limit of work is reckoned."""

    def find(self, position: int) -> int | None:
        """The first row p from `position` on that is low, or ~p if it is level."""

    def correct(self, position: int) -> None:
        """Make the update for a row that `find` gave in this pass."""

    def state(self) -> Hashable:
        """Equal at two moments exactly when the weights are."""


class Gram:
    """The products of all rows with each row, packed into one integer each and worked out when first needed."""

    def __init__(self, rows: Integers, bits: int) -> None:
        self.bits, self._rows = bits, rows.tolist()
        self._columns = [self.pack(column) for column in rows.T.tolist()]
        self.known: list[int | None] = [None] * len(rows)
        self.tops = self.pack([1 << bits - 1] * len(rows))
        self.masks = [self.tops >> bits * position for position in range(len(rows) + 1)]

    def pack(self, values: list[int]) -> int:
        """One field of `bits` bits for each value, the first value highest."""
        packed = 0
        for value in values:
            packed = (packed << self.bits) + value
        return packed

    def times(self, vector: list[int]) -> int:
        """Z·vector, packed."""
        return int(sum(map(mul, vector, self._columns)))

    def row(self, position: int) -> int:
        self.known[position] = found = self.times(self._rows[position])
        return found


def field_bits(length_squared: int, highest_level: int, corrections: int, together: int) -> int:
    """Bits that hold every level − Z·V for this many corrections, made at most `together` at a time.

    A correction is made only where z·V ≤ level, so it adds at most 2·level + together·‖z‖² to ‖V‖².
    """
    reach = isqrt(length_squared * corrections * (2 * highest_level + together * length_squared)) + 1
    return (reach + highest_level).bit_length() + 1


class Packed:
    """For few patterns: every level − Z·V is a field of one long integer, whose top bit is set unless it is negative.

    An update is one subtraction, and the next row that is not right is the highest top bit.
    """

    def __init__(self, gram: Gram, levels: Integers, total: list[int]) -> None:
        self._gram, self._known, self._masks, self._bits = gram, gram.known, gram.masks, gram.bits
        self._size, self._field, self._zero = len(levels), (1 << gram.bits) - 1, 1 << gram.bits - 1
        self._fields = gram.tops + gram.pack(levels.tolist()) - gram.times(total)
        self.costs = 1_000, 400 + len(levels) * gram.bits // 12

    def find(self, position: int) -> int | None:
        top = (self._fields & self._masks[position]).bit_length()
        if not top:
            return None
        found = self._size - top // self._bits
        return ~found if self._fields >> top - self._bits & self._field == self._zero else found

    def correct(self, position: int) -> None:
        self._fields -= self._known[position] or self._gram.row(position)

    def state(self) -> Hashable:
        """V is a sum of rows, so Z·V determines it."""
        return self._fields


class Blocks:
    """For many patterns: one product in float64 scores a block of rows.

    While the integers are small that is exact. Otherwise it is within a proved `_error`, and a row that close to its
    level is scored again in integers.
    """

    def __init__(self, rows: Integers, levels: Integers) -> None:
        self._rows, self._levels = rows, levels
        self._size, self._width = rows.shape
        self._block = 16 + 3_000 // self._width
        self._unit = 1 << max(0, magnitude(rows).bit_length() - 200)  # keeps every score within the range of floats
        self._rough = self._floats(rows, self._unit)
        self._sizes = np.abs(self._rough).max(axis=0) + 1
        self._bare = self._floats(np.clip(levels.astype(object), -(far := self._unit**2 << 900), far), self._unit**2)
        self._total, self._pending = np.zeros(self._width, dtype=np.int64), list[int]()
        self._error = -1.0
        self.costs = self._size * (5 + self._width // 4), 3_000 + (rows.dtype == object) * self._width * 60
        self._fit()

    @staticmethod
    def _floats(values: Integers, unit: int) -> Floats:
        """Each within a relative 2⁻⁵³ of values/unit, but for underflow."""
        return np.asarray(values.astype(object) / unit if unit > 1 else values, dtype=np.float64)

    def _exact(self) -> Integers:
        """V."""
        if self._pending:
            added = product(np.ones(len(self._pending), dtype=np.int64), self._rows[self._pending])
            self._total, self._pending = integers(self._total + added), []
        return self._total

    def _fit(self) -> None:
        """Round V afresh, and bound the error of every score in the next `PERIOD` corrections.

        No score exceeds `reach`. Rounding the row, the level and V, each addition to V, and each of the product's
        terms costs at most 2⁻⁵² of that, and the bound allows twice their sum.
        """
        self._left, self._vector = PERIOD, self._floats(self._exact(), self._unit)
        reach = float(self._sizes @ (np.abs(self._vector) + PERIOD * self._sizes))
        error = 0.0 if reach < 2**52 else reach * (self._width + PERIOD + 4) * 2.0**-51
        if error > self._error:
            self._error = 2 * error
            self._ceilings = self._bare + self._error

    def find(self, position: int) -> int | None:
        block = self._block
        while position < self._size:
            scores = self._rough[position : position + block].dot(self._vector)
            flags = (scores <= self._ceilings[position : position + block]).tobytes()
            offset = -1
            while (offset := flags.find(1, offset + 1)) >= 0:
                found: int = position + offset
                if scores.item(offset) < self._bare.item(found) - self._error:
                    return found
                slack = self._error and int(product(self._exact(), self._rows[found])) - int(self._levels[found])
                if slack <= 0:
                    return found if slack else ~found
            position += block
            block *= 3
        return None

    def correct(self, position: int) -> None:
        self._vector += self._rough[position]
        self._pending.append(position)
        self._left -= 1
        if not self._left:
            self._fit()

    def state(self) -> Hashable:
        return tuple((self._exact() if self._error else self._vector).tolist())
