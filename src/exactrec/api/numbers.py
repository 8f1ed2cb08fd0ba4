"""The API hands out sympy numbers; the package computes with `Fraction`, which spares commands sympy's import."""

from sympy import Integer, Rational

from exactrec.certify import R, certified
from exactrec.results.codec import with_numbers


def published(result: R) -> R:
    """Check a result, and give it `sympy.Rational` numbers."""
    return with_numbers(
        certified(result),
        lambda q: (
            Integer(q.numerator) if q.denominator == 1 else Rational.from_coprime_ints(q.numerator, q.denominator)
        ),
    )
