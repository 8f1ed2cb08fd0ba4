"""The one place where numbers become exact, and are spelled again."""

import numbers
import re
from collections.abc import Iterable
from decimal import Decimal
from fractions import Fraction
from math import lcm
from typing import TYPE_CHECKING, Any, TypeAlias

from flint import fmpz

from exactrec import limits
from exactrec.errors import InputError, quoted

if TYPE_CHECKING:
    import sympy

    Exact: TypeAlias = Fraction | sympy.Rational
    """A `Fraction` inside the package, a `sympy.Rational` in what the API returns."""
else:
    Exact = Fraction

Vector: TypeAlias = tuple[Exact, ...]

Scaled: TypeAlias = tuple[list[int], int]
"""Integers over a positive common denominator."""

# Full-width forms and the dashes typed for a minus. NFKC would also turn 2² into 22 and 1½ into 11⁄2.
_PLAIN = {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)} | str.maketrans(
    "−‒–‐‑﹣⁄∕\u3000\xa0", "------//  "
)
_DECIMAL = re.compile(
    r"([+-]?)\s*(?=\.?\d)(\d*)(?:\.(\d*))?(?:[eE]([+-]?\d+))?", re.ASCII
)
_SHORT = 1 << 2_000  # Python may refuse to convert longer integers to and from text


def plain(text: str) -> str:
    """Replace full-width characters and typographic minus signs by ASCII."""
    return text if text.isascii() else text.translate(_PLAIN)


def parse(text: str) -> Fraction:
    """Read a decimal or a fraction exactly as written.

    >>> parse("0.1"), parse("−3/4"), parse("1e-3")
    (Fraction(1, 10), Fraction(-3, 4), Fraction(1, 1000))
    """
    top, slash, bottom = plain(text).partition("/")
    value = _decimal(top, text)
    if not slash:
        return value
    if divisor := _decimal(bottom, text):
        return value / divisor
    raise InputError(f"{quoted(text)} divides by zero")


def _decimal(part: str, text: str) -> Fraction:
    match = _DECIMAL.fullmatch(part.strip())
    if not match:
        raise InputError(f"{quoted(text)} is not a number")
    sign, whole, places, exponent = match.groups("")
    if len(whole) + len(places) > limits.DIGITS:
        raise InputError(f"{quoted(text)} has more than {limits.DIGITS} digits")
    if len(exponent) > 20 or abs(int(exponent or 0)) > limits.EXPONENT:
        raise InputError(f"{quoted(text)} has an exponent beyond ±{limits.EXPONENT}")
    power = int(exponent or 0) - len(places)
    digits = int(sign + whole + places)
    return Fraction(digits * 10**power) if power >= 0 else Fraction(digits, 10**-power)


def exact(value: Any) -> Fraction:
    """Make any Python, numpy or sympy number exact. A float means its shortest decimal spelling.

    >>> exact(0.1)
    Fraction(1, 10)
    """
    if type(value) is Fraction:
        return value
    if isinstance(value, numbers.Rational):
        return Fraction(int(value.numerator), int(value.denominator))
    if isinstance(value, str | Decimal | numbers.Real) or getattr(
        value, "is_Float", False
    ):
        return parse(str(value))
    raise InputError(f"{quoted(value)} is not a rational number")


def option(name: str, value: Any) -> Fraction:
    """Make the value of an option exact, naming the option if it is no number."""
    try:
        return exact(value)
    except InputError as error:
        raise InputError(f"{name}: {error}") from None


def digits(integer: int) -> str:
    """Spell an integer of any length."""
    return str(integer) if -_SHORT < integer < _SHORT else str(fmpz(integer))


def spell(value: Exact) -> str:
    """Spell a number as results store it: `21/10`, `-3`."""
    top, bottom = value.numerator, value.denominator
    if -_SHORT < top < _SHORT > bottom:
        return str(top) if bottom == 1 else f"{top}/{bottom}"
    return digits(top) if bottom == 1 else f"{digits(top)}/{digits(bottom)}"


def unspell(text: str) -> Fraction:
    """Read back what `spell` wrote, at any length."""
    top, _, bottom = text.partition("/")
    return Fraction(int(fmpz(top)), int(fmpz(bottom or "1")))


def over_common_denominator(values: Iterable[Exact]) -> Scaled:
    """Return integers and the least positive denominator that they share.

    >>> over_common_denominator([Fraction(1, 2), Fraction(2, 3)])
    ([3, 4], 6)
    """
    listed = list(values)
    denominator = lcm(*(value.denominator for value in listed))
    return [
        value.numerator * (denominator // value.denominator) for value in listed
    ], denominator


def divided(numerators: Iterable[int], denominator: int) -> tuple[Fraction, ...]:
    """The inverse of `over_common_denominator`."""
    return tuple([Fraction(numerator, denominator) for numerator in numerators])


def dot(left: Iterable[Exact], right: Iterable[Exact]) -> Fraction:
    """The scalar product of two vectors of equal length."""
    return sum((a * b for a, b in zip(left, right, strict=True)), Fraction(0))
