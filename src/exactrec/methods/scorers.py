"""Ways to find the next pattern that is not plainly right, for two classes. Each is exact; they differ only in cost.

The run has been reduced to integers. Z holds the signed patterns in the order of presentation, V is the sum of the
rows corrected so far, and row p is *low* when Z[p]·V < levels[p] and *level* when the two are equal.
"""

from collections.abc import Hashable
from math import isqrt
from operator import mul
from typing import Protocol

import numpy as np

from exactrec.matrix import Integers, magnitude

PERIOD = 128
"""Corrections between two proofs that the numbers still fit their type."""

_FLOAT_BITS = 52  # float64 adds and multiplies integers of this size without rounding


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
    """For many patterns: one product scores a block of rows.

    The product is of integers small enough for float64 to be exact. Longer ones lose their low bits first, which
    moves a score by at most a known `_error`; a row that close to its level is scored again in full.
    """

    def __init__(self, rows: Integers, levels: Integers) -> None:
        self._rows, self._levels = rows, levels
        self._size, self._width = rows.shape
        self._largest, self._block = magnitude(rows), 16 + 3_000 // self._width
        self._shifts: tuple[int, int] | None = None
        self._total: Integers | None = None  # V, once the float64 `_vector` cannot hold it
        self._vector = np.zeros(self._width)
        self._fit()

    def _exact(self) -> Integers:
        return self._vector.astype(np.int64).astype(object) if self._total is None else self._total

    def _fit(self) -> None:
        """Choose how many bits rows and V lose, so that no product can round in the next `PERIOD` corrections."""
        self._left = PERIOD
        reach = magnitude(self._vector if self._total is None else self._total) + PERIOD * self._largest
        room = _FLOAT_BITS - self._width.bit_length()
        excess = max(0, reach.bit_length() + self._largest.bit_length() - room)
        if self._shifts is not None and excess <= sum(self._shifts):
            return
        row_shift = min(excess, max(0, self._largest.bit_length() - room // 2))
        if self._shifts is None or row_shift != self._shifts[0]:
            self._rough = (self._rows >> row_shift if row_shift else self._rows).astype(np.float64)
        self._shifts = row_shift, excess - row_shift
        self._error = 0
        if excess:
            self._total = self._exact()
            self._vector = (self._total >> self._shifts[1]).astype(np.float64)
            row_bits = self._largest.bit_length() - row_shift
            self._error = self._width * ((1 << row_bits) + (1 << room - row_bits) + 1) + 1
        levels = self._levels.astype(object) >> excess if excess else self._levels
        beyond = 3 << _FLOAT_BITS - 1  # no score comes near this
        self._ceilings = np.clip(levels, -beyond, beyond).astype(np.float64) + self._error
        self.costs = self._size * (5 + self._width // 4), 3_000 + (excess > 0) * self._width * (80 + excess // 5)

    def find(self, position: int) -> int | None:
        block = self._block
        while position < self._size:
            scores = self._rough[position : position + block].dot(self._vector)
            flags = (scores <= self._ceilings[position : position + block]).tobytes()
            offset = -1
            while (offset := flags.find(1, offset + 1)) >= 0:
                found: int = position + offset
                if scores.item(offset) < self._ceilings.item(found) - 2 * self._error:
                    return found
                slack = 0 if self._total is None else self._total.dot(self._rows[found]) - int(self._levels[found])
                if slack <= 0:
                    return found if slack else ~found
            position += block
            block *= 3
        return None

    def correct(self, position: int) -> None:
        if self._total is None:
            self._vector += self._rough[position]
        else:
            self._total += self._rows[position]
            self._vector[:] = self._total >> self._shifts[1]  # type: ignore[index]
        self._left -= 1
        if not self._left:
            self._fit()

    def state(self) -> Hashable:
        return tuple((self._vector if self._total is None else self._total).tolist())
