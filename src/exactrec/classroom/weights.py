"""Comparing exact weights with a student's, which may carry the noise of floats.

The numbers may be sympy's `Rational`s or elements of `QQ`, but not a mix.
"""

from collections.abc import Iterable, Sequence
from itertools import chain
from typing import Any

from exactrec.core.learning import Rows

# A number that is as long as a printed float may be off by one part in this many.
_PRECISION = 10**9
_LONG = 10**13  # Of such a number, the numerator times the denominator.


def _is_long(value: Any) -> bool:
    top, bottom = value.numerator, value.denominator
    return bool(bottom != 1 and abs(top) * bottom >= _LONG)


def differences(given: Rows, exact: Rows) -> int:
    """How many weights differ by more than noise. A short number is never noise.

    >>> from sympy import Rational
    >>> given = (Rational("2.0999999999999996"), Rational("2.1001"))
    >>> differences((given,), ((Rational("2.1"), Rational("2.1")),))
    1
    """
    count = 0
    for typed, true in zip(chain(*given), chain(*exact), strict=True):
        if _is_long(typed) or _is_long(true):
            # The noise beside a weight of 0 is measured by the other weights.
            floor = min(1, max(map(abs, chain(*exact))) or 1)
            count += bool(abs(typed - true) * _PRECISION > max(abs(true), floor))
        else:
            count += typed != true
    return count


def same(given: Rows, exact: Rows) -> bool:
    """Whether a student's weights are these, but for noise."""
    return given == exact or not differences(given, exact)


def changes(start: Rows, path: Sequence[Rows]) -> list[Rows]:
    """A path without its repeats, so that weights may be listed after every pattern."""
    pairs = zip([start, *path], path, strict=False)
    return [now for before, now in pairs if not same(now, before)]


def within(shown: Sequence[Rows], path: Iterable[Rows]) -> bool:
    """Whether a student's steps are among those of a path, in its order."""
    rest = iter(path)
    return all(any(same(step, weights) for weights in rest) for step in shown)
