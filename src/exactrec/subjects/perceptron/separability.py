"""Whether some weights get every pattern strictly right, decided by elimination."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import combinations

import numpy as np
from sympy import Rational, sign

from exactrec.exact.matrix import Integers, Matrix, integers, magnitude, product, times
from exactrec.exact.weights import Weights
from exactrec.subjects.elimination.engine import eliminate
from exactrec.subjects.factors.moments import exact_product
from exactrec.subjects.linear.certificates import Share
from exactrec.subjects.perceptron.patterns import Patterns
from exactrec.subjects.perceptron.shortfall import Flags, leads, least_shortfall
from exactrec.subjects.separation.method import at_least_one, short_weights

_FEW_WEIGHTS = 60  # Up to these, elimination on all of Kesler's rows is quick.

# Positive multipliers, by row, under which some rows add up to zero.
Conflict = dict[int, int]


@dataclass(frozen=True)
class Decision:
    """Weights with y·(w·x − threshold) > 0 on every pattern, or the obstruction."""

    separator: Weights | None = None
    obstruction: tuple[Share, ...] | None = None
    # Whether the data are separable with no threshold too, as the bound needs.
    through_origin: bool = False


def _decided(rows: Matrix) -> Integers | Conflict:
    """Integers c with row·c > 0 on every row, or else a conflict."""
    outcome = eliminate(at_least_one(rows), "fast")
    if outcome.contradictions:
        return outcome.contradictions[0].multipliers
    return np.array(list(map(int, short_weights(outcome.tableau))), dtype=object)


def _obstructed(patterns: Patterns, conflict: Conflict) -> Decision:
    total = sum(conflict.values())
    shares = [
        Share(*patterns.name(row), Rational(multiplier, total))
        for row, multiplier in sorted(conflict.items())
    ]
    return Decision(obstruction=tuple(shares))


def _against(
    patterns: Patterns, code: int, among: Sequence[int]
) -> tuple[Integers, Integers | Conflict]:
    """The patterns of some classes, and a plane that divides one from the rest."""
    inside = np.flatnonzero(np.isin(patterns.data.codes, among))
    points = patterns.points.take(inside)
    sides = np.where(patterns.data.codes[inside] == code, 1, -1)
    signed = Matrix(points.numerators * sides[:, None], points.denominators)
    return inside, _decided(signed)


def _by_kesler(
    patterns: Patterns, classes: list[int], inside: Integers, wanted: Flags
) -> Integers | Conflict:
    """Decide the conditions that are wanted, by pattern of `inside` and by rival."""
    places, rivals = np.nonzero(wanted)
    chosen = patterns.rows_of(inside[places], np.array(classes)[rivals])
    rows = patterns.rows.take(chosen)
    # Only differences of scores matter, so the first class's weights can stay 0.
    by_class = rows.numerators.reshape(len(chosen), patterns.vectors, -1)
    columns = by_class[:, classes[1:]].reshape(len(chosen), -1)
    found = _decided(Matrix(columns, rows.denominators))
    if isinstance(found, dict):
        return {chosen[row]: multiplier for row, multiplier in found.items()}
    zeros = np.zeros(patterns.width, dtype=object)
    return np.concatenate([zeros, found]).reshape(len(classes), -1)


def _together(patterns: Patterns, classes: list[int]) -> Integers | Conflict:
    """A row of weights for each of some classes, or a conflict among them."""
    inside = np.flatnonzero(np.isin(patterns.data.codes, classes))
    points = patterns.points.take(inside)
    codes = np.searchsorted(classes, patterns.data.codes[inside])
    rivals = codes[:, None] != np.arange(len(classes))
    if len(classes) * points.width > _FEW_WEIGHTS:
        # Floats propose weights, which are rounded ever finer and tested exactly.
        rough, short = least_shortfall(points.floats(), codes, rivals)
        for bits in range(8, 100, 8):
            weights = np.asarray(np.frompyfunc(int, 1, 1)(np.rint(rough * 2.0**bits)))
            scores = exact_product(points.numerators, integers(weights.T))
            if (leads(scores, codes)[rivals] > 0).all():
                return weights
        # Or else the few conditions that fall short are likely to be in conflict.
        if short.any():
            found = _by_kesler(patterns, classes, inside, short)
            if isinstance(found, dict):
                return found
    return _by_kesler(patterns, classes, inside, rivals)


def _peeled(
    patterns: Patterns, left: list[int]
) -> list[tuple[int, Integers, Integers]]:
    """Take from `left` each class that a plane divides from the rest of it.

    Such a class changes nothing. Each is given with the patterns then left, and its
    plane.
    """
    if len(left) == 1:
        return []
    for code in left:
        inside, plane = _against(patterns, code, left)
        if not isinstance(plane, dict):
            left.remove(code)
            return [(code, inside, plane), *_peeled(patterns, left)]
    return []


def _decide_several(patterns: Patterns) -> Decision:
    """Ask small questions first, since Kesler's rows are many and wide."""
    left, codes = list(range(patterns.vectors)), patterns.data.codes
    peeled = _peeled(patterns, left)
    # Two classes that no plane divides settle the matter.
    for first, second in combinations(left, 2):
        inside, found = _against(patterns, first, (first, second))
        if isinstance(found, dict):
            rivals = np.where(codes[inside] == first, second, first)
            rows = patterns.rows_of(inside, rivals)
            return _obstructed(patterns, {rows[i]: found[i] for i in found})
    weights = np.zeros((patterns.vectors, patterns.width), dtype=object)
    if len(left) > 1:
        found = _together(patterns, left)
        if isinstance(found, dict):
            return _obstructed(patterns, found)
        weights[left] = found
    # Put the classes back. A multiple of each plane outweighs the scores so far.
    for code, inside, plane in reversed(peeled):
        points = patterns.points.numerators[inside]
        least = int(abs(product(points, plane)).min())
        weights[code] = plane * (magnitude(product(points, weights.T)) // least + 1)
    separator = patterns.shaped(tuple(map(Rational, weights.ravel())))
    return Decision(separator, through_origin=True)


def _by_threshold(patterns: Patterns) -> Decision:
    """Without a bias the threshold may stand in for one.

    Its size becomes one more unknown, which must be positive.
    """
    rows, threshold = patterns.rows, patterns.conventions.threshold
    column = times(rows.denominators, patterns.data.signs * -int(sign(threshold)))
    positive_size = [0] * rows.width + [1]
    numerators = np.vstack([np.column_stack([rows.numerators, column]), positive_size])
    found = _decided(Matrix(numerators, np.append(rows.denominators, 1)))
    if isinstance(found, dict):
        return _obstructed(patterns, {i: found[i] for i in found if i < len(rows)})
    *direction, size = found
    return Decision(tuple(abs(threshold) * value / size for value in direction))


def decide(patterns: Patterns) -> Decision:
    """Decide separability under the patterns' bias and threshold."""
    if patterns.several:
        return _decide_several(patterns)
    rows, threshold = patterns.rows, patterns.conventions.threshold
    found = _decided(rows)
    if isinstance(found, dict):
        # The conditions add up to 0 > threshold·tilt, which may or may not be absurd.
        tilt = sum(found[row] * patterns.data.signs.item(row) for row in found)
        if threshold * tilt < 0:
            return _by_threshold(patterns)
        return _obstructed(patterns, found)
    if threshold:
        # A multiple of the direction has scores that exceed the threshold in size.
        scores = product(rows.numerators, found).tolist()
        least = min(map(Rational, scores, rows.denominators.tolist()))
        found = found * int(abs(threshold) // least + 1)
    return Decision(tuple(map(Rational, found)), through_origin=True)
