"""Reading a result's JSON form strictly, and rejecting it.

A result that is still in memory need not be spelled first: a number may be a `Fraction`, and a step's row of numbers
may be `Scaled`. JSON can hold neither.
"""

import re
from collections.abc import Iterable, Sequence
from fractions import Fraction
from math import gcd, lcm
from operator import mul
from typing import Any

from exactrec.checker.records import Rejected, require

Vector = list[Fraction]
Scaled = tuple[list[int], int]
"""Integers over a positive common denominator."""

LONGEST = 2_000_000
"""Characters in one number."""

_NUMBER = re.compile(r"-?[0-9]+(?:/0*[1-9][0-9]*)?")
_SHORT = 600  # digits that `int` reads under any setting


def _integer(digits: str) -> int:
    """Read digits by halves, since `int` refuses long text."""
    if len(digits) < _SHORT:
        return int(digits)
    half = len(digits) // 2
    return int(_integer(digits[:-half]) * 10**half + _integer(digits[-half:]))


def _ratio(text: Any) -> tuple[int, int]:
    if type(text) is Fraction:
        return text.as_integer_ratio()
    if type(text) is not str or len(text) > LONGEST or not _NUMBER.fullmatch(text):
        raise Rejected("malformed", f"{text!r:.40} is not an exact number in a string")
    top, _, bottom = text.partition("/")
    if len(text) < _SHORT:
        return int(top), int(bottom) if bottom else 1
    return -_integer(top[1:]) if top[0] == "-" else _integer(top), _integer(
        bottom or "1"
    )


def number(text: Any) -> Fraction:
    """An exact number such as `"21/10"`."""
    return text if type(text) is Fraction else Fraction(*_ratio(text))


def count(value: Any, least: int = 0, most: int | None = None) -> int:
    """A JSON integer within bounds."""
    if type(value) is not int or value < least or (most is not None and value > most):
        raise Rejected("malformed", f"{value!r:.40} is not a count in its range")
    return value


def listed(values: Any, length: int | None = None) -> list[Any]:
    """A JSON list, of the given length if there is one."""
    require(
        type(values) is list and length in (None, len(values)),
        "malformed",
        "a list has the wrong length or type",
    )
    found: list[Any] = values
    return found


def counts(values: Any, length: int, most: int) -> list[int]:
    """A list of JSON integers from 0 to `most`."""
    found = list(listed(values, length))
    sound = {*map(type, found)} == {int} and min(found) >= 0 and max(found) <= most
    require(sound, "malformed", "a count is not in its range")
    return found


def vector(texts: Any, length: int | None = None) -> Vector:
    """A list of exact numbers."""
    return [number(text) for text in listed(texts, length)]


def _cleared(ratios: list[tuple[int, int]]) -> Scaled:
    denominator = 1
    for _, bottom in ratios:
        if denominator % bottom:
            denominator = lcm(denominator, bottom)
    return [top * (denominator // bottom) for top, bottom in ratios], denominator


def whole(texts: Iterable[Any]) -> Scaled:
    """Exact numbers over a common denominator."""
    return _cleared([*map(_ratio, texts)])


def lowest(values: list[int], denominator: int) -> Scaled:
    """The same numbers over their least denominator."""
    divisor = gcd(denominator, *values)
    return (
        ([value // divisor for value in values], denominator // divisor)
        if divisor > 1
        else (values, denominator)
    )


def same(stated: Any, row: Scaled) -> bool:
    """Whether a row of numbers, as a step states it, is this one."""
    if type(stated) is tuple:
        return stated == row or lowest(*stated) == lowest(*row)
    return lowest(*whole(listed(stated))) == lowest(*row)


def scaled(values: Iterable[Fraction | int]) -> Scaled:
    """Clear denominators."""
    return _cleared([value.as_integer_ratio() for value in values])


def scaled_rows(vectors: Sequence[Vector]) -> tuple[list[list[int]], int]:
    """Clear the denominators of several vectors with one multiple."""
    denominator = lcm(*{value.denominator for each in vectors for value in each})
    return [
        [value.numerator * (denominator // value.denominator) for value in each]
        for each in vectors
    ], denominator


def dot(left: Iterable[Any], right: Iterable[Any]) -> Any:
    """The scalar product."""
    return sum(map(mul, left, right))
