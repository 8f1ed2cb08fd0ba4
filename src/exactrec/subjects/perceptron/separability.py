"""Whether some weights get every pattern strictly right, decided exactly, mostly by residual elimination."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import combinations

import numpy as np
from sympy import Rational

from exactrec.exact.matrix import Integers, Matrix, integers, magnitude, product, times
from exactrec.exact.numbers import Vector
from exactrec.exact.weights import Weights
from exactrec.subjects.elimination.engine import eliminate
from exactrec.subjects.factors.moments import exact_product
from exactrec.subjects.linear.certificates import Share
from exactrec.subjects.perceptron.patterns import Patterns
from exactrec.subjects.perceptron.shortfall import Flags, leads, least_shortfall
from exactrec.subjects.separation.method import at_least_one, short_weights

_FEW_WEIGHTS = 60  # for which elimination on all of Kesler's rows is quick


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
    return (
        outcome.contradictions[0].multipliers
        if outcome.contradictions
        else short_weights(outcome.tableau)
    )


def _obstructed(patterns: Patterns, multipliers: dict[int, int]) -> Decision:
    total = sum(multipliers.values())
    shares = (
        Share(*patterns.name(row), Rational(weight, total))
        for row, weight in sorted(multipliers.items())
    )
    return Decision(obstruction=tuple(shares))


def _clearing(patterns: Patterns, direction: Vector) -> Vector:
    """A multiple of a separating direction whose scores all exceed the threshold in size."""
    rows, threshold = patterns.rows, abs(patterns.conventions.threshold)
    if not threshold:
        return direction
    scores = product(
        rows.numerators,
        np.array([value.numerator for value in direction], dtype=object),
    )
    least = min(map(Rational, scores.tolist(), rows.denominators.tolist()))
    return tuple(value * (threshold // least + 1) for value in direction)


class _Classes:
    """Several classes, decided by small questions where possible, since Kesler's rows are many and wide.

    A class that a plane separates from the rest changes nothing, and two classes that no plane separates settle it.
    """

    def __init__(self, patterns: Patterns) -> None:
        self.patterns, self.codes = patterns, patterns.data.codes

    def _against(
        self, code: int, among: Sequence[int]
    ) -> tuple[Integers, Vector | dict[int, int]]:
        rows = np.flatnonzero(np.isin(self.codes, among))
        points, sides = (
            self.patterns.points.take(rows),
            np.where(self.codes[rows] == code, 1, -1),
        )
        return rows, _decided(
            Matrix(points.numerators * sides[:, None], points.denominators)
        )

    def _condition(self, pattern: int, rival: int) -> int:
        return (
            pattern * (self.patterns.vectors - 1)
            + rival
            - int(rival > self.codes[pattern])
        )

    def _core(self, left: list[int]) -> Integers | dict[int, int]:
        """Weights for the classes that are left, or multipliers on the conditions."""
        weights = np.zeros((self.patterns.vectors, self.patterns.width), dtype=object)
        for a, b in combinations(left, 2):
            rows, found = self._against(a, (a, b))
            if isinstance(found, dict):
                return {
                    self._condition(rows.item(i), a + b - self.codes.item(rows[i])): m
                    for i, m in found.items()
                }
        if left[1:]:
            found_together = self._together(left)
            if isinstance(found_together, dict):
                return found_together
            weights[left] = found_together
        return weights

    def _kesler(
        self, left: list[int], inside: Integers, wanted: Flags
    ) -> Integers | dict[int, int]:
        """Decide the conditions that are wanted, by pattern and rival. The first class's weights can stay 0."""
        chosen = [
            self._condition(inside.item(p), left[rival])
            for p, rival in np.argwhere(wanted)
        ]
        rows = self.patterns.rows.take(chosen)
        columns = rows.numerators.reshape(len(chosen), self.patterns.vectors, -1)[
            :, left[1:]
        ]
        found = _decided(Matrix(columns.reshape(len(chosen), -1), rows.denominators))
        if isinstance(found, dict):
            return {chosen[row]: weight for row, weight in found.items()}
        return np.array(
            [0] * self.patterns.width + list(map(int, found)), dtype=object
        ).reshape(len(left), -1)

    def _together(self, left: list[int]) -> Integers | dict[int, int]:
        """Try what floats propose, weights or conditions that conflict, before all of Kesler's rows."""
        inside = np.flatnonzero(np.isin(self.codes, left))
        points, codes = (
            self.patterns.points.take(inside),
            np.searchsorted(left, self.codes[inside]),
        )
        rivals = codes[:, None] != np.arange(len(left))
        if len(left) * points.width > _FEW_WEIGHTS:
            rough, short = least_shortfall(points.floats(), codes, rivals)
            for bits in range(8, 100, 8):
                weights = np.asarray(
                    np.frompyfunc(int, 1, 1)(np.rint(rough * 2.0**bits))
                )
                if (
                    leads(exact_product(points.numerators, integers(weights.T)), codes)[
                        rivals
                    ]
                    > 0
                ).all():
                    return weights
            if short.any() and isinstance(
                found := self._kesler(left, inside, short), dict
            ):
                return found
        return self._kesler(left, inside, rivals)

    def decide(self) -> Decision:
        left, peeled = list(range(self.patterns.vectors)), []
        while left[1:]:
            trials = ((code, *self._against(code, left)) for code in left)
            if not (
                trial := next(
                    (each for each in trials if isinstance(each[2], tuple)), None
                )
            ):
                break
            peeled.append(trial)
            left.remove(trial[0])
        weights = self._core(left)
        if isinstance(weights, dict):
            return _obstructed(self.patterns, weights)
        for code, rows, plane in reversed(
            peeled
        ):  # a multiple of the plane outweighs every score of the later classes
            points, whole = (
                self.patterns.points.numerators[rows],
                np.array(list(map(int, plane)), dtype=object),
            )
            weights[code] = whole * (
                magnitude(product(points, weights.T))
                // int(abs(product(points, whole)).min())
                + 1
            )
        return Decision(
            self.patterns.shaped(tuple(map(Rational, weights.ravel()))),
            through_origin=True,
        )


def decide(patterns: Patterns) -> Decision:
    """Decide separability under the patterns' bias and threshold."""
    if patterns.several:
        return _Classes(patterns).decide()
    rows, threshold = patterns.rows, patterns.conventions.threshold
    found = _decided(rows)
    if isinstance(found, tuple):
        return Decision(_clearing(patterns, found), through_origin=True)
    if (
        not threshold
        or threshold
        * sum(weight * int(patterns.data.signs[row]) for row, weight in found.items())
        >= 0
    ):
        return _obstructed(patterns, found)
    # Without a bias the threshold may stand in for one. Its size becomes one more unknown, which must be positive.
    column = times(
        rows.denominators, patterns.data.signs * (-1 if threshold > 0 else 1)
    )
    numerators = np.vstack(
        [np.column_stack([rows.numerators, column]), [0] * rows.width + [1]]
    )
    found = _decided(Matrix(numerators, np.append(rows.denominators, 1)))
    if isinstance(found, tuple):
        return Decision(
            tuple(value * abs(threshold) / found[-1] for value in found[:-1])
        )
    return _obstructed(
        patterns, {row: weight for row, weight in found.items() if row < len(rows)}
    )
