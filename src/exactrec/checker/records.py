"""Reading a result's record strictly, and rejecting it."""

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from decimal import Decimal
from fractions import Fraction
from math import lcm
from operator import mul
from typing import Any

Record = dict[str, Any]
Vector = list[Fraction]
_NUMBER = re.compile(r"(-?[0-9]{1,1000000})(?:/([0-9]{1,1000000}))?")


class Rejected(Exception):
    """The result does not hold. The arguments are the defect's name and its place."""


@dataclass
class Findings:
    """The names of what was verified and what was not, for one check."""

    replay: bool = True
    verified: list[str] = field(default_factory=list)
    unverified: list[str] = field(default_factory=list)
    compiler: Callable[..., Any] = lambda loop, table, work: None  # It may decline.
    progress: Callable[[str, int, int], None] = lambda unit, done, total: None
    begun: Any = None  # A question, and a replay of it that the checker began earlier.


def require(condition: object, defect: str, detail: str) -> None:
    if not condition:
        raise Rejected(defect, detail)


def number(given: Any) -> Fraction:
    """An exact number: a `Fraction` in memory, or a string such as "21/10"."""
    if type(given) is Fraction:
        return given
    parts = _NUMBER.fullmatch(given) if type(given) is str else None
    if parts is None:
        raise Rejected("malformed", f"{given!r:.40} is not an exact number")
    # `int` refuses long text, but takes a `Decimal` of any length.
    return Fraction(int(Decimal(parts[1])), int(Decimal(parts[2] or 1)))


def count(given: Any, least: int = 0, most: float = float("inf")) -> int:
    fits = type(given) is int and least <= given <= most
    require(fits, "malformed", "a count is not a whole number in its range")
    return int(given)


def listed(given: Any, length: int | None = None) -> list[Any]:
    fits = type(given) is list and length in (None, len(given))
    require(fits, "malformed", "a list has the wrong length or type")
    return list(given)


def vector(given: Any, length: int | None = None) -> Vector:
    return [number(entry) for entry in listed(given, length)]


def cleared(values: Vector) -> tuple[list[int], int]:
    """The same numbers as integers over their least common denominator."""
    common = lcm(*(value.denominator for value in values))
    return [value.numerator * (common // value.denominator) for value in values], common


def dot(left: Iterable[Any], right: Iterable[Any]) -> Any:
    return sum(map(mul, left, right))
