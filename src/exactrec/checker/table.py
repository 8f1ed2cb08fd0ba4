"""A problem's table of points."""

import sys
from array import array
from collections.abc import Iterator
from copy import copy
from fractions import Fraction
from math import lcm
from operator import mul

from exactrec.checker.reading import Record, Scaled, Vector, listed, require, scaled_rows, whole

_MOST_BITS = 4 * 10**9


class Table:
    """A problem's points and labels.

    The points are lists of strings or, for a result still in memory, an object whose `scaled_rows` and
    `packed_columns` give the integers that were read. That spares spelling a large table only to parse it again.
    """

    def __init__(self, problem: Record) -> None:
        self.features: list[str] = listed(problem["features"])
        self.labels: list[str] = listed(problem["labels"])
        self.classes = list(dict.fromkeys(self.labels))
        self.positive: str | None = problem["positive"]
        self.width = len(self.features)
        self._points = problem["points"]
        if not hasattr(self._points, "scaled_rows"):
            self._points = [whole(listed(row, self.width)) for row in listed(self._points)]
        self.size = len(self._points)
        require(self.size and len(self.labels) in (0, self.size), "malformed", "points and labels do not match")
        require(all(type(name) is str for name in self.features + self.classes), "malformed", "a name is not text")
        require(self.positive in (None, *self.classes), "malformed", "the positive class has no pattern")

    def rows(self, first: int = 0, last: int | None = None) -> Iterator[Scaled]:
        """The points from `first` to before `last`, counted from 0."""
        if isinstance(self._points, list):
            return iter(self._points[first:last])
        rows: Iterator[Scaled] = self._points.scaled_rows(first, last)
        return rows

    def common(self, unit: int = 1) -> tuple[list[list[int]], int]:
        """The points over one denominator, a multiple of `unit`."""
        given = list(self.rows())
        for q in {q for _, q in given}:
            require((unit := lcm(unit, q)).bit_length() * self.size * self.width <= _MOST_BITS, "too-long", "the table")
        return [x if q == unit else [value * (unit // q) for value in x] for x, q in given], unit

    def products(self, plane: list[int]) -> list[int]:
        """plane·(x, 1) for each point x, times its denominator."""
        bits = 62 - sum(map(abs, plane)).bit_length()
        columns = self._points.packed_columns(bits) if hasattr(self._points, "packed_columns") else None
        if columns is None:
            return [sum(map(mul, plane, x)) + plane[-1] * q for x, q in self.rows()]
        # A column is one long integer with a 64-bit field for each entry plus 2^bits. Since every field is tested
        # to be below 2^(bits + 1), each product is below 2^62 in size, and the sum can be read field by field.
        ones = int.from_bytes(array("Q", [1]) * self.size, sys.byteorder)
        spare, total = ones * (2**64 - 2 ** (bits + 1)), ones * (2**63 - sum(plane) * 2**bits)
        for weight, column in zip(plane, columns, strict=True):
            fields = int.from_bytes(column, sys.byteorder)
            require(not fields & spare, "malformed", "a packed entry is too large")
            total += weight * fields
        return array("q", (total ^ ones << 63).to_bytes(8 * self.size, sys.byteorder)).tolist()

    def point(self, index: int) -> Vector:
        """One point, counted from 0."""
        numerators, denominator = next(self.rows(index, index + 1))
        return [Fraction(numerator, denominator) for numerator in numerators]

    def changed(self, *, positive: str) -> "Table":
        """The same table with another positive class."""
        twin = copy(self)
        twin.positive = positive
        return twin

    def mapped(self, directions: list[Vector]) -> "Table":
        """The table of each point's products with some vectors."""
        (cleared, unit), twin = scaled_rows(directions), copy(self)
        twin._points = [([sum(map(mul, each, x)) for each in cleared], q * unit) for x, q in self.rows()]
        twin.width = len(directions)
        return twin

    def two_or_all(self) -> list[str]:
        """Each pattern's class, where several that stand against a positive one are `not` that one."""
        if self.positive is None or len(self.classes) <= 2:
            return self.labels
        return [label if label == self.positive else f"not {self.positive}" for label in self.labels]

    def signs(self) -> list[int]:
        """y for each pattern."""
        require(self.positive is not None and len(self.classes) > 1, "malformed", "two classes are needed")
        positive = self.positive
        return [1 if label == positive else -1 for label in self.labels]
