"""Ways to find the next pattern that is not plainly right, for two classes. Each is exact; they differ only in cost.

The run has been reduced to integers. Z holds the signed patterns in the order of presentation, V is the sum of the
rows corrected so far, and row p is *low* when Z[p]·V < levels[p] and *level* when the two are equal.
"""

from collections.abc import Hashable, Iterator
from math import frexp, isqrt
from operator import mul
from typing import Protocol

import numpy as np

from exactrec.exact.matrix import Floats, Integers, integers, magnitude, product

PERIOD = 128
"""Corrections between two proofs that the numbers still fit their type."""


class Scorer(Protocol):
    """What the perceptron's loop needs."""

    costs: tuple[int, int]
    """Nominal nanoseconds for a pass and for a correction, from which the limit of work is reckoned."""

    def scan(self, made: list[int] | None) -> Iterator[int]:
        """One pass: each row p that is low when its turn comes, or ~p if it is level.

        Given a list, the scorer may correct a low row itself, and put it there instead.
        """

    def correct(self, position: int) -> None:
        """Make the update for a row that `scan` gave in this pass."""

    def state(self) -> Hashable:
        """Equal at two moments exactly when the weights are."""


class PackedRows:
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


def field_bits(
    length_squared: int, highest_level: int, corrections: int, together: int
) -> int:
    """Bits that hold every level − Z·V for this many corrections, made at most `together` at a time.

    A correction is made only where z·V ≤ level, so it adds at most 2·level + together·‖z‖² to ‖V‖².
    """
    reach = (
        isqrt(
            length_squared
            * corrections
            * (2 * highest_level + together * length_squared)
        )
        + 1
    )
    return (reach + highest_level).bit_length() + 1


class Packed:
    """For few patterns: every level − Z·V is a field of one long integer, whose top bit is set unless it is negative.

    An update is one subtraction, and the next row that is not right is the highest top bit.
    """

    def __init__(self, gram: PackedRows, levels: Integers, total: list[int]) -> None:
        self._gram, self._known, self._masks, self._bits = (
            gram,
            gram.known,
            gram.masks,
            gram.bits,
        )
        self._size, self._field, self._zero = (
            len(levels),
            (1 << gram.bits) - 1,
            1 << gram.bits - 1,
        )
        self._fields = gram.tops + gram.pack(levels.tolist()) - gram.times(total)
        self.costs = 1_000, 400 + len(levels) * gram.bits // 12

    def scan(self, made: list[int] | None) -> Iterator[int]:
        found, masks, bits = -1, self._masks, self._bits
        while top := (self._fields & masks[found + 1]).bit_length():
            found = self._size - top // bits
            yield (
                ~found
                if self._fields >> top - bits & self._field == self._zero
                else found
            )

    def correct(self, position: int) -> None:
        self._fields -= self._known[position] or self._gram.row(position)

    def state(self) -> Hashable:
        """V is a sum of rows, so Z·V determines it."""
        return self._fields


