"""Weights of either shape, and their comparison with a student's, which may carry float noise."""

from collections.abc import Iterable, Sequence

from sympy import Rational

from exactrec.exact.numbers import Vector
from exactrec.exact.weights import Weights, flat, rows_of

NOISE = Rational(1, 10**9)
"""The relative error allowed to a number that is as long as a printed float."""

_LONG = 10**13  # numerator times denominator


def shape_of(weights: Weights) -> tuple[int | None, int]:
    """The number of classes' vectors, or None for a single vector, and the length of each."""
    return len(weights) if isinstance(weights[0], tuple) else None, len(
        rows_of(weights)[0]
    )


def shaped(vectors: Iterable[Vector], rows: int | None) -> Weights:
    """The inverse of `rows_of`."""
    return tuple(vectors) if rows else next(iter(vectors))


def differences(given: Vector, exact: Vector) -> int:
    """How many components differ by more than float noise. A short number, such as 2.1001, is never noise.

    >>> differences((Rational("2.0999999999999996"), Rational("2.1001")), (Rational("2.1"), Rational("2.1")))
    1
    """
    return sum(
        a != b and not _noise(a, b, exact) for a, b in zip(given, exact, strict=True)
    )


def _noise(a: Rational, b: Rational, exact: Vector) -> bool:
    if all(
        each.denominator == 1 or abs(each.numerator) * each.denominator < _LONG
        for each in (a, b)
    ):
        return False
    return bool(abs(a - b) <= NOISE * max(abs(b), min(1, max(map(abs, exact)) or 1)))


def same(given: Weights, exact: Weights) -> bool:
    """Whether a student's weights are these, but for float noise."""
    return not differences(flat(given), flat(exact))


def changes(start: Weights, path: Sequence[Weights]) -> list[Weights]:
    """A path without its repeats, so that a student may list the weights after every pattern."""
    return [
        now
        for before, now in zip([start, *path], path, strict=False)
        if not same(now, before)
    ]


def within(shown: Sequence[Weights], path: Iterable[Weights]) -> bool:
    """Whether a student's steps are among those of a path, in its order."""
    rest = iter(path)
    return all(any(same(step, each) for each in rest) for step in shown)
