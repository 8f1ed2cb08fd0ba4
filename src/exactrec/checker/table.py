"""A problem's table of points."""

from collections.abc import Iterable, Iterator
from copy import copy
from fractions import Fraction
from functools import cached_property
from itertools import repeat
from math import lcm
from operator import eq, mul
from struct import pack

from exactrec.checker.packed import Packed, Sides
from exactrec.checker.reading import (
    Record,
    Scaled,
    Vector,
    listed,
    require,
    scaled_rows,
    whole,
)

_MOST_BITS = 4 * 10**9

MANY = 50
"""Points that repay packing."""


class Table:
    """A problem's points and labels.

    The points are lists of strings or, for a result still in memory, an object whose `scaled_row`, `scaled_rows` and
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
            self._points = [
                whole(listed(row, self.width)) for row in listed(self._points)
            ]
        self.size = len(self._points)
        require(
            self.size and len(self.labels) in (0, self.size),
            "malformed",
            "points and labels do not match",
        )
        require(
            all(type(name) is str for name in self.features + self.classes),
            "malformed",
            "a name is not text",
        )
        require(
            self.positive in (None, *self.classes),
            "malformed",
            "the positive class has no pattern",
        )

    def rows(self) -> Iterable[Scaled]:
        """All the points."""
        return (
            self._points
            if isinstance(self._points, list)
            else self._points.scaled_rows()
        )

    def row(self, index: int) -> Scaled:
        """One point, counted from 0."""
        found: Scaled = (
            self._points[index]
            if isinstance(self._points, list)
            else self._points.scaled_row(index)
        )
        return found

    @cached_property
    def _denominators(self) -> set[int]:
        return set(self.products([0] * self.width + [1]))

    def unit(self, *others: int) -> int:
        """A common multiple of the denominators and any others, unless the table would be too long over it."""
        unit = 1
        for q in self._denominators.union(others):
            require(
                (unit := lcm(unit, q)).bit_length() * self.size * self.width
                <= _MOST_BITS,
                "too-long",
                "the table",
            )
        return unit

    def common(self) -> tuple[list[list[int]], int]:
        """The points over one denominator."""
        unit = self.unit()
        return [
            x if q == unit else [value * (unit // q) for value in x]
            for x, q in self.rows()
        ], unit

    @cached_property
    def _packed(self) -> Packed | None:
        """The points in blocks, if they are many and their integers short."""
        if self.size < MANY:
            return None
        if not isinstance(self._points, list):
            given = self._points.packed_columns()
            return given and Packed(self.size, given)
        columns = list(zip(*([*x, q] for x, q in self._points), strict=True))
        bits = [max(max(each), -min(each)).bit_length() for each in columns]
        fields = (
            pack(f"<{self.size}q", *map((1 << b).__add__, each))
            for b, each in zip(bits, columns, strict=True)
        )
        return (
            Packed(self.size, zip(bits, fields, strict=True))
            if max(bits) <= 62
            else None
        )

    @cached_property
    def _sides(self) -> Sides | None:
        return (
            Sides(self._packed, bytes(map(eq, self.labels, repeat(self.positive))))
            if self._packed
            else None
        )

    def behind(self, plane: list[int], level: int, first: int = 0) -> Iterator[int]:
        """The points from `first` on with y·plane·(x, 1) ≤ level."""
        if self._sides and self._sides.points.fits(plane, level):
            return self._sides.behind(plane, level, first)
        rows, signs = (
            map(self.row, range(first, self.size)) if first else self.rows(),
            self.signs,
        )
        constant = plane[-1]
        return (
            p
            for p, (x, q) in enumerate(rows, first)
            if signs[p] * sum(map(mul, plane, x), constant * q) <= level * q
        )

    def products(self, plane: list[int]) -> list[int]:
        """plane·(x, 1) for each point x, times its denominator."""
        if self._packed and self._packed.fits(plane):
            return self._packed.products(plane)
        return [sum(map(mul, plane, x)) + plane[-1] * q for x, q in self.rows()]

    def point(self, index: int) -> Vector:
        """One point, counted from 0."""
        numerators, denominator = self.row(index)
        return [Fraction(numerator, denominator) for numerator in numerators]

    def _with(self, **changes: object) -> "Table":
        """A changed copy, with nothing cached."""
        twin = copy(self)
        twin.__dict__ = {
            name: part for name, part in vars(self).items() if not hasattr(Table, name)
        } | changes
        return twin

    def changed(self, *, positive: str) -> "Table":
        """The same table with another positive class."""
        return self._with(positive=positive)

    def mapped(self, directions: list[Vector]) -> "Table":
        """The table of each point's products with some vectors."""
        cleared, unit = scaled_rows(directions)
        points = [
            ([sum(map(mul, each, x)) for each in cleared], q * unit)
            for x, q in self.rows()
        ]
        return self._with(_points=points, width=len(directions))

    def two_or_all(self) -> list[str]:
        """Each pattern's class, where several that stand against a positive one are `not` that one."""
        if self.positive is None or len(self.classes) <= 2:
            return self.labels
        return [
            label if label == self.positive else f"not {self.positive}"
            for label in self.labels
        ]

    def need_two(self) -> None:
        """Reject a table in which no class stands against the rest."""
        require(
            self.positive is not None and len(self.classes) > 1,
            "malformed",
            "two classes are needed",
        )

    @cached_property
    def signs(self) -> list[int]:
        """y for each pattern."""
        self.need_two()
        positive = self.positive
        return [1 if label == positive else -1 for label in self.labels]
