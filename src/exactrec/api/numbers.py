"""The API hands out sympy numbers; the package computes with `Fraction`, which spares commands sympy's import."""

from functools import lru_cache

from sympy import Integer, Rational

from exactrec.certify import R, certified
from exactrec.rational import Exact
from exactrec.results.codec import with_numbers

_integer = lru_cache(maxsize=2_048)(Integer)


def _in_sympy(value: Exact) -> Rational:
    top, bottom = value.numerator, value.denominator
    return _integer(top) if bottom == 1 else Rational.from_coprime_ints(top, bottom)


def published(result: R) -> R:
    """Check a result, and give it `sympy.Rational` numbers."""
    return with_numbers(certified(result), _in_sympy)
