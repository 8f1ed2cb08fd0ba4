"""The weights of a linear recogniser: one vector, or one for each class."""

from collections.abc import Iterable
from typing import TypeAlias, cast

from exactrec.exact.numbers import Vector

Weights: TypeAlias = Vector | tuple[Vector, ...]


def rows_of(weights: Weights) -> tuple[Vector, ...]:
    """The vectors: one, or one for each class."""
    several = isinstance(weights[0], tuple)
    return cast(tuple[Vector, ...], weights if several else (weights,))


def flat(weights: Weights) -> Vector:
    """The vectors one after another."""
    return sum(rows_of(weights), ())


def shaped_like(model: Weights, rows: Iterable[Iterable[object]]) -> Weights:
    """Vectors as weights of the same shape as `model`. This undoes `rows_of`."""
    vectors = tuple(map(tuple, rows))
    return vectors if isinstance(model[0], tuple) else vectors[0]