class Blocks:
    """For many patterns: one product in float64 scores a block of rows.

    While the integers are small that is exact. Otherwise it is within a proved `error`, and a row that close to its
    level is scored again in integers.
    """

    def __init__(self, rows: Integers, levels: Integers) -> None:
        self._rows, self._levels = rows, levels
        self._size, self._width = rows.shape
        self._block = 16 + 3_000 // self._width
        self._unit = 1 << max(
            0, magnitude(rows).bit_length() - 200
        )  # keeps every score within the range of floats
        self.rough = self._floats(rows, self._unit)
        self.sizes = np.maximum(self.rough.max(axis=0), -self.rough.min(axis=0)) + 1
        far = self._unit**2 << 900
        self.bare = self._floats(
            np.clip(levels, -far, far) if levels.dtype == object else levels,
            self._unit**2,
        )
        self._total, self.pending = np.zeros(self._width, dtype=np.int64), list[int]()
        self.error = -1.0
        self.costs = (
            self._size * (5 + self._width // 4),
            3_000 + (rows.dtype == object) * self._width * 60,
        )
        self.fit(PERIOD)

    @staticmethod
    def _floats(values: Integers, unit: int) -> Floats:
        """Each within a relative 2⁻⁵³ of values/unit, but for underflow."""
        return np.asarray(
            values.astype(object) / unit if unit > 1 else values, dtype=np.float64
        )

    def exact(self) -> Integers:
        """V."""
        if self.pending:
            used, counts = (
                np.array(self.pending),
                np.ones(len(self.pending), dtype=np.int64),
            )
            if 8 * len(used) > self._size:
                used = (counts := np.bincount(used)).nonzero()[0]
                counts = counts[used]
            self._total = integers(self._total + product(counts, self._rows[used]))
            self.pending.clear()  # in place, since a `Gram` adds to the same list
        return self._total

    def fit(self, period: int) -> None:
        """Round V afresh, and bound the error of every score in the next `period` corrections.

        No score exceeds `reach`. Rounding the row, the level and V, each addition to V, and each of the product's
        terms costs at most 2⁻⁵² of that, and the bound allows twice their sum.
        """
        self._left, self.vector = period, self._floats(self.exact(), self._unit)
        reach = float(self.sizes @ (np.abs(self.vector) + period * self.sizes))
        error = 0.0 if reach < 2**52 else reach * (self._width + period + 4) * 2.0**-51
        if error > self.error:
            self.error = 2 * error
            self._ceilings = self.bare + self.error

    def slack(self, position: int) -> int:
        return int(product(self.exact(), self._rows[position])) - int(
            self._levels[position]
        )

    def scan(self, made: list[int] | None) -> Iterator[int]:
        position, block = 0, self._block
        while position < self._size:
            scores = self.rough[position : position + block].dot(self.vector)
            flags = (scores <= self._ceilings[position : position + block]).tobytes()
            offset = -1
            while (offset := flags.find(1, offset + 1)) >= 0:
                found: int = position + offset
                low = scores.item(offset) < self.bare.item(found) - self.error
                if (slack := -1 if low else self.error and self.slack(found)) <= 0:
                    yield found if slack else ~found
                    position, block = found + 1, self._block
                    break
            else:
                position, block = position + block, 3 * block

    def correct(self, position: int) -> None:
        self.vector += self.rough[position]
        self.pending.append(position)
        self._left -= 1
        if not self._left:
            self.fit(PERIOD)

    def state(self) -> Hashable:
        return tuple((self.exact() if self.error else self.vector).tolist())


class Gram:
    """For a long run on a few thousand patterns: all scores are kept, and an update adds a row of the Gram matrix.

    A row's Z·V − level is kept as an int64 in units of `_grain`, less `_doubt` + 1, and is off by at most `_doubt`
    units. So it is negative if the row may be low or level. It also stays above −2⁵⁶, so that it then has a byte 255,
    which `bytearray.find` reaches far sooner than numpy can be called.
    """

    def __init__(self, blocks: Blocks) -> None:
        """Take over a run. `blocks` still keeps V, and settles what is in doubt."""
        self._blocks, self._pending, size = blocks, blocks.pending, len(blocks.rough)
        self._period = 16 * PERIOD + size
        self._grain = max(
            1.0,
            2.0 ** (frexp(self._period * float(blocks.sizes @ blocks.sizes))[1] - 53),
        )
        self._bytes = bytearray(8 * size)
        self._kept, self._values = (
            np.frombuffer(self._bytes, np.int64),
            memoryview(self._bytes).cast("q"),
        )
        self._known: list[Integers | None] = [None] * size
        self.costs = 1_000 + size // 2, 1_000 + size // 4
        self._fit()

    def _fit(self) -> None:
        """A period moves a score by at most 2⁵³ units, so one that is clipped at 2⁵⁴ keeps its sign.

        The rows added are within the error of `blocks` in all, like the additions to V that they stand for. Cutting
        each to whole units costs one more. The doubt stays below 2⁵¹ for 2⁴⁰ corrections, which is weeks of work.
        """
        blocks = self._blocks
        blocks.fit(self._period)
        self._left = self._period - len(self._kept)
        self._doubt = (
            int(blocks.error / self._grain) + self._period + 2 if blocks.error else 0
        )
        self._kept[:] = (
            (blocks.rough.dot(blocks.vector) - blocks.bare) / self._grain
        ).clip(-(2.0**54), 2.0**54)
        self._kept -= self._doubt + 1

    def scan(self, made: list[int] | None) -> Iterator[int]:
        if self._left < 0:  # a pass may correct every row
            self._fit()
        find, values, sure = self._bytes.find, self._values, -2 * self._doubt - 1
        kept, known, pending, position = self._kept, self._known, self._pending, 0
        while (position := find(255, 8 * position) >> 3) >= 0:
            if (value := values[position]) < sure:
                if made is None or (row := known[position]) is None:
                    yield position
                else:
                    kept += row
                    made.append(position)
                    pending.append(position)
            elif (
                value < 0
                and (slack := self._doubt and self._blocks.slack(position)) <= 0
            ):
                yield position if slack else ~position
            position += 1
        self._left -= len(made or ())

    def correct(self, position: int) -> None:
        if (row := self._known[position]) is None:
            rough = self._blocks.rough
            row = self._known[position] = rough.dot(
                rough[position] / self._grain
            ).astype(np.int64)
        self._kept += row
        self._pending.append(position)
        self._left -= 1

    def state(self) -> Hashable:
        return tuple(self._blocks.exact().tolist())
