"""Reading a result's JSON form strictly, and rejecting it."""

import re
from collections.abc import Iterable, Iterator, Sequence
from copy import copy
from fractions import Fraction
from math import lcm
from operator import mul
from typing import Any

Record = dict[str, Any]
Vector = list[Fraction]
Scaled = tuple[list[int], int]
"""Integers over a positive common denominator."""

LONGEST = 2_000_000
"""Characters in one number."""

_NUMBER = re.compile(r"(-?)([0-9]+)(?:/([0-9]+))?")


class Rejected(Exception):
    """The result does not hold. `defect` is a short fixed name, and `detail` says where."""

    def __init__(self, defect: str, detail: str) -> None:
        super().__init__(f"{defect}: {detail}")
        self.defect, self.detail = defect, detail


class Findings:
    """The names of what was verified, and of what the result says that was not."""

    def __init__(self, thorough: bool = False) -> None:
        self.thorough = thorough
        """Whether to replay every run, however long."""
        self.verified: list[str] = []
        self.unverified: list[str] = []


def require(condition: object, defect: str, detail: str) -> None:
    """Reject the result unless the condition holds."""
    if not condition:
        raise Rejected(defect, detail)


def _integer(digits: str) -> int:
    """Read digits by halves, since `int` refuses long text."""
    if len(digits) < 600:
        return int(digits)
    half = len(digits) // 2
    return int(_integer(digits[:-half]) * 10**half + _integer(digits[-half:]))


def _ratio(text: Any) -> tuple[int, int]:
    match = _NUMBER.fullmatch(text) if type(text) is str and len(text) <= LONGEST else None
    if not match:
        raise Rejected("malformed", f"{text!r:.40} is not an exact number in a string")
    sign, top, bottom = match.groups()
    denominator = _integer(bottom) if bottom else 1
    require(denominator, "malformed", "a denominator is 0")
    return -_integer(top) if sign else _integer(top), denominator


def number(text: Any) -> Fraction:
    """An exact number such as `"21/10"`."""
    return Fraction(*_ratio(text))


def count(value: Any, least: int = 0, most: int | None = None) -> int:
    """A JSON integer within bounds."""
    if type(value) is not int or value < least or (most is not None and value > most):
        raise Rejected("malformed", f"{value!r:.40} is not a count in its range")
    return value


def listed(values: Any, length: int | None = None) -> list[Any]:
    """A JSON list, of the given length if there is one."""
    require(type(values) is list and length in (None, len(values)), "malformed", "a list has the wrong length or type")
    found: list[Any] = values
    return found


def vector(texts: Any, length: int | None = None) -> Vector:
    """A list of exact numbers."""
    return [number(text) for text in listed(texts, length)]


def _cleared(ratios: Sequence[tuple[int, int]]) -> Scaled:
    denominator = lcm(*{bottom for _, bottom in ratios})
    return [top * (denominator // bottom) for top, bottom in ratios], denominator


def scaled(values: Iterable[Fraction]) -> Scaled:
    """Clear denominators."""
    return _cleared([value.as_integer_ratio() for value in values])


class Table:
    """A problem's points and labels.

    The points are lists of strings or, for a result still in memory, an object whose `scaled_rows` gives the
    integers that were read. That spares spelling a large table only to parse it again.
    """

    def __init__(self, problem: Record) -> None:
        self.features: list[str] = listed(problem["features"])
        self.labels: list[str] = listed(problem["labels"])
        self.classes = list(dict.fromkeys(self.labels))
        self.positive: str | None = problem["positive"]
        self.width = len(self.features)
        self._points = problem["points"]
        if not hasattr(self._points, "scaled_rows"):
            self._points = [_cleared([*map(_ratio, listed(row, self.width))]) for row in listed(self._points)]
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
        flat, unit = scaled(value for direction in directions for value in direction)
        whole, twin = [flat[first : first + self.width] for first in range(0, len(flat), self.width)], copy(self)
        twin._points = [([sum(map(mul, each, x)) for each in whole], q * unit) for x, q in self.rows()]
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
