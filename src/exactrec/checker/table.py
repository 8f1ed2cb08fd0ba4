"""A problem's table of points."""

from collections.abc import Iterable, Iterator
from copy import copy
from fractions import Fraction
from functools import cached_property
from itertools import chain
from math import lcm
from operator import mul

from exactrec.checker import points
from exactrec.checker.reading import Scaled, Vector, listed, scaled_rows, whole
from exactrec.checker.records import Record, require

_MOST_BITS = 4 * 10**9


def _points(given: object, width: int) -> list[Scaled]:
    """Rows of numbers or, in memory, the pair of their numerators and denominators."""
    if type(given) is not tuple:
        return [whole(listed(row, width)) for row in listed(given)]
    numerators, denominators = map(listed, given)
    types = set(map(type, chain(denominators, *numerators)))
    sound = types == {int} and set(map(len, numerators)) == {width}
    require(sound and min(denominators) > 0, "malformed", "the points are not exact")
    return list(zip(numerators, denominators, strict=True))


class Table:
    """A problem's points and labels."""

    def __init__(self, problem: Record) -> None:
        self.features: list[str] = listed(problem["features"])
        self.labels: list[str] = listed(problem["labels"])
        self.classes = list(dict.fromkeys(self.labels))
        self.positive: str | None = problem["positive"]
        self.width = len(self.features)
        self._points = _points(problem["points"], self.width)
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
        return self._points

    def row(self, index: int) -> Scaled:
        """One point, counted from 0."""
        return self._points[index]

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

    def behind(self, plane: list[int], level: int, first: int = 0) -> Iterator[int]:
        """The points from `first` on with y·plane·(x, 1) ≤ level."""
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

    def against(self, positive: str) -> points.Table:
        """The same points, with one class against the rest."""
        rows = [x for x, _ in self.rows()], [q for _, q in self.rows()]
        problem = {"features": [""] * self.width, "labels": self.labels}
        return points.Table(problem | {"points": rows, "positive": positive})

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
