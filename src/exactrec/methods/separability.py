"""Whether some weights get every pattern strictly right, decided by residual elimination."""

from dataclasses import dataclass
from fractions import Fraction

import numpy as np

from exactrec.matrix import Matrix, product, times
from exactrec.methods.engine import eliminate
from exactrec.methods.patterns import Patterns
from exactrec.methods.separation import at_least_one, short_weights
from exactrec.rational import Vector
from exactrec.results.perceptron import Weights
from exactrec.results.separation import Share


@dataclass(frozen=True)
class Decision:
    """Weights with y·(w·x − threshold) > 0 on every pattern, or the obstruction to them."""

    separator: Weights | None = None
    obstruction: tuple[Share, ...] | None = None
    through_origin: bool = False
    """Whether the patterns are separable with no threshold too, as the convergence theorem needs."""


def _decided(rows: Matrix) -> Vector | dict[int, int]:
    """Integers c with row·c > 0 on every row, or multipliers under which the rows cancel."""
    outcome = eliminate(at_least_one(rows), "fast")
    return outcome.contradictions[0].multipliers if outcome.contradictions else short_weights(outcome.tableau)


def _obstructed(patterns: Patterns, multipliers: dict[int, int]) -> Decision:
    total = sum(multipliers.values())
    shares = (Share(*patterns.name(row), Fraction(weight, total)) for row, weight in sorted(multipliers.items()))
    return Decision(obstruction=tuple(shares))


def _clearing(patterns: Patterns, direction: Vector) -> Vector:
    """A multiple of a separating direction whose scores all exceed the threshold in size."""
    rows, threshold = patterns.rows, abs(patterns.conventions.threshold)
    if not threshold:
        return direction
    scores = product(rows.numerators, np.array([value.numerator for value in direction], dtype=object))
    least = min(map(Fraction, scores.tolist(), rows.denominators.tolist()))
    return tuple(value * (threshold // least + 1) for value in direction)


def decide(patterns: Patterns) -> Decision:
    """Decide separability under the patterns' bias and threshold."""
    rows, threshold = patterns.rows, patterns.conventions.threshold
    found = _decided(rows)
    if isinstance(found, tuple):
        return Decision(patterns.shaped(_clearing(patterns, found)), through_origin=True)
    if not threshold or threshold * sum(weight * int(patterns.data.signs[row]) for row, weight in found.items()) >= 0:
        return _obstructed(patterns, found)
    # Without a bias the threshold may stand in for one. Its size becomes one more unknown, which must be positive.
    column = times(rows.denominators, patterns.data.signs * (-1 if threshold > 0 else 1))
    numerators = np.vstack([np.column_stack([rows.numerators, column]), [0] * rows.width + [1]])
    found = _decided(Matrix(numerators, np.append(rows.denominators, 1)))
    if isinstance(found, tuple):
        return Decision(tuple(value * abs(threshold) / found[-1] for value in found[:-1]))
    return _obstructed(patterns, {row: weight for row, weight in found.items() if row < len(rows)})
