"""The perceptron as a student's program runs it, where rounding decides exact ties.

This explains a wrong answer. The floats only choose the updates: the weights that come
of them are exact.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import cache, reduce
from operator import add, mul
from typing import Any

from sympy import QQ

from exactrec.core.iteration import steps
from exactrec.core.learning import State, Update, mapped

Floats = Sequence[float]
Dot = Callable[[Floats, Floats], float]


def _nearest(value: Any) -> float:
    """Python's division of integers is correctly rounded."""
    return int(value.numerator) / int(value.denominator)


def _exact(value: float) -> Any:
    return QQ(*value.as_integer_ratio())


def _looped(weights: Floats, point: Floats) -> float:
    """A plain loop. The built-in `sum` would compensate for its rounding."""
    return float(reduce(add, map(mul, weights, point)))


def _first_last(weights: Floats, point: Floats) -> float:
    """As `dot(w, x) + b`."""
    return _looped([*weights[1:], weights[0]], [*point[1:], point[0]])


def _fused(weights: Floats, point: Floats) -> float:
    """With the fused multiply-add of a BLAS, which rounds each sum only once."""
    total = 0.0
    for weight, x in zip(weights, point, strict=True):
        total = _nearest(_exact(total) + _exact(weight) * _exact(x))
    return total


# The ways in which programs add up a score.
FLOAT_DOTS: tuple[Dot, ...] = (_looped, _first_last, _fused)


def decided_in_floats(rule: Any, dot: Dot) -> Iterator[Update]:
    """The exact updates of a `Perceptron`, where a twin in float64 decides on them."""
    twin = replace(
        rule,
        first=mapped(_nearest, rule.first),
        point=cache(lambda pattern: list(map(_nearest, rule.point(pattern)))),
        rate=_nearest(rule.rate),
        threshold=_nearest(rule.threshold),
        margin=_nearest(rule.margin),
        dot=dot,
    )
    rounded, weights = twin.first, rule.first
    for update in steps(twin):
        for pattern in update.patterns:
            signs = twin.signs(pattern, twin.present(rounded, pattern).scores)
            correction = [
                [rule.rate * y * x for x in rule.point(pattern)] for y in signs
            ]
            weights = rule.corrected(weights, [correction])
        rounded = update.after.weights
        yield update._replace(after=State(weights, update.after.presented))
