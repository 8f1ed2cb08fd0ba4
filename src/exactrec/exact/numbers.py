"""The one place where numbers become exact, and are spelled again."""

import numbers
import re
from collections.abc import Iterable
from decimal import Decimal
from math import lcm
from typing import Any, TypeAlias

from flint import fmpq, fmpz
from sympy import Float, Rational

from exactrec import limits
from exactrec.errors import InputError, quoted

Vector: TypeAlias = tuple[Rational, ...]

# Integers over a positive common denominator.
Scaled: TypeAlias = tuple[list[int], int]

# Full-width forms, and the dashes that are typed for a minus. Unicode's own table for
# this (NFKC) would also turn 2² into 22, and 1½ into 11⁄2.
_FULL_WIDTH = {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)}
_PLAIN = _FULL_WIDTH | str.maketrans("−‒–‐‑﹣⁄∕\u3000\xa0", "------//  ")

# A sign, the digits before and after the point (not both empty), and an exponent.
_DECIMAL = re.compile(
    r"([+-]?)\s*(?=\.?\d)(\d*)(?:\.(\d*))?(?:[eE]([+-]?\d+))?", re.ASCII
)

_SHORT = 1 << 2_000  # Python may refuse to spell a longer integer.


def plain(text: str) -> str:
    """Replace full-width characters and typographic minus signs by ASCII."""
    return text if text.isascii() else text.translate(_PLAIN)


def parse(text: str) -> Rational:
    """Read a decimal or a fraction exactly as written.

    >>> parse("0.1"), parse("−3/4"), parse("1e-3")
    (1/10, -3/4, 1/1000)
    """
    top, slash, bottom = plain(text).partition("/")
    value = _decimal(top, text)
    if not slash:
        return value
    divisor = _decimal(bottom, text)
    if divisor == 0:
        raise InputError(f"{quoted(text)} divides by zero")
    return value / divisor


def _decimal(part: str, text: str) -> Rational:
    """Read one side of a fraction. A message quotes the whole `text`."""
    match = _DECIMAL.fullmatch(part.strip())
    if not match:
        raise InputError(f"{quoted(text)} is not a number")
    sign, whole, places, exponent = match.groups("")
    if len(whole) + len(places) > limits.DIGITS:
        raise InputError(f"{quoted(text)} has more than {limits.DIGITS} digits")
    if len(exponent) > 20 or abs(int(exponent or 0)) > limits.EXPONENT:
        raise InputError(f"{quoted(text)} has an exponent beyond ±{limits.EXPONENT}")
    value = Decimal(f"{sign}{whole}.{places}e{exponent or 0}")
    return Rational(*value.as_integer_ratio())


def exact(value: Any) -> Rational:
    """Make a number of Python, numpy or sympy exact.

    A float stands for its shortest decimal spelling.

    >>> exact(0.1)
    1/10
    """
    if isinstance(value, Rational):
        return value
    if isinstance(value, numbers.Rational):
        return Rational(int(value.numerator), int(value.denominator))
    if isinstance(value, str | Decimal | numbers.Real | Float):
        return parse(str(value))
    raise InputError(f"{quoted(value)} is not a rational number")


def to_places(value: Rational, places: int) -> Rational:
    """Round to some decimal places, a half to the even digit.

    The built-in `round` would turn a sympy number into a float.

    >>> to_places(Rational(2, 3), 2), to_places(Rational(5, 2), 0)
    (67/100, 2)
    """
    rounded = round(fmpq(value.p, value.q), places)
    return Rational(int(rounded.p), int(rounded.q))


def digits(integer: int) -> str:
    """Spell an integer of any length."""
    return str(integer) if -_SHORT < integer < _SHORT else str(fmpz(integer))


def spell(value: Rational) -> str:
    """Spell a number as results store it: `21/10`, `-3`."""
    top = digits(value.numerator)
    return top if value.denominator == 1 else f"{top}/{digits(value.denominator)}"


def unspell(text: str) -> Rational:
    """Read back what `spell` wrote, at any length."""
    top, _, bottom = text.partition("/")
    return Rational(int(fmpz(top)), int(fmpz(bottom or "1")))


def over_common_denominator(values: Iterable[Rational]) -> Scaled:
    """Return integers and the least positive denominator that they share.

    >>> over_common_denominator([Rational(1, 2), Rational(2, 3)])
    ([3, 4], 6)
    """
    listed = list(values)
    common = lcm(*(value.denominator for value in listed))
    return [value.numerator * (common // value.denominator) for value in listed], common


def divided(numerators: Iterable[int], denominator: int) -> Vector:
    """The inverse of `over_common_denominator`."""
    return tuple(Rational(numerator, denominator) for numerator in numerators)


def dot(left: Iterable[Rational], right: Iterable[Rational]) -> Rational:
    """The scalar product of two vectors of equal length."""
    return sum((a * b for a, b in zip(left, right, strict=True)), Rational(0))
